#include "ast/PreambleCheck.h"

#include "ast/EarlyDecls.h"
#include "frontend/Frontend.h"
#include "support/Files.h"

#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace tensorlift::codemod {

Place placeOfInclude(SourceLocation Hash, const SourceManager &SM) {
  return {SM.getFilename(Hash).str(), SM.getFileOffset(Hash)};
}

PreambleCheck::PreambleCheck(const HeaderChain &Chain, ArrayRef<std::string> LibraryDirs,
                             ArrayRef<std::string> TargetDirs, CompilerInstance &Compiler,
                             const RecordedPP &Recorded, const RuleSet &Rules)
    : MacroTestListener(Compiler.getPreprocessor()), Chain(Chain), LibraryDirs(LibraryDirs),
      TargetDirs(TargetDirs), Compiler(Compiler), SM(Compiler.getSourceManager()),
      Recorded(Recorded), Rules(Rules), Included(Chain, SM), Harmless(Chain.size()) {
  for (const PrecompiledHeader *Header : Chain)
    Includes.push_back(Header->Headers.empty() ? std::optional(SourceLocation()) : std::nullopt);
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

bool PreambleCheck::isIncludedBefore(size_t Index, SourceLocation Loc) const {
  std::optional<SourceLocation> Include = Includes[Index];
  return Include && (Include->isInvalid() || SM.isBeforeInTranslationUnit(*Include, Loc));
}

size_t PreambleCheck::firstPendingAt(SourceLocation Loc) const {
  size_t Index = 0;
  while (Index != Chain.size() && isIncludedBefore(Index, Loc))
    ++Index;
  return Index;
}

void PreambleCheck::InclusionDirective(SourceLocation Hash, const clang::Token &, StringRef, bool,
                                       CharSourceRange, OptionalFileEntryRef File, StringRef,
                                       StringRef, const Module *, bool,
                                       SrcMgr::CharacteristicKind) {
  if (!File || firstPending() == Chain.size())
    return;
  // One of these may have been a macro until a later header undefined it.
  for (; CheckedTokens != Recorded.Tokens.size(); ++CheckedTokens)
    if (const IdentifierInfo *Name = Recorded.Tokens[CheckedTokens].getIdentifierInfo())
      checkMacroUse(*Name);
  // A forced shim adds at once what belongs with each precompiled header, and so proves nothing.
  if (llvm::any_of(Rules.targets(), [&](const Target &T) {
        return llvm::is_contained(T.Compat.ForcedIncludes, File->getName());
      }))
    return;
  if (Included.add(Included.nameAt(Hash), graphNameOf(*File), Hash))
    FirstIncludes.push_back(Hash);
  for (auto [Index, Header, Include] : llvm::enumerate(Chain, Includes)) {
    if (Include || !llvm::all_of(Header->Headers, [&](unsigned Own) {
          return Included.contains(Header->Files[Own]);
        }))
      continue;
    if (!llvm::is_contained(Includes, Hash) &&
        !llvm::all_of(errorsSoFar(Compiler), std::mem_fn(&Diagnostic::Harmless)))
      LateIncludes.push_back({Index, placeOfInclude(Hash, SM), errorsSoFar(Compiler)});
    Include = Hash;
  }
  IsEarly &= firstPending() != Chain.size();
}

void PreambleCheck::LexedFileChanged(FileID Id, LexedFileChangeReason, SrcMgr::CharacteristicKind,
                                     FileID, SourceLocation) {
  SourceLocation Start = SM.getLocForStartOfFile(Id);
  IsEarly = firstPending() != Chain.size() &&
            (isOrderSensitive(Start) || isUnderAny(Included.nameAt(Start), TargetDirs));
}

void PreambleCheck::checkNewName(StringRef Name, SourceLocation Loc) {
  for (size_t Index = 0; Index < Harmless; ++Index)
    if (!isIncludedBefore(Index, Loc) && Chain[Index]->mentions(Name))
      reject(Index);
}

static const MacroInfo *definitionMadeBy(const MacroDirective *Directive) {
  const auto *Define = dyn_cast_or_null<DefMacroDirective>(Directive);
  return Define ? Define->getInfo() : nullptr;
}

void PreambleCheck::checkMacroUse(const IdentifierInfo &Name) {
  if (!Name.hadMacroDefinition())
    return;
  const MacroDirective *Last = PP.getLocalMacroDirectiveHistory(&Name), *LastIncluded = Last;
  while (LastIncluded && !Included.contains(Included.nameAt(LastIncluded->getLocation())))
    LastIncluded = LastIncluded->getPrevious();
  if (definitionMadeBy(Last) != definitionMadeBy(LastIncluded))
    reject(firstPending());
}

void PreambleCheck::PragmaDirective(SourceLocation Loc, PragmaIntroducerKind) {
  if (!IsEarly || !isOrderSensitive(Loc))
    return;
  // These last beyond the code around them.
  static const llvm::Regex Lasting("[ \t\"](pack|poison|push_macro)[ \t(]");
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  if (Lasting.match(SM.getBufferData(File).substr(Offset).split('\n').first))
    reject(firstPending());
}

void PreambleCheck::MacroDefined(const clang::Token &Name, const MacroDirective *) {
  StringRef Macro = Name.getIdentifierInfo()->getName();
  // Libraries set names such as `_FILE_OFFSET_BITS` for the C library, which mentions them too.
  if (IsEarly && (!Macro.starts_with("_") || isOrderSensitive(Name.getLocation())))
    checkNewName(Macro, Name.getLocation());
}
void PreambleCheck::MacroUndefined(const clang::Token &Name, const MacroDefinition &,
                                   const MacroDirective *) {
  MacroDefined(Name, nullptr);
}
void PreambleCheck::MacroExpands(const clang::Token &Name, const MacroDefinition &Macro,
                                 SourceRange Call, const MacroArgs *Arguments) {
  if (!IsEarly)
    return;
  checkMacroUse(*Name.getIdentifierInfo());
  MacroTestListener::MacroExpands(Name, Macro, Call, Arguments);
}
void PreambleCheck::macroTested(const IdentifierInfo &Name, SourceLocation) {
  if (IsEarly)
    checkMacroUse(Name);
}

void PreambleCheck::checkEarlyDecls() {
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
    auto Declares = [&](StringRef Name) { checkNewName(Name, Begin); };
    if (D->getEndLoc().isInvalid() || llvm::any_of(FirstIncludes, IsInside) ||
        !standsWithoutLaterIncludes(*D, Begin, Included, Declares))
      reject(Pending);
  }
}

/// Of two of the targets' files, one that tests a macro and one that sets it have to come in the
/// order in which this parse has seen them.
void PreambleCheck::checkTestedMacros() {
  IncludedFiles AsPrecompiled(Chain, SM);
  for (const PrecompiledHeader *Header : Chain)
    for (unsigned Own : Header->Headers)
      AsPrecompiled.add("", Header->Files[Own], {});
  auto IsOfTarget = [&](StringRef File) {
    return isUnderAny(File, TargetDirs) && Included.contains(File);
  };
  auto IsOutOfOrder = [&](StringRef Tester, SourceLocation SetAt) {
    std::string Setter = Included.nameAt(SetAt);
    if (!IsOfTarget(Setter))
      return false;
    if (SM.isLocalSourceLocation(SetAt))
      return !Included.containsBefore(Tester, SetAt);
    return Included.endsBefore(Setter, Tester) != AsPrecompiled.endsBefore(Setter, Tester);
  };
  for (auto [Index, Header] : llvm::enumerate(Chain))
    for (const auto &[File, Macro] : Header->TestedMacros)
      if (StringRef Tester = Header->Files[File]; IsOfTarget(Tester))
        for (auto *D = PP.getLocalMacroDirectiveHistory(PP.getIdentifierInfo(Macro)); D;
             D = D->getPrevious())
          if (IsOutOfOrder(Tester, D->getLocation()))
            reject(Index);
}

size_t PreambleCheck::countHarmless() {
  reject(firstPending());
  checkEarlyDecls();
  checkTestedMacros();
  return Harmless;
}

} // namespace tensorlift::codemod
