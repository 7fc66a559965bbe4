// What the preprocessor did outside library headers: the tokens that it gave the parser, and the
// watched names that it consumed itself.
#pragma once

#include "frontend/Evidence.h"
#include "project/Project.h"
#include "rules/RuleSet.h"

#include "clang/Basic/SourceLocation.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace tensorlift::codemod {

/// Where a token's characters are.
struct Spelling {
  /// Null unless they are in a file that is not a library header.
  const SourceFile *File = nullptr;
  unsigned Offset = 0;

  bool operator==(const Spelling &) const = default;
};

class RecordedPP {
public:
  struct MacroUse {
    clang::Token Name;
    clang::SourceLocation Definition;
    /// The last token of the call.
    clang::SourceLocation End;
  };
  /// An expansion of a deprecated macro, or a test of whether it is defined.
  struct DeprecatedMacroUse {
    clang::Token Name;
    clang::SourceLocation Definition;
    std::string Message;
  };
  /// A token that a macro stringified or pasted.
  struct Quotation {
    clang::Token Argument;
    std::string Macro;
    /// Where that macro is called.
    clang::SourceLocation Call;
    /// The macros that the string may be made for. Empty if it cannot be part of a message.
    Strings Receivers;
  };
  struct Inclusion {
    /// Of the opening quote or bracket.
    clang::SourceLocation Loc;
    std::string Name;
    const Rule *HeaderRule;
    /// The project's file that it found, if it was one.
    const SourceFile *Found;
    /// Whether the library in use no longer has it.
    bool Removed;
  };

  /// Starts listening, for the identifiers that `Watched` accepts.
  RecordedPP(clang::Preprocessor &PP, const Project &P, const RuleSet &Rules,
             std::function<bool(StringRef)> Watched);

  const clang::Preprocessor &preprocessor() const { return PP; }
  const clang::SourceManager &sources() const;

  std::optional<unsigned> indexOf(clang::SourceLocation Loc) const;
  /// Empty for an index outside `Tokens`.
  std::string text(int Index) const;
  /// The identifier at `Index` with the qualifier that is written before it.
  std::string qualifiedNameAt(int Index) const;
  /// Whether the parser got a watched identifier with this name at `Loc`.
  bool isWatched(clang::SourceLocation Loc, StringRef Name) const;
  bool isWatched(const clang::Token &T) const;

  /// Whether the code at `Loc` is expanded outside library headers.
  bool isInProject(clang::SourceLocation Loc) const;
  /// Whether `Loc` is in the shim of the rule's target.
  bool isInShim(clang::SourceLocation Loc, const Rule &R) const;
  Spelling spellingOf(clang::SourceLocation Loc) const;
  /// The places in the project that put a token at `Loc`: its spelling, and the names of the macros
  /// and macro parameters that it came through.
  llvm::SmallVector<Spelling> originsOf(clang::SourceLocation Loc) const;
  /// The macros whose bodies `Loc` comes through, the innermost first.
  Strings enclosingMacros(clang::SourceLocation Loc) const;

  std::vector<clang::Token> Tokens;
  std::vector<MacroUse> MacroUses;
  std::vector<DeprecatedMacroUse> DeprecatedMacroUses;
  std::vector<Quotation> Quotations;
  std::vector<Inclusion> Inclusions;
  std::vector<Diagnostic> MissingHeaders;
  /// The macros that a library would have defined itself, if a shim had not come first.
  llvm::StringSet<> Preempted;
  std::map<const SourceFile *, FileEvidence, ByPath> Files;

private:
  class Listener;

  /// Null for a library header.
  const SourceFile *fileOf(clang::FileID Id) const;

  const clang::Preprocessor &PP;
  const Project &P;
  const RuleSet &Rules;
  std::function<bool(StringRef)> Watched;
  llvm::DenseMap<clang::SourceLocation, unsigned> Indices;
  mutable llvm::DenseMap<clang::FileID, const SourceFile *> FilesById;
  /// By the macro expansion, the origins that all its tokens share.
  mutable llvm::DenseMap<clang::FileID, llvm::SmallVector<Spelling, 2>> ExpansionOrigins;
  bool LexingProject = false;
};

} // namespace tensorlift::codemod
