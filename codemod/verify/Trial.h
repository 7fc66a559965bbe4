// One set of edits put to the test, and who is to blame for what goes wrong.
#pragma once

#include "edits/Rewrite.h"
#include "evidence/Analyzer.h"

namespace tensorlift::codemod {

/// The findings to give up, each with its reason.
using Blame = std::map<const Finding *, std::string>;

class Trial {
public:
  Trial(ArrayRef<const Finding *> Accepted, const Project &P);

  /// The accepted findings in the files that `Original` read.
  std::vector<const Finding *> findingsSeenBy(const Parse &Original) const;

  /// The parse that tests the edits in this unit. It refers to the trial.
  ParseJob jobFor(const Parse &Original, bool LegacyLayer) const;

  /// The errors of `After` that `Before`, a parse of the original text, does not have.
  std::vector<const Problem *> newErrors(const Evidence &After, const Evidence &Before) const;

  /// Blames the edits whose new names reached something else.
  void blameCaptures(const Evidence &After, Blame &Verdicts) const;
  /// Blames the edits that `Original` saw and whose new names `After` never came to.
  void blameUnreached(const Evidence &After, const Parse &Original, Blame &Verdicts) const;
  /// The edit nearest to an error on a line that led to it, or null.
  const Finding *suspectFor(const Problem &Error) const;

  /// Where a place in the edited text was in the original.
  std::pair<const SourceFile *, unsigned> originOf(const Place &At) const;

private:
  const Rewrite *rewriteOf(StringRef Path) const;

  const Project &P;
  std::vector<const Finding *> Accepted;
  std::map<const SourceFile *, Rewrite> Rewrites;
  EditedFiles Edited;
  std::vector<Probe> Probes;
  std::vector<const Finding *> ProbeOwners;
};

} // namespace tensorlift::codemod
