#include "ast/Signatures.h"

#include "ast/NameLookup.h"
#include "ast/References.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace tensorlift::codemod {

class Signatures::Finder : public DynamicRecursiveASTVisitor {
public:
  explicit Finder(Signatures &Out) : Out(Out) {}

  bool VisitDeclaratorDecl(DeclaratorDecl *D) override {
    const auto *Variable = dyn_cast<VarDecl>(D);
    bool HasLinkage = Variable ? Variable->isFileVarDecl() || Variable->hasExternalStorage()
                               : isa<FunctionDecl, FieldDecl>(D);
    if (HasLinkage && !Current && D->getTypeSourceInfo()) {
      llvm::SaveAndRestore<const DeclaratorDecl *> Inside(Current, D);
      TraverseTypeLoc(D->getTypeSourceInfo()->getTypeLoc());
    }
    return true;
  }

  bool TraverseCompoundStmt(CompoundStmt *Block) override {
    llvm::SaveAndRestore Outside(Directives);
    return DynamicRecursiveASTVisitor::TraverseCompoundStmt(Block);
  }

  bool VisitUsingDirectiveDecl(UsingDirectiveDecl *D) override {
    Directives.push_back(D);
    return true;
  }

  /// A default argument is no part of the type.
  bool TraverseParmVarDecl(ParmVarDecl *D) override {
    return !Current || !D->getTypeSourceInfo() ||
           TraverseTypeLoc(D->getTypeSourceInfo()->getTypeLoc());
  }

  bool VisitTypeLoc(TypeLoc TL) override { return note(TL.getBeginLoc()); }
  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return noteName(E->getLocation(), E->getFoundDecl(), E->getQualifierLoc());
  }
  bool VisitTagTypeLoc(TagTypeLoc TL) override {
    return noteName(TL.getNameLoc(), TL.getDecl(), TL.getQualifierLoc());
  }
  bool VisitUsingTypeLoc(UsingTypeLoc TL) override {
    return noteName(TL.getNameLoc(), TL.getDecl(), TL.getQualifierLoc());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc TL) override {
    return noteName(TL.getNameLoc(), TL.getDecl(), TL.getQualifierLoc());
  }
  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc TL) override {
    TemplateName Name = TL.getTypePtr()->getTemplateName();
    const NamedDecl *Found = Name.getAsUsingShadowDecl();
    return noteName(TL.getTemplateNameLoc(), Found ? Found : Name.getAsTemplateDecl(),
                    TL.getQualifierLoc());
  }
  bool TraverseNestedNameSpecifierLoc(NestedNameSpecifierLoc Qualifier) override {
    if (Qualifier &&
        Qualifier.getNestedNameSpecifier().getKind() == NestedNameSpecifier::Kind::Namespace) {
      auto [Namespace, Prefix] = Qualifier.castAsNamespaceAndPrefix();
      noteName(Qualifier.getLocalBeginLoc(), Namespace, Prefix);
    }
    return DynamicRecursiveASTVisitor::TraverseNestedNameSpecifierLoc(Qualifier);
  }

private:
  /// Notes the token, and the name of each macro that it came from.
  bool note(SourceLocation Loc) {
    const SourceManager &SM = Out.Recorded.sources();
    while (Current && Loc.isValid()) {
      if (auto &Decls = (*Out.ByToken)[Loc]; Decls.empty() || Decls.back() != Current)
        Decls.push_back(Current);
      Loc = Loc.isMacroID() ? SM.getImmediateMacroCallerLoc(Loc) : SourceLocation();
    }
    return true;
  }

  /// Notes a name, and the project's aliases and using-directives that give it its meaning.
  bool noteName(SourceLocation Loc, const NamedDecl *Found, NestedNameSpecifierLoc Qualifier) {
    note(Loc);
    if (!Current || !Found)
      return true;
    follow(Found);
    if (!Qualifier)
      for (const UsingDirectiveDecl *Directive : Directives)
        if (Directive->getNominatedNamespace()->InEnclosingNamespaceSetOf(
                Found->getDeclContext()->getRedeclContext()))
          follow(Directive);
    return true;
  }

  void follow(const NamedDecl *D) {
    if (!Out.Recorded.isInProject(D->getLocation()) || !Followed.insert({Current, D}).second)
      return;
    auto NoteTarget = [&](SourceLocation Loc, const NamedDecl *Target,
                          NestedNameSpecifierLoc Qualifier) {
      noteName(Loc, Target, Qualifier);
      TraverseNestedNameSpecifierLoc(Qualifier);
    };
    if (const auto *Template = dyn_cast<TypeAliasTemplateDecl>(D))
      D = Template->getTemplatedDecl();
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
      TraverseTypeLoc(Alias->getTypeSourceInfo()->getTypeLoc());
    else if (const auto *Alias = dyn_cast<NamespaceAliasDecl>(D))
      NoteTarget(Alias->getTargetNameLoc(), Alias->getAliasedNamespace(), Alias->getQualifierLoc());
    else if (const auto *Directive = dyn_cast<UsingDirectiveDecl>(D))
      NoteTarget(Directive->getIdentLocation(), Directive->getNominatedNamespaceAsWritten(),
                 Directive->getQualifierLoc());
    else if (const auto *Shadow = dyn_cast<UsingShadowDecl>(D))
      if (const auto *Using = dyn_cast<UsingDecl>(Shadow->getIntroducer()))
        NoteTarget(Using->getLocation(), Shadow->getTargetDecl(), Using->getQualifierLoc());
  }

  Signatures &Out;
  /// The declaration whose type is being traversed, if any.
  const DeclaratorDecl *Current = nullptr;
  llvm::DenseSet<std::pair<const Decl *, const Decl *>> Followed;
  /// Those that have been passed, less the ones inside functions that have ended.
  std::vector<const UsingDirectiveDecl *> Directives;
};

static void addSymbol(const DeclaratorDecl *D, std::vector<Symbol> &Symbols) {
  llvm::SmallString<128> Usr;
  // It returns true for a declaration that has none.
  if (!index::generateUSRForDecl(D->getCanonicalDecl(), Usr))
    Symbols.push_back({std::string(Usr), D->getNameAsString()});
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D))
    for (const CXXMethodDecl *Base : Method->overridden_methods())
      addSymbol(Base, Symbols);
}

/// Goes by the tokens, since Clang keeps no node for the explicit instantiation of a function.
static bool isInExplicitInstance(SourceLocation Loc, const RecordedPP &Recorded) {
  ArrayRef<clang::Token> Before =
      ArrayRef(Recorded.Tokens).take_front(Recorded.indexOf(Loc).value_or(0));
  for (const clang::Token &T : llvm::reverse(Before)) {
    if (T.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
      break;
    // `template <class T>` starts a template, and `x.template f` is an expression.
    if (T.is(tok::kw_template) &&
        (&T == Before.begin() || !(&T)[-1].isOneOf(tok::period, tok::arrow, tok::coloncolon)))
      return (&T)[1].isNot(tok::less) || (&T)[2].is(tok::greater);
  }
  return false;
}

std::vector<Symbol> Signatures::at(SourceLocation Loc) {
  if (!ByToken) {
    ByToken.emplace();
    Finder Find(*this);
    for (Decl *D : projectDecls(Context, Recorded))
      Find.TraverseDecl(D);
  }
  std::vector<Symbol> Symbols;
  for (const DeclaratorDecl *D : ByToken->lookup(Loc))
    addSymbol(D, Symbols);
  if (isInExplicitInstance(Loc, Recorded))
    Symbols.emplace_back();
  return Symbols;
}

/// What is left of a type's or a namespace's name once aliases are resolved. Null for other names.
static const void *identityOf(const NamedDecl *D) {
  if (const auto *Alias = dyn_cast<NamespaceAliasDecl>(D))
    D = Alias->getNamespace();
  if (const auto *Type = dyn_cast<TypeDecl>(D))
    return D->getASTContext().getCanonicalTypeDeclType(Type).getAsOpaquePtr();
  if (const auto *Alias = dyn_cast<TypeAliasTemplateDecl>(D)) {
    const auto *Instance =
        Alias->getTemplatedDecl()->getUnderlyingType()->getAs<TemplateSpecializationType>();
    const TemplateDecl *Template =
        Instance ? Instance->getTemplateName().getAsTemplateDecl() : nullptr;
    return Template ? identityOf(Template) : nullptr;
  }
  return isa<ClassTemplateDecl, NamespaceDecl>(D) ? D->getCanonicalDecl() : nullptr;
}

bool keepsType(const Rule &R, NameLookup &Lookup) {
  if (!R.action<Rename>())
    return false;
  ArrayRef<const NamedDecl *> Old = Lookup.lookup(R.subject()), New = Lookup.lookup(R.newName());
  return !Old.empty() && !New.empty() && identityOf(Old.front()) &&
         identityOf(Old.front()) == identityOf(New.front());
}

} // namespace tensorlift::codemod
