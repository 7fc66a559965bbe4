// The build scripts that use a target, and the units that they will compile by its standard.
#pragma once

#include "units/Units.h"

namespace tensorlift::codemod {

class TargetScripts {
public:
  TargetScripts(const Project &P, const Target &T);

  /// The given scripts that build against the target.
  ArrayRef<Script> all() const { return Scripts; }

  /// A script that may build the unit, and that has the target's builder choose the standard, or
  /// pins one that has to be raised. Null if there is none.
  const Script *raisingStandardOf(const Unit &U) const;

  /// A script that may build the unit, or null.
  const Script *building(const Unit &U) const;

private:
  std::vector<Script> Scripts;
  /// The indices of those that raise the standard.
  std::vector<size_t> Raising;
};

} // namespace tensorlift::codemod
