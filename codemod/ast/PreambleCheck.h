// Whether a parse that starts from precompiled headers is the parse that the unit has without them.
//
// It is if the unit includes each of those headers itself, so that nothing is declared that would
// not be, and if reading them first makes no difference to the code that precedes the include.
#pragma once

#include "ast/IncludedFiles.h"
#include "ast/RecordedPP.h"

#include "clang/Lex/PPCallbacks.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace tensorlift::codemod {

/// Where an `#include` stands, in terms that hold for any parse.
Place placeOfInclude(clang::SourceLocation Hash, const clang::SourceManager &SM);

class PreambleCheck : public clang::PPCallbacks {
public:
  /// The headers in `LibraryDirs` are taken to mean the same in any order.
  PreambleCheck(const HeaderChain &Chain, ArrayRef<std::string> LibraryDirs,
                clang::CompilerInstance &Compiler, const RecordedPP &Recorded,
                const RuleSet &Rules);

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
  class ReferenceCheck;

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
  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &, clang::SourceRange,
                    const clang::MacroArgs *) override;
  void Defined(const clang::Token &Name, const clang::MacroDefinition &,
               clang::SourceRange) override;
  void Ifdef(clang::SourceLocation, const clang::Token &Name,
             const clang::MacroDefinition &) override;
  void Ifndef(clang::SourceLocation, const clang::Token &Name,
              const clang::MacroDefinition &) override;
  void Elifdef(clang::SourceLocation, const clang::Token &Name,
               const clang::MacroDefinition &) override;
  void Elifndef(clang::SourceLocation, const clang::Token &Name,
                const clang::MacroDefinition &) override;

  /// Empty for the main file, and for text that is in no file.
  std::string fileAt(clang::SourceLocation Loc) const;
  bool isOrderSensitive(clang::SourceLocation Loc) const;
  bool precedes(std::optional<clang::SourceLocation> Include, clang::SourceLocation Loc) const;
  /// The index of the first header that has not been included before `Loc`.
  size_t firstPendingAt(clang::SourceLocation Loc) const;
  void doubt(size_t Index) { Harmless = std::min(Harmless, Index); }
  /// For a name that the unit declares or defines at `Loc`.
  void checkNewName(StringRef Name, clang::SourceLocation Loc);
  void checkMacroUse(const clang::Token &Name);

  const HeaderChain &Chain;
  ArrayRef<std::string> LibraryDirs;
  clang::CompilerInstance &Compiler;
  const clang::SourceManager &SM;
  const RecordedPP &Recorded;
  const RuleSet &Rules;

  IncludedFiles Included;
  /// For each header of the chain, the include after which the unit has all of it.
  std::vector<std::optional<clang::SourceLocation>> Claims;
  /// The includes that were the first to lead to some precompiled file.
  std::vector<clang::SourceLocation> FirstIncludes;
  size_t Harmless;
  /// Whether the text that is being read may depend on the order, and some header is still pending.
  bool IsEarly = false;
};

} // namespace tensorlift::codemod
