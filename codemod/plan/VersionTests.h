// Which tests of a condition choose between versions, and which version they choose.
#pragma once

#include "plan/ConditionTests.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

/// Versions of the compiler, CUDA and Python say nothing about which API the code may use.
bool isToolchainVersion(StringRef Name);

/// Whether the test is about the library's version. A pack's globs also catch header guards, such
/// as `ACME_VERSION_UTILS_H`, and switches, such as `NO_ACME_VERSION_CHECK`.
bool testsVersion(const ConditionTest &T, const RuleSet &Rules);

enum class Age { Unrelated, Newer, Older };

/// Which versions pass the test, if its macro is a version number.
Age ageOfComparison(const ConditionTest &T);

/// Which versions of the library pass the test. `Older` also stands for "cannot tell".
Age ageOf(const ConditionTest &T, const RuleSet &Rules);

/// Whether the branch asks `__has_include` for the old or the new header of some rule.
bool testsForRetiredHeader(const Branch &B, const RuleSet &Rules);

} // namespace tensorlift::codemod
