// Refuses rules that apply to the same code, or that rewrite what another has written.
#pragma once

#include "rules/Rule.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringMap.h"

namespace tensorlift::codemod {

class ConflictChecker {
public:
  /// Checks the rule against those that were added before it.
  Error add(const Rule &R);

  /// Whether it is built in, and a user's rule for the same code takes its place.
  bool isOverridden(const Rule &R) const { return Overridden.contains(&R); }

private:
  /// Spares the comparison of every rule with every other.
  llvm::StringMap<std::vector<const Rule *>> ByKeyword;
  llvm::SmallPtrSet<const Rule *, 8> Overridden;
};

} // namespace tensorlift::codemod
