// The verdict on one token.
#pragma once

#include "evidence/Evidence.h"
#include "rules/Rule.h"
#include "units/Units.h"

namespace tensorlift::codemod {

/// A unit and what became of it.
struct Parse {
  Unit Parsed;
  Evidence Seen;
  /// Whether it was speculative and failed. Then it can only speak against an edit.
  bool Discarded = false;
  /// If it was read by an older standard than the default, the first error that it has in that.
  std::optional<Problem> TooOld = {};
};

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

struct Finding {
  const SourceFile *File = nullptr;
  unsigned Offset = 0, Length = 0;
  const Rule *Matched = nullptr;
  Status Is = Status::Fixable;
  std::string OldSpelling, NewSpelling;
  /// Why it is not fixable.
  std::string Reason;
  /// Whether the same reason holds for every use of the rule.
  bool ReasonIsRuleWide = false;
  std::vector<Edit> Edits;
  std::vector<Place> MustRemove;
  bool AllOrNothing = false;
  /// Whether an error in a parse may be why it is not fixable.
  bool MayBeHidden = false;
  /// Whether the baseline holds it.
  bool Accepted = false;
  /// The parses that saw it as a legacy use.
  std::vector<const Parse *> Witnesses;

  Finding(const SourceFile &File, unsigned Offset, unsigned Length, const Rule &R)
      : File(&File), Offset(Offset), Length(Length), Matched(&R), OldSpelling(R.oldSpelling()),
        NewSpelling(R.newSpelling()) {}

  bool isFixable() const { return Is == Status::Fixable; }
  void settle(Status Verdict, std::string Why) {
    Is = Verdict;
    Reason = std::move(Why);
    Edits.clear();
  }
};

/// Sorts by file, offset and rule.
void sortFindings(std::vector<Finding> &Findings);

/// The finding's line without comments and layout, by which it is known when it moves. Baselines
/// store this, so it must not change.
std::string codeOf(const Finding &F);

} // namespace tensorlift::codemod
