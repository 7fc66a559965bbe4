// A target's standard also reaches the units that are only built along with its users.
#pragma once

#include "plan/TargetScripts.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

class RaisedStandards {
public:
  RaisedStandards(ArrayRef<Unit> Units, const Project &P, const RuleSet &Rules);

  /// The standard of another unit's target that a build script will give this one: 20 for C++20.
  /// Zero if there is none.
  unsigned of(const Unit &U) const;

  /// The unit with that standard, if it is newer than its own.
  std::optional<Unit> raise(const Unit &U) const;

private:
  std::map<const Target *, TargetScripts> Targets;
};

/// A chosen back end needs less than the library's own headers, so there a standard that a script
/// pins is raised only that far. Gives each unit whose flags are a guess the one that it will get.
void useStandardOfBackEnd(std::vector<Unit> &Units, const Project &P, const Toolchain &Tools);

} // namespace tensorlift::codemod
