// Why a use is not fixed, and the status that follows from that.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

enum class Status {
  /// All evidence agrees, and the edit is safe.
  Fixable,
  /// A legacy use with no safe edit.
  Manual,
  /// No parse gave it a meaning.
  Unresolved,
  /// Part of a version guard or a fallback definition.
  Deliberate,
  /// Silenced by a comment.
  Suppressed,
  /// In a file that is not ours to edit.
  Skipped,
  /// Outside the selected rules, or the changed lines.
  Ignored,
};

StringRef nameOf(Status S);

struct Reason {
  /// Where several hold for one use, the one that is listed first here decides.
  enum KindTy {
    // Ignored
    NotSelected,
    NotChanged,
    /// The code cannot see the rule's library, or is not built in the way that the rule is about.
    OutOfReach,
    // Suppressed
    Suppressed,
    // Skipped
    Generated,
    NotGiven,
    /// The target has no replacement yet, and the old code still builds.
    NothingToMoveTo,
    // Deliberate
    KeptForOtherVersions,
    OwnMacro,
    // Unresolved
    /// No parse read the text.
    NotParsed,
    /// The preprocessor read it, and the parser never got it.
    NotExpanded,
    /// The parser read it, and it depends on a template parameter or follows an error.
    NoMeaning,
    // Manual
    NoReplacement,
    OnlyAdvice,
    /// The same text needs different edits for different users.
    Ambiguous,
    NoSafeEdit,
    /// Code that was not analysed may depend on it.
    UnseenUse,
    NeedsUnsafeFixes,
    ChangesHandler,
    FaultySuppression,
    Overlap,
    Unwritable,
    FailedVerification,
    NeedsShim,
    /// It can be fixed once its C extension has been ported.
    AwaitsPort,
    UnmetPrerequisite,
  } Kind;
  /// For the user. Empty where the status says it all, and the finding is then not listed.
  std::string Text = {};

  Status status() const;
  bool outranks(const Reason &Other) const { return Kind < Other.Kind; }
  /// Whether it holds for every use of the rule, and so needs saying only once.
  bool isRuleWide() const { return Kind == NothingToMoveTo || Kind == NoReplacement; }
};

} // namespace tensorlift::codemod
