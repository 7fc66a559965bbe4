#include "ast/References.h"

#include "ast/NameLookup.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/HeuristicResolver.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

using Targets = std::vector<const NamedDecl *>;

bool canBeCalledWith(const NamedDecl *D, const Reference &Call) {
  const FunctionDecl *Function = D->getAsFunction();
  if (!Function)
    return true;
  if (!Call.TemplateArgs.empty() && !isa<FunctionTemplateDecl>(D))
    return false;
  bool Unbounded = Function->isVariadic() ||
                   llvm::any_of(Function->parameters(), std::mem_fn(&Decl::isParameterPack));
  return !Call.CallArgs || (Function->getMinRequiredArguments() <= *Call.CallArgs &&
                            (Unbounded || *Call.CallArgs <= Function->getNumParams()));
}

class ReferenceFinder : public Walker {
public:
  ReferenceFinder(ASTContext &Context, const RecordedPP &Recorded, NameLookup &Lookup,
                  function_ref<void(const Reference &)> Found)
      : Walker(Recorded), Lookup(Lookup), Resolver(Context), Found(Found) {}

  llvm::DenseSet<SourceLocation> Explained;

  bool TraverseDecl(Decl *D) override {
    // A structured binding has a member access hidden behind its own name.
    if (auto *Binding = dyn_cast_or_null<BindingDecl>(D))
      return VisitNamedDecl(Binding);
    if (!D)
      return true;
    llvm::SaveAndRestore Signature(InSignature, isa<FunctionDecl, TemplateDecl, CXXRecordDecl>(D) ||
                                                    InSignature);
    return Walker::TraverseDecl(D);
  }

  bool TraverseStmt(Stmt *S) override {
    if (!S)
      return true;
    llvm::SaveAndRestore Signature(InSignature, InSignature && !isa<CompoundStmt>(S));
    llvm::SaveAndRestore Detection(InDetection, InDetection || isa<RequiresExpr>(S) ||
                                                    (InSignature && isa<CXXNoexceptExpr>(S)));
    return Walker::TraverseStmt(S);
  }

  bool TraverseDecltypeTypeLoc(DecltypeTypeLoc TL, bool Qualifier) override {
    llvm::SaveAndRestore Detection(InDetection, InDetection || InSignature);
    llvm::SaveAndRestore Operand(DecltypeOperand, TL.getUnderlyingExpr());
    return DynamicRecursiveASTVisitor::TraverseDecltypeTypeLoc(TL, Qualifier);
  }

  /// Only the syntactic form has the designators.
  bool TraverseInitListExpr(InitListExpr *E) override {
    for (Expr *Element : writtenInits(*E))
      if (auto *Designated = dyn_cast_or_null<DesignatedInitExpr>(Element))
        VisitDesignatedInitExpr(Designated);
    return Walker::TraverseInitListExpr(E);
  }

  bool TraverseConstructorInitializer(CXXCtorInitializer *Init) override {
    if (Init->isAnyMemberInitializer() && Init->isWritten())
      use(Init->getMemberLocation(), Init->getAnyMember());
    return DynamicRecursiveASTVisitor::TraverseConstructorInitializer(Init);
  }

  bool TraverseLambdaCapture(LambdaExpr *Lambda, const LambdaCapture *Capture,
                             Expr *Init) override {
    if (Capture->capturesVariable() && Capture->isExplicit())
      use(Capture->getLocation(), Capture->getCapturedVar());
    return DynamicRecursiveASTVisitor::TraverseLambdaCapture(Lambda, Capture, Init);
  }

  bool TraverseNestedNameSpecifierLoc(NestedNameSpecifierLoc Qualifier) override {
    if (NamespaceAndPrefixLoc Scope = Qualifier.getAsNamespaceAndPrefix())
      use(Qualifier.getLocalBeginLoc(), Scope.Namespace);
    return DynamicRecursiveASTVisitor::TraverseNestedNameSpecifierLoc(Qualifier);
  }

  bool TraverseTemplateArgumentLoc(const TemplateArgumentLoc &Argument) override {
    TemplateArgument::ArgKind Kind = Argument.getArgument().getKind();
    if (Kind == TemplateArgument::Template || Kind == TemplateArgument::TemplateExpansion)
      useTemplate(Argument.getTemplateNameLoc(),
                  Argument.getArgument().getAsTemplateOrTemplatePattern(), {});
    return DynamicRecursiveASTVisitor::TraverseTemplateArgumentLoc(Argument);
  }

  bool VisitNamedDecl(NamedDecl *D) override {
    if (D->isImplicit() || isa<UsingShadowDecl>(D))
      return true;
    if (auto *Using = dyn_cast<UsingDecl>(D))
      return report({D->getLocation(), nameOf(D), {Using->shadow_begin(), Using->shadow_end()}});
    if (auto *Directive = dyn_cast<UsingDirectiveDecl>(D))
      return use(Directive->getIdentLocation(), Directive->getNominatedNamespaceAsWritten());
    if (isa<UnresolvedUsingValueDecl, UnresolvedUsingTypenameDecl>(D))
      return report({D->getLocation(), nameOf(D), {}});
    if (auto *Alias = dyn_cast<NamespaceAliasDecl>(D))
      use(Alias->getTargetNameLoc(), Alias->getAliasedNamespace());

    const NamedDecl *Declared = D;
    if (auto *Constructor = dyn_cast<CXXConstructorDecl>(D))
      Declared = Constructor->getParent();
    else if (auto *Guide = dyn_cast<CXXDeductionGuideDecl>(D))
      Declared = Guide->getDeducedTemplate();
    Reference Declaration{D->getLocation(), nameOf(Declared), {Declared}};
    Declaration.IsDeclaration = true;
    return report(std::move(Declaration));
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return useValue(E, E->getNameInfo(), {E->getDecl()}, E->template_arguments());
  }
  bool VisitMemberExpr(MemberExpr *E) override {
    return useValue(E, E->getMemberNameInfo(), {E->getMemberDecl()}, E->template_arguments());
  }
  bool VisitOverloadExpr(OverloadExpr *E) override {
    return useValue(E, E->getNameInfo(), {E->decls_begin(), E->decls_end()},
                    E->template_arguments());
  }
  bool VisitDependentScopeDeclRefExpr(DependentScopeDeclRefExpr *E) override {
    return useValue(E, E->getNameInfo(), {}, E->template_arguments());
  }
  bool VisitCXXDependentScopeMemberExpr(CXXDependentScopeMemberExpr *E) override {
    return useValue(E, E->getMemberNameInfo(), Resolver.resolveMemberExpr(E),
                    E->template_arguments());
  }
  bool VisitRecoveryExpr(RecoveryExpr *E) override {
    std::optional<MissingMember> Member = asMissingMember(E, Recorded, Lookup);
    if (!Member)
      return true;
    Reference Ref{
        E->getEndLoc(), Recorded.Tokens[Member->Index].getIdentifierInfo()->getName(), {}};
    Ref.IsUndeclared = true;
    Ref.MissingFrom = Member->Class;
    return report(std::move(Ref));
  }
  bool VisitSubstNonTypeTemplateParmExpr(SubstNonTypeTemplateParmExpr *E) override {
    return use(E->getNameLoc(), E->getParameter());
  }

  bool VisitDesignatedInitExpr(DesignatedInitExpr *E) override {
    for (const DesignatedInitExpr::Designator &D : E->designators()) {
      if (D.isFieldDesignator() && D.getFieldDecl())
        use(D.getFieldLoc(), D.getFieldDecl());
      else if (D.isFieldDesignator())
        report({D.getFieldLoc(), D.getFieldName()->getName(), {}});
    }
    return true;
  }

  bool VisitOffsetOfExpr(OffsetOfExpr *E) override {
    for (unsigned I = 0; I != E->getNumComponents(); ++I)
      if (const OffsetOfNode &Part = E->getComponent(I); Part.getKind() == OffsetOfNode::Field)
        use(Part.getEndLoc(), Part.getField());
    return true;
  }

  bool VisitTagTypeLoc(TagTypeLoc TL) override { return use(TL.getNameLoc(), TL.getDecl()); }
  bool VisitTypedefTypeLoc(TypedefTypeLoc TL) override {
    return use(TL.getNameLoc(), TL.getDecl());
  }
  bool VisitUsingTypeLoc(UsingTypeLoc TL) override { return use(TL.getNameLoc(), TL.getDecl()); }
  bool VisitTemplateTypeParmTypeLoc(TemplateTypeParmTypeLoc TL) override {
    return use(TL.getNameLoc(), TL.getDecl());
  }
  bool VisitDependentNameTypeLoc(DependentNameTypeLoc TL) override {
    return report({TL.getNameLoc(), TL.getTypePtr()->getIdentifier()->getName(), {}});
  }
  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc TL) override {
    std::vector<TemplateArgumentLoc> Arguments;
    for (unsigned I = 0; I != TL.getNumArgs(); ++I)
      Arguments.push_back(TL.getArgLoc(I));
    return useTemplate(TL.getTemplateNameLoc(), TL.getTypePtr()->getTemplateName(), Arguments);
  }
  bool VisitDeducedTemplateSpecializationTypeLoc(DeducedTemplateSpecializationTypeLoc TL) override {
    return useTemplate(TL.getTemplateNameLoc(), TL.getTypePtr()->getTemplateName(), {});
  }

private:
  static StringRef nameOf(const NamedDecl *D) { return D->getIdentifier() ? D->getName() : ""; }

  bool use(SourceLocation Loc, const NamedDecl *D) { return !D || report({Loc, nameOf(D), {D}}); }

  bool useTemplate(SourceLocation Loc, TemplateName Name, ArrayRef<TemplateArgumentLoc> Arguments) {
    if (const TemplateDecl *Template = Name.getAsTemplateDecl(/*IgnoreDeduced=*/true))
      return report({Loc, nameOf(Template), {Template}, {}, Arguments});
    const DependentTemplateName *Dependent = Name.getAsDependentTemplateName();
    const IdentifierInfo *Identifier = Dependent ? Dependent->getName().getIdentifier() : nullptr;
    return !Identifier || report({Loc, Identifier->getName(), {}, {}, Arguments});
  }

  bool useValue(const Expr *E, const DeclarationNameInfo &Info, Targets Candidates,
                ArrayRef<TemplateArgumentLoc> Arguments) {
    const IdentifierInfo *Identifier = Info.getName().getAsIdentifierInfo();
    if (!Identifier)
      return true;
    Reference Ref{Info.getLoc(), Identifier->getName(), std::move(Candidates), {}, Arguments};
    // At most a decay and a pair of parentheses lie between a callee and its call.
    for (Ancestor Node : Ancestry(Stack).take_back(4))
      if (const auto *Call = nodeAs<CallExpr>(Node);
          Call && Call->getCallee()->IgnoreParenImpCasts() == E) {
        Ref.CallArgs = llvm::count_if(
            Call->arguments(), [](const Expr *Argument) { return !Argument->isDefaultArgument(); });
        Ref.InDecltype = DecltypeOperand && DecltypeOperand->IgnoreParenImpCasts() == Call;
      }
    const auto *Unresolved = dyn_cast<UnresolvedLookupExpr>(E);
    Ref.IsUndeclared = Unresolved && Ref.Targets.empty() && !Ref.CallArgs;
    Ref.IsTentative =
        isa<CXXDependentScopeMemberExpr>(E) || (Unresolved && Unresolved->requiresADL());
    if (Ref.Targets.size() > 1)
      llvm::erase_if(Ref.Targets, [&](const NamedDecl *D) {
        return !canBeCalledWith(D->getUnderlyingDecl(), Ref);
      });
    return report(std::move(Ref));
  }

  bool report(Reference Ref) {
    if (!Recorded.isWatched(Ref.Loc, Ref.Name))
      return true;
    for (const NamedDecl *&Target : Ref.Targets)
      Target = declared(Target);
    Ref.Around = Stack;
    Ref.InDetection = InDetection;
    Explained.insert(Ref.Loc);
    Found(Ref);
    return true;
  }

  NameLookup &Lookup;
  HeuristicResolver Resolver;
  function_ref<void(const Reference &)> Found;

  /// Whether no function body lies between here and the nearest function, class or template.
  bool InSignature = false;
  bool InDetection = false;
  Expr *DecltypeOperand = nullptr;
};

/// Clang keeps no node for what an explicit instantiation of a function spells, so look it up.
Targets lookUpInExplicitInstantiation(int Index, const RecordedPP &Recorded, NameLookup &Lookup) {
  int Start = Index;
  while (!llvm::is_contained({"", ";", "{", "}"}, Recorded.text(Start - 1)))
    --Start;
  Start += Recorded.text(Start) == "extern";
  if (Recorded.text(Start) != "template" || Recorded.text(Start + 1) == "<")
    return {};
  return Lookup.lookupFrom(Lookup.namespaceAround(Recorded.Tokens[Index].getLocation()),
                           Recorded.qualifiedNameAt(Index));
}

} // namespace

std::optional<MissingMember> asMissingMember(const Expr *E, const RecordedPP &Recorded,
                                             NameLookup &Lookup) {
  const auto *Recovered = dyn_cast<RecoveryExpr>(E);
  std::optional<unsigned> Index = Recovered ? Recorded.indexOf(E->getEndLoc()) : std::nullopt;
  if (!Index || Recovered->subExpressions().size() != 1 ||
      !Recorded.isWatched(Recorded.Tokens[*Index]))
    return std::nullopt;
  const Expr *Object = Recovered->subExpressions().front();
  std::string Access = Recorded.text(*Index - 1);
  if (Access != "." && Access != "->")
    return std::nullopt;
  return MissingMember{Object, *Index,
                       Access == "." ? Object->getType() : Lookup.behindArrow(Object->getType())};
}

void walkReferences(ASTContext &Context, const RecordedPP &Recorded, NameLookup &Lookup,
                    function_ref<void(const Reference &)> Found,
                    function_ref<void(unsigned)> Unexplained) {
  ReferenceFinder Walk(Context, Recorded, Lookup, Found);
  Walk.walk(Context);

  for (auto [Index, T] : llvm::enumerate(Recorded.Tokens)) {
    if (!Recorded.isWatched(T) || Walk.Explained.contains(T.getLocation()))
      continue;
    Targets Named = lookUpInExplicitInstantiation(Index, Recorded, Lookup);
    if (Named.empty())
      Unexplained(Index);
    else
      Found({T.getLocation(), T.getIdentifierInfo()->getName(), Named});
  }
}

} // namespace tensorlift::codemod
