// What is known of one token that is spelled like an old name.
#pragma once

#include "findings/Fix.h"
#include "findings/Reason.h"
#include "parse/Parse.h"

#include <memory>

namespace tensorlift::codemod {

/// A reason not to fix a use. Stages return these, and `decide` weighs them.
struct Objection {
  Use At;
  Reason Why;
};

using Objections = std::vector<Objection>;

class Finding : public Use {
public:
  /// A use that can be fixed, as far as is known.
  Finding(Use At, Fix Alone);
  Finding(Use At, Reason Why);

  std::string OldSpelling, NewSpelling;
  /// What to say of it, if not that it is legacy.
  std::string Message;
  /// Shared by the findings that change together. Null if there never was a safe edit.
  std::shared_ptr<const Fix> Proposed;
  /// The parses that saw it as a legacy use.
  std::vector<const Parse *> Witnesses;

  // What ties it to other findings; see `joinFixes`.
  bool JoinsAllUses = false;
  std::vector<Symbol> Retyped;
  Strings Redeclarations;
  std::vector<Place> VariableUses;
  /// The findings with the same group change together. Empty for none.
  std::string Group;

  /// The errors of its witnesses that it accounts for, though they are not at the use.
  std::vector<const Diagnostic *> DistantErrors;
  /// Whether an error in a parse may be why it is not fixable.
  bool MayBeHidden = false;
  /// Whether it fails a check even if it is unresolved.
  bool MustBeResolved = false;
  /// Whether the baseline holds it.
  bool Accepted = false;

  Status status() const { return Verdict ? Verdict->status() : Status::Fixable; }
  bool is(Status S) const { return status() == S; }
  bool isFixable() const { return !Verdict; }
  /// Whether it is known to be a use, and is the user's to port.
  bool isLegacyUse() const { return isFixable() || is(Status::Manual); }
  /// Whether it is the user's to deal with, and so what a baseline has to hold.
  bool needsWork() const {
    return !Matched->isAdvisory() && (isLegacyUse() || (MustBeResolved && is(Status::Unresolved)));
  }
  bool isUnparsed() const { return Verdict && Verdict->Kind == Reason::NotParsed; }
  /// Why it is not fixable. Null if it is.
  const Reason *reason() const { return Verdict ? &*Verdict : nullptr; }
  StringRef reasonText() const { return Verdict ? StringRef(Verdict->Text) : ""; }
  /// Leaves the verdict as it is.
  void rewordReason(std::string Text) {
    if (Verdict)
      Verdict->Text = std::move(Text);
  }

private:
  friend std::vector<Finding> decide(std::vector<Finding> Findings, ArrayRef<Objection> Raised);

  std::optional<Reason> Verdict;
};

/// A message about a line that is no legacy use, such as a suppression that silences nothing.
struct Remark {
  std::string Path;
  unsigned Line;
  /// "tensorlift/unused-suppression"
  StringRef Id;
  std::string Message;

  std::string place() const;
};

/// Why no use in the file is edited. Nothing for a file that is ours to edit.
std::optional<Reason> reasonToSkip(const SourceFile &File);

/// Sorts by file, offset and rule. Lists of findings are kept in this order.
void sortFindings(std::vector<Finding> &Findings);

/// The finding for a use, or null.
const Finding *findingAt(ArrayRef<Finding> Findings, const Use &At);

ArrayRef<Finding> findingsIn(ArrayRef<Finding> Findings, const SourceFile &File);

/// The fixes of the fixable findings, each once, in the order of their first uses.
Fixes acceptedFixes(ArrayRef<Finding> Findings);

/// These fixes, and the accepted ones without which they cannot be made.
Fixes withPrerequisites(ArrayRef<const Fix *> Wanted, ArrayRef<Finding> Findings);

/// The use's line without comments and layout, by which it is known when it moves. Baselines store
/// this, so it must not change.
std::string codeOf(const Use &At);

} // namespace tensorlift::codemod
