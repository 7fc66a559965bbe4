// The condition of an `#if` as a list of tests, each of one macro.
#pragma once

#include "source/Outline.h"

namespace tensorlift::codemod {

/// One test of one macro, and the outcome that leads into the branch.
struct ConditionTest {
  StringRef Macro;
  bool Wanted;
  /// A comparison with the macro on its left; empty for `X` and `defined X`.
  StringRef Operator = "";
  StringRef Operand = "";
  /// Whether it only asks if the macro is set, and does not compute with it or call it.
  bool IsBoolean = false;
};

/// Adds the tests that give the condition the value `Wanted`. Satisfying every test satisfies any
/// mix of `&&` and `||` over them.
void addTests(ArrayRef<std::string> Condition, bool Wanted, std::vector<ConditionTest> &Tests);

/// The branch's own condition has to hold, and those before it in its chain have to fail.
std::vector<ConditionTest> testsFor(const Outline &O, unsigned BranchIndex);

} // namespace tensorlift::codemod
