// The legacy uses that a team has accepted for now. docs/ci.md defines the format.
#pragma once

#include "edits/Rewrite.h"
#include "report/Report.h"
#include "report/Scopes.h"

namespace tensorlift::codemod {

class Baseline {
public:
  /// With `MayBeAbsent`, a file that does not exist is an empty baseline.
  static Expected<Baseline> read(StringRef Path, const RuleSet &Rules, bool MayBeAbsent);

  /// Marks the findings that it holds as accepted, each entry at most once, and remarks on the
  /// entries that this run could have met and did not.
  void apply(const Project &P, const RuleSet &Rules, Report &Outcome);

  /// Where `Rewrites` change the line of an accepted use that stays, adds one that changes its
  /// entry to match. Comes after `apply`.
  void follow(std::vector<Rewrite> &Rewrites, Report &Outcome) const;

  /// Replaces the entries that this run could have met with its findings, keeps the others, and
  /// writes the file. Does nothing after a run with errors, which may have missed some.
  Error update(const Project &P, const RuleSet &Rules, Report &Outcome);

private:
  struct Use {
    /// Relative to the baseline's folder.
    std::string File;
    std::string Rule;
    std::string Scope;
    std::string Code;

    std::string line() const;
    auto operator<=>(const Use &) const = default;
  };

  Use useOf(const Finding &F, Scopes &Around) const;
  bool isCovered(const Use &Entry, const Project &P, const RuleSet &Rules) const;

  /// Empty if it does not exist yet. Rewrites point to it.
  std::unique_ptr<SourceFile> Source;
  /// With the offset of each in the file.
  std::multimap<Use, unsigned> Entries;
  /// The offset of the entry that each accepted finding has claimed.
  std::map<const Finding *, unsigned> Claims;
};

} // namespace tensorlift::codemod
