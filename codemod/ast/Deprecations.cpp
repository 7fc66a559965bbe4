#include "ast/Deprecations.h"

#include "ast/Walker.h"
#include "frontend/DeprecationMarks.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

#include <set>

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// The names by which an `#include` finds the file, given these include folders.
std::vector<StringRef> includeNamesOf(StringRef Path, const HeaderSearch &Headers) {
  std::vector<StringRef> Names;
  for (const DirectoryLookup &Dir : Headers.search_dir_range())
    if (StringRef Name = Path; Name.consume_front(Dir.getName()) && Name.consume_front("/"))
      Names.push_back(Name);
  return Names;
}

/// The rule whose library has the header around `Loc`, or null. A user's rule goes first.
const Rule *ruleForHeaderAt(SourceLocation Loc, const RecordedPP &Recorded, const RuleSet &Rules) {
  const SourceManager &SM = Recorded.sources();
  Loc = SM.getExpansionLoc(Loc);
  StringRef Path = SM.getFilename(Loc);
  const SourceFile *File = Recorded.spellingOf(Loc).File;
  for (const Rule *R : llvm::reverse(Rules.active())) {
    const auto *M = R->matcher<ConstructMatcher>();
    if (!M || M->Kind != ConstructMatcher::Deprecation ||
        (R->Parent->Builtin && File && File->Owner != Ownership::Foreign))
      continue;
    std::vector<StringRef> Names =
        includeNamesOf(Path, Recorded.preprocessor().getHeaderSearchInfo());
    // A bundled copy may be included by a relative path.
    for (StringRef Rest = Path; File && !R->Parent->Builtin && Rest.contains('/');)
      Names.push_back(Rest = Rest.split('/').second);
    if (llvm::any_of(Names, [&](StringRef Name) { return M->coversHeader(Name); }))
      return R;
  }
  return nullptr;
}

class DeprecationFinder : public Walker {
public:
  DeprecationFinder(const RecordedPP &Recorded, const RuleSet &Rules)
      : Walker(Recorded), SM(Recorded.sources()), Rules(Rules) {}

  std::map<const SourceFile *, std::set<DeprecatedUse>> Found;

  bool VisitDeclRefExpr(DeclRefExpr *E) override { return use(E->getLocation(), E->getDecl()); }
  bool VisitMemberExpr(MemberExpr *E) override {
    // An implicit conversion has no place of its own.
    return use(E->getExprLoc().isValid() ? E->getExprLoc() : E->getBeginLoc(), E->getMemberDecl());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    const CXXConstructorDecl *Constructor = E->getConstructor();
    use(E->getLocation(), Constructor);
    use(E->getLocation(), Constructor->getInheritedConstructor().getConstructor());
    return use(E->getLocation(), Constructor->getParent()->getDestructor());
  }
  bool VisitCXXNewExpr(CXXNewExpr *E) override {
    return use(E->getBeginLoc(), E->getOperatorNew());
  }
  bool VisitCXXDeleteExpr(CXXDeleteExpr *E) override {
    QualType Type = E->getDestroyedType();
    if (const CXXRecordDecl *Class = Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
        Class && Class->hasDefinition())
      use(E->getBeginLoc(), Class->getDestructor());
    return use(E->getBeginLoc(), E->getOperatorDelete());
  }
  bool TraverseCXXRewrittenBinaryOperator(CXXRewrittenBinaryOperator *E) override {
    if (const auto *Call = dyn_cast<CallExpr>(E->getDecomposedForm().InnerBinOp))
      use(E->getOperatorLoc(), Call->getDirectCallee());
    return Walker::TraverseCXXRewrittenBinaryOperator(E);
  }
  bool VisitConceptReference(ConceptReference *Concept) override {
    return use(Concept->getConceptNameLoc(), Concept->getNamedConcept());
  }
  /// For a template that is never instantiated.
  bool VisitOverloadExpr(OverloadExpr *E) override {
    return useAll(E->getNameLoc(), llvm::to_vector_of<const NamedDecl *>(E->decls()));
  }
  bool VisitUsingDecl(UsingDecl *D) override {
    return useAll(D->getLocation(), llvm::to_vector_of<const NamedDecl *>(D->shadows()));
  }
  bool VisitUsingDirectiveDecl(UsingDirectiveDecl *D) override {
    return use(D->getIdentLocation(), D->getNominatedNamespace());
  }
  bool VisitNamespaceAliasDecl(NamespaceAliasDecl *D) override {
    return use(D->getTargetNameLoc(), D->getAliasedNamespace());
  }
  bool TraverseNestedNameSpecifierLoc(NestedNameSpecifierLoc Qualifier) override {
    if (NamespaceAndPrefixLoc Scope = Qualifier.getAsNamespaceAndPrefix())
      use(Qualifier.getLocalBeginLoc(), Scope.Namespace);
    return Walker::TraverseNestedNameSpecifierLoc(Qualifier);
  }
  bool TraverseInitListExpr(InitListExpr *E) override {
    for (Expr *Element : writtenInits(*E))
      if (auto *Designated = dyn_cast_or_null<DesignatedInitExpr>(Element))
        for (const DesignatedInitExpr::Designator &D : Designated->designators())
          if (D.isFieldDesignator())
            use(D.getFieldLoc(), D.getFieldDecl());
    return Walker::TraverseInitListExpr(E);
  }
  bool TraverseTemplateArgumentLoc(const TemplateArgumentLoc &Argument) override {
    if (Argument.getArgument().getKind() == TemplateArgument::Template)
      useTemplate(Argument.getTemplateNameLoc(), Argument.getArgument().getAsTemplate());
    return Walker::TraverseTemplateArgumentLoc(Argument);
  }

  bool VisitTagTypeLoc(TagTypeLoc TL) override { return use(TL.getNameLoc(), TL.getDecl()); }
  bool VisitUsingTypeLoc(UsingTypeLoc TL) override { return use(TL.getNameLoc(), TL.getDecl()); }
  bool VisitTypedefTypeLoc(TypedefTypeLoc TL) override {
    const TypedefNameDecl *Alias = TL.getDecl();
    // C's `typedef enum DEPRECATED {...} name`.
    const TagDecl *Tag = Alias->getUnderlyingType()->getAsTagDecl();
    if (Tag && Tag->isEmbeddedInDeclarator() && !deprecationOf(*Alias) &&
        SM.getFileID(SM.getExpansionLoc(Tag->getLocation())) ==
            SM.getFileID(SM.getExpansionLoc(Alias->getLocation())))
      return use(TL.getNameLoc(), Alias, deprecationOf(*Tag));
    return use(TL.getNameLoc(), Alias);
  }
  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc TL) override {
    // One specialization may be marked, and not the template.
    if (!TL.getTypePtr()->isTypeAlias())
      use(TL.getTemplateNameLoc(), TL.getType()->getAsTagDecl());
    return useTemplate(TL.getTemplateNameLoc(), TL.getTypePtr()->getTemplateName());
  }
  bool VisitDeducedTemplateSpecializationTypeLoc(DeducedTemplateSpecializationTypeLoc TL) override {
    return useTemplate(TL.getTemplateNameLoc(), TL.getTypePtr()->getTemplateName());
  }

  void useMacro(const RecordedPP::DeprecatedMacroUse &Use) {
    add(Use.Name.getLocation(), Use.Name.getIdentifierInfo()->getName(), Use.Definition,
        Use.Message);
  }

private:
  bool useTemplate(SourceLocation Loc, TemplateName Name) {
    return use(Loc, Name.getAsTemplateDecl(/*IgnoreDeduced=*/true));
  }

  bool useAll(SourceLocation Loc, ArrayRef<const NamedDecl *> Overloads) {
    return Overloads.empty() ||
           !llvm::all_of(Overloads, [](const NamedDecl *D) { return deprecationOf(*D); }) ||
           use(Loc, Overloads.front());
  }

  bool use(SourceLocation Loc, const NamedDecl *D) { return !D || use(Loc, D, deprecationOf(*D)); }

  bool use(SourceLocation Loc, const NamedDecl *D, const DeprecatedAttr *Mark) {
    if (!Mark || Loc.isInvalid())
      return true;
    // The nodes that Clang makes up, as for a lambda's captures, borrow the place of other tokens.
    std::optional<unsigned> Index = Recorded.indexOf(Loc);
    // A range-based `for` does call `begin` and `end` at its colon.
    std::string Text = Index ? Recorded.text(*Index) : "";
    if (D->getIdentifier() && Text != D->getName() && (Text != ":" || !isa<FunctionDecl>(D)))
      return true;
    add(Loc, D->getNameAsString(), Mark->getLocation(), Mark->getMessage());
    return true;
  }

  bool isInClient(SourceLocation Loc) const {
    const SourceFile *File = Recorded.spellingOf(Loc).File;
    return File && File->Owner != Ownership::Foreign &&
           !ruleForHeaderAt(SM.getSpellingLoc(Loc), Recorded, Rules);
  }

  void add(SourceLocation Loc, StringRef Name, SourceLocation Mark, StringRef Message) {
    // A name in a library's macro is the fault of the macro's call.
    SourceLocation Written = Loc;
    while (Written.isMacroID() && !isInClient(Written))
      Written = SM.isMacroArgExpansion(Written) ? SM.getImmediateSpellingLoc(Written)
                                                : SM.getImmediateExpansionRange(Written).getBegin();
    const Rule *R = isInClient(Written) ? ruleForHeaderAt(Mark, Recorded, Rules) : nullptr;
    if (!R)
      return;
    Spelling At = Recorded.spellingOf(Written);
    if (const Token *Macro = At.File->outline().tokenAt(At.Offset);
        Macro && Written != Loc && Macro->Role != Token::MacroParameter)
      Name = At.File->text(*Macro);
    Found[At.File].insert({At.Offset, R->Id, Name.str(), Message.str()});
  }

  const SourceManager &SM;
  const RuleSet &Rules;
};

} // namespace

void recordDeprecations(ASTContext &Context, RecordedPP &Recorded, const RuleSet &Rules) {
  if (!Rules.ruleFor(ConstructMatcher::Deprecation))
    return;
  DeprecationFinder Finder(Recorded, Rules);
  Finder.walk(Context);
  for (const RecordedPP::DeprecatedMacroUse &Use : Recorded.DeprecatedMacroUses)
    Finder.useMacro(Use);
  for (auto &[File, Read] : Recorded.Files)
    llvm::append_range(Read.Deprecations, Finder.Found[File]);
}

const Rule *ruleForDeprecated(const NamedDecl &D, const RecordedPP &Recorded,
                              const RuleSet &Rules) {
  const DeprecatedAttr *Mark = deprecationOf(D);
  return Mark ? ruleForHeaderAt(Mark->getLocation(), Recorded, Rules) : nullptr;
}

} // namespace tensorlift::codemod
