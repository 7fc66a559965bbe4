// The legacy uses that a team has accepted for now. docs/ci.md defines the format.
#pragma once

#include "report/Report.h"

namespace tensorlift::codemod {

class Baseline {
public:
  /// With `MayBeAbsent`, a file that does not exist is an empty baseline.
  static Expected<Baseline> read(StringRef Path, const RuleSet &Rules, bool MayBeAbsent);

  /// Marks the findings that it holds as accepted, each entry at most once, and remarks on the
  /// entries that this run could have met and did not.
  void apply(const Project &P, const RuleSet &Rules, Report &Outcome) const;

  /// Replaces the entries that this run could have met with its findings, keeps the others, and
  /// writes the file.
  Error update(const Project &P, const RuleSet &Rules, const Report &Outcome);

private:
  struct Use {
    /// Relative to the baseline's folder.
    std::string File;
    std::string Rule;
    std::string Code;

    auto operator<=>(const Use &) const = default;
  };

  Use useOf(const Finding &F) const;
  bool isCovered(const Use &Entry, const Project &P, const RuleSet &Rules) const;

  std::string Path;
  /// With the line of each in the file.
  std::multimap<Use, unsigned> Entries;
};

} // namespace tensorlift::codemod
