// Whether a parse that starts from precompiled headers is the parse that the unit has without them.
//
// It is if the unit includes each of those headers itself, so that nothing is declared that would
// not be, and if reading them first makes no difference to the code that precedes the include.
#pragma once

#include "ast/IncludedFiles.h"
#include "ast/RecordedPP.h"
#include "frontend/MacroTestListener.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace tensorlift::codemod {

/// Where an `#include` stands, in terms that hold for any parse.
Place placeOfInclude(clang::SourceLocation Hash, const clang::SourceManager &SM);

class PreambleCheck : public MacroTestListener {
public:
  /// The headers in `LibraryDirs` are taken to mean the same in any order, except that those in
  /// `TargetDirs` may configure each other with macros.
  PreambleCheck(const HeaderChain &Chain, ArrayRef<std::string> LibraryDirs,
                ArrayRef<std::string> TargetDirs, clang::CompilerInstance &Compiler,
                const RecordedPP &Recorded, const RuleSet &Rules);

  /// At the end of the parse, how many of the chain's first headers are known to have made no
  /// difference.
  size_t countHarmless();

  /// An include that comes after errors. Code with errors leaves no tree to check, so the count
  /// above holds only if it has the same errors without the headers from `Index` on.
  struct LateInclude {
    size_t Index;
    Place At;
    std::vector<Diagnostic> Errors;
  };
  std::vector<LateInclude> LateIncludes;

private:
  void InclusionDirective(clang::SourceLocation Hash, const clang::Token &, StringRef, bool,
                          clang::CharSourceRange, clang::OptionalFileEntryRef File, StringRef,
                          StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void LexedFileChanged(clang::FileID Id, LexedFileChangeReason, clang::SrcMgr::CharacteristicKind,
                        clang::FileID, clang::SourceLocation) override;
  void PragmaDirective(clang::SourceLocation Loc, clang::PragmaIntroducerKind) override;
  void MacroDefined(const clang::Token &Name, const clang::MacroDirective *) override;
  void MacroUndefined(const clang::Token &Name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override;
  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &Macro,
                    clang::SourceRange Call, const clang::MacroArgs *Arguments) override;
  void macroTested(const clang::IdentifierInfo &Name, clang::SourceLocation) override;

  bool isOrderSensitive(clang::SourceLocation Loc) const;
  bool isIncludedBefore(size_t Index, clang::SourceLocation Loc) const;
  /// The index of the first header that has not been included yet, or not before `Loc`.
  size_t firstPending() const { return llvm::find(Includes, std::nullopt) - Includes.begin(); }
  size_t firstPendingAt(clang::SourceLocation Loc) const;
  /// Gives up the header at `Index` and all after it.
  void reject(size_t Index) { Harmless = std::min(Harmless, Index); }

  /// For a name that the unit declares or defines at `Loc`.
  void checkNewName(StringRef Name, clang::SourceLocation Loc);
  /// For a name that the preprocessor meets now, whether or not it is a macro.
  void checkMacroUse(const clang::IdentifierInfo &Name);
  void checkEarlyDecls();
  void checkTestedMacros();

  const HeaderChain &Chain;
  ArrayRef<std::string> LibraryDirs, TargetDirs;
  clang::CompilerInstance &Compiler;
  const clang::SourceManager &SM;
  const RecordedPP &Recorded;
  const RuleSet &Rules;

  IncludedFiles Included;
  /// For each header of the chain, the include after which the unit has all of it.
  std::vector<std::optional<clang::SourceLocation>> Includes;
  /// The includes that were the first to lead to some precompiled file.
  std::vector<clang::SourceLocation> FirstIncludes;
  size_t Harmless;
  /// How many of the recorded tokens `checkMacroUse` has seen.
  size_t CheckedTokens = 0;
  /// Whether the text that is being read may depend on the order, and some header is still pending.
  bool IsEarly = false;
};

} // namespace tensorlift::codemod
