#include "ast/EarlyDecls.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// Looks in a declaration for what would not have been declared yet. Where a name or a call has
/// found something that would, leaving out the other candidates cannot change the choice.
class ReferenceCheck : public DynamicRecursiveASTVisitor {
public:
  ReferenceCheck(const IncludedFiles &Included, SourceLocation Here,
                 function_ref<void(StringRef)> Declares)
      : Included(Included), Here(Here), Declares(Declares) {}

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return isDeclared(E->getFoundDecl()) && isDeclared(E->getDecl());
  }
  bool VisitMemberExpr(MemberExpr *E) override { return isDeclared(E->getMemberDecl()); }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    return isDeclared(E->getConstructor());
  }
  bool VisitOverloadExpr(OverloadExpr *E) override {
    // An instantiation finds an operator by its arguments.
    return !E->getName().isIdentifier() ||
           llvm::all_of(E->decls(), [&](const Decl *D) { return isDeclared(D); });
  }
  bool VisitUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr *E) override {
    return isDefined(E->getTypeOfArgument()->getAsTagDecl());
  }
  bool VisitFieldDecl(FieldDecl *D) override { return isDefined(D->getType()->getAsTagDecl()); }
  bool VisitCXXRecordDecl(CXXRecordDecl *D) override {
    return !D->isThisDeclarationADefinition() || llvm::all_of(D->bases(), [&](const auto &Base) {
      return isDefined(Base.getType()->getAsTagDecl());
    });
  }
  bool VisitTypedefType(TypedefType *T) override {
    return isDeclared(T->getDecl()) && isDefined(T->getAsTagDecl());
  }
  bool VisitUsingType(UsingType *T) override { return isDeclared(T->getDecl()); }
  bool VisitTagType(TagType *T) override { return isDefined(T->getDecl()); }
  bool VisitConceptReference(ConceptReference *R) override { return isDeclared(R->getFoundDecl()); }
  bool VisitUsingDecl(UsingDecl *D) override {
    return llvm::all_of(D->shadows(), [&](auto *S) { return isDeclared(S->getTargetDecl()); });
  }
  bool VisitUsingDirectiveDecl(UsingDirectiveDecl *D) override {
    return !affectsLibraries(*D) && isOpen(D->getNominatedNamespace());
  }
  bool VisitNamespaceAliasDecl(NamespaceAliasDecl *D) override { return isOpen(D->getNamespace()); }
  bool TraverseTemplateName(TemplateName Name) override {
    const TemplateDecl *Template = Name.getAsTemplateDecl();
    return isDeclared(Name.getAsUsingShadowDecl()) && isDeclared(Template) &&
           (!Template || isDefined(dyn_cast_or_null<TagDecl>(Template->getTemplatedDecl()))) &&
           DynamicRecursiveASTVisitor::TraverseTemplateName(Name);
  }
  bool TraverseNestedNameSpecifierLoc(NestedNameSpecifierLoc Qualifier) override {
    NestedNameSpecifier Scope = Qualifier.getNestedNameSpecifier();
    return (!Qualifier || Scope.getKind() != NestedNameSpecifier::Kind::Namespace ||
            isOpen(Scope.getAsNamespaceAndPrefix().Namespace->getNamespace())) &&
           DynamicRecursiveASTVisitor::TraverseNestedNameSpecifierLoc(Qualifier);
  }

  bool VisitNamedDecl(NamedDecl *D) override {
    if (isa<NamespaceDecl, ParmVarDecl>(D) || D->isTemplateParameter() || !D->getDeclName() ||
        !affectsLibraries(*D))
      return true;
    if (D->getIdentifier())
      Declares(D->getName());
    return D->getIdentifier() != nullptr;
  }

  /// Whether names would be looked up in the same namespaces.
  bool nominatesTheSame(const DeclContext &Scope) const {
    llvm::SmallDenseMap<const Decl *, bool> Nominated;
    for (const UsingDirectiveDecl *Using : Scope.using_directives())
      if (Using->isFromASTFile())
        Nominated[Using->getNominatedNamespace()->getCanonicalDecl()] |= isIncluded(Using);
    return !llvm::is_contained(llvm::make_second_range(Nominated), false);
  }

private:
  bool isIncluded(const Decl *D) const {
    return Included.containsBefore(Included.nameAt(D->getLocation()), Here);
  }
  bool isDeclared(const Decl *D) const {
    return !D || isIncluded(D) ||
           llvm::any_of(D->redecls(), [&](const Decl *Other) { return isIncluded(Other); });
  }
  bool isDefined(const TagDecl *D) const {
    const TagDecl *Definition = D ? D->getDefinition() : nullptr;
    return Definition && Definition->isFromASTFile() ? isIncluded(Definition) : isDeclared(D);
  }
  bool isOpen(const NamespaceDecl *D) const { return isDeclared(D) && nominatesTheSame(*D); }
  /// Whether a library header that came later could find the declaration.
  static bool affectsLibraries(const Decl &D) {
    const DeclContext *Scope = D.getDeclContext()->getRedeclContext();
    const auto *Namespace = dyn_cast<NamespaceDecl>(Scope);
    if (Namespace && (Namespace->isAnonymousNamespace() || Namespace->isInline()))
      return affectsLibraries(*Namespace);
    return Namespace ? Namespace->getFirstDecl()->isFromASTFile() : Scope->isTranslationUnit();
  }

  const IncludedFiles &Included;
  SourceLocation Here;
  function_ref<void(StringRef)> Declares;
};

} // namespace

bool standsWithoutLaterIncludes(Decl &D, SourceLocation Begin, const IncludedFiles &Included,
                                function_ref<void(StringRef)> Declares) {
  ReferenceCheck Check(Included, Begin, Declares);
  return Check.nominatesTheSame(*D.getTranslationUnitDecl()) && Check.TraverseDecl(&D);
}

} // namespace tensorlift::codemod
