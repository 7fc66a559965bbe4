#include "ast/PreambleCheck.h"

#include "frontend/Frontend.h"
#include "support/Files.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace tensorlift::codemod {

/// Looks in a declaration for what would not have been declared yet. Where a name or a call has
/// found something that would, leaving out the other candidates cannot change the choice.
class PreambleCheck::ReferenceCheck : public DynamicRecursiveASTVisitor {
public:
  ReferenceCheck(PreambleCheck &Outer, SourceLocation Here) : Outer(Outer), Here(Here) {}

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
  bool VisitTypedefType(TypedefType *T) override { return isDeclared(T->getDecl()); }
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
      Outer.checkNewName(D->getName(), Here);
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
    return Outer.precedes(Outer.Included.includeOf(Outer.fileAt(D->getLocation())), Here);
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

  PreambleCheck &Outer;
  SourceLocation Here;
};

Place placeOfInclude(SourceLocation Hash, const SourceManager &SM) {
  return {SM.getFilename(Hash).str(), SM.getFileOffset(Hash)};
}

PreambleCheck::PreambleCheck(const HeaderChain &Chain, ArrayRef<std::string> LibraryDirs,
                             CompilerInstance &Compiler, const RecordedPP &Recorded,
                             const RuleSet &Rules)
    : Chain(Chain), LibraryDirs(LibraryDirs), Compiler(Compiler), SM(Compiler.getSourceManager()),
      Recorded(Recorded), Rules(Rules), Included(Chain), Harmless(Chain.size()) {
  for (const PrecompiledHeader *Header : Chain)
    Claims.push_back(Header->Headers.empty() ? std::optional(SourceLocation()) : std::nullopt);
}

std::string PreambleCheck::fileAt(SourceLocation Loc) const {
  FileID Id = SM.getFileID(SM.getExpansionLoc(Loc));
  OptionalFileEntryRef File = SM.getFileEntryRefForID(Id);
  return File && Id != SM.getMainFileID() ? graphNameOf(*File) : "";
}

bool PreambleCheck::isOrderSensitive(SourceLocation Loc) const {
  if (Recorded.isInProject(Loc))
    return true;
  // Clang comes to the standard headers through `..`.
  StringRef Path = SM.getFilename(SM.getExpansionLoc(Loc));
  return !Path.empty() && !isUnderAny(Path, LibraryDirs) &&
         !isUnderAny(realPath(Path), LibraryDirs) &&
         llvm::none_of(Rules.targets(), [&](const Target &T) { return T.Compat.holds(Path); });
}

bool PreambleCheck::precedes(std::optional<SourceLocation> Include, SourceLocation Loc) const {
  return Include && (Include->isInvalid() || SM.isBeforeInTranslationUnit(*Include, Loc));
}

size_t PreambleCheck::firstPendingAt(SourceLocation Loc) const {
  return llvm::find_if_not(Claims, [&](auto Claim) { return precedes(Claim, Loc); }) -
         Claims.begin();
}

void PreambleCheck::InclusionDirective(SourceLocation Hash, const clang::Token &, StringRef, bool,
                                       CharSourceRange, OptionalFileEntryRef File, StringRef,
                                       StringRef, const Module *, bool,
                                       SrcMgr::CharacteristicKind) {
  if (!File || !llvm::is_contained(Claims, std::nullopt))
    return;
  // A forced shim adds at once what belongs with each precompiled header, and so proves nothing.
  if (llvm::any_of(Rules.targets(), [&](const Target &T) {
        return llvm::is_contained(T.Compat.ForcedIncludes, File->getName());
      }))
    return;
  if (Included.add(fileAt(Hash), graphNameOf(*File), Hash))
    FirstIncludes.push_back(Hash);
  for (auto [Index, Header, Claim] : llvm::enumerate(Chain, Claims)) {
    if (Claim || !llvm::all_of(Header->Headers, [&](unsigned Own) {
          return Included.includeOf(Header->Files[Own]).has_value();
        }))
      continue;
    if (!llvm::is_contained(Claims, Hash) &&
        !llvm::all_of(errorsSoFar(Compiler), std::mem_fn(&Diagnostic::Harmless)))
      LateIncludes.push_back({Index, placeOfInclude(Hash, SM), errorsSoFar(Compiler)});
    Claim = Hash;
  }
  IsEarly &= llvm::is_contained(Claims, std::nullopt);
}

void PreambleCheck::LexedFileChanged(FileID Id, LexedFileChangeReason, SrcMgr::CharacteristicKind,
                                     FileID, SourceLocation) {
  IsEarly =
      llvm::is_contained(Claims, std::nullopt) && isOrderSensitive(SM.getLocForStartOfFile(Id));
}

void PreambleCheck::checkNewName(StringRef Name, SourceLocation Loc) {
  for (auto [Index, Header, Claim] : llvm::enumerate(Chain, Claims))
    if (Index < Harmless && !precedes(Claim, Loc) && Header->mentions(Name))
      doubt(Index);
}

void PreambleCheck::checkMacroUse(const clang::Token &Name) {
  if (!IsEarly)
    return;
  const MacroDirective *Last =
      Compiler.getPreprocessor().getLocalMacroDirectiveHistory(Name.getIdentifierInfo());
  if (Last && !Included.includeOf(fileAt(Last->getLocation())))
    doubt(llvm::find(Claims, std::nullopt) - Claims.begin());
}

void PreambleCheck::PragmaDirective(SourceLocation Loc, PragmaIntroducerKind) {
  if (!IsEarly)
    return;
  // These last beyond the code around them.
  static const llvm::Regex Lasting("[ \t\"](pack|poison|push_macro)[ \t(]");
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  if (Lasting.match(SM.getBufferData(File).substr(Offset).split('\n').first))
    doubt(llvm::find(Claims, std::nullopt) - Claims.begin());
}

void PreambleCheck::MacroDefined(const clang::Token &Name, const MacroDirective *) {
  if (IsEarly)
    checkNewName(Name.getIdentifierInfo()->getName(), Name.getLocation());
}
void PreambleCheck::MacroUndefined(const clang::Token &Name, const MacroDefinition &,
                                   const MacroDirective *) {
  MacroDefined(Name, nullptr);
}
void PreambleCheck::MacroExpands(const clang::Token &Name, const MacroDefinition &, SourceRange,
                                 const MacroArgs *) {
  checkMacroUse(Name);
}
void PreambleCheck::Defined(const clang::Token &Name, const MacroDefinition &, SourceRange) {
  checkMacroUse(Name);
}
void PreambleCheck::Ifdef(SourceLocation, const clang::Token &Name, const MacroDefinition &) {
  checkMacroUse(Name);
}
void PreambleCheck::Ifndef(SourceLocation, const clang::Token &Name, const MacroDefinition &) {
  checkMacroUse(Name);
}
void PreambleCheck::Elifdef(SourceLocation, const clang::Token &Name, const MacroDefinition &) {
  checkMacroUse(Name);
}
void PreambleCheck::Elifndef(SourceLocation, const clang::Token &Name, const MacroDefinition &) {
  checkMacroUse(Name);
}

size_t PreambleCheck::countHarmless() {
  doubt(llvm::find(Claims, std::nullopt) - Claims.begin());
  for (Decl *D : Compiler.getASTContext().getTranslationUnitDecl()->noload_decls()) {
    SourceLocation Begin = SM.getExpansionLoc(D->getBeginLoc());
    if (D->isFromASTFile() || D->isImplicit() || Begin.isInvalid())
      continue;
    size_t Pending = firstPendingAt(Begin);
    if (Pending >= Harmless || !isOrderSensitive(Begin))
      continue;
    // As in an `extern "C"` block, where a header would have another meaning.
    auto IsInside = [&](SourceLocation Include) {
      return SM.isPointWithin(Include, Begin, SM.getExpansionLoc(D->getEndLoc()));
    };
    ReferenceCheck References(*this, Begin);
    if (D->getEndLoc().isInvalid() || llvm::any_of(FirstIncludes, IsInside) ||
        !References.nominatesTheSame(*D->getTranslationUnitDecl()) || !References.TraverseDecl(D))
      doubt(Pending);
  }
  return Harmless;
}

} // namespace tensorlift::codemod
