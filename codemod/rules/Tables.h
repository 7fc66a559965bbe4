// Rules that differ only in a few words are written once, with `for_each` and a table of those
// words.
#pragma once

#include "support/Yaml.h"

namespace tensorlift::codemod {

/// A copy of the rule for each row of its table, with the row's values in place of `${column}`. A
/// rule without `for_each` is its only copy. `Tables` maps names to tables, and may be null. Faults
/// go to `In`.
std::vector<YamlNode> expandRule(YamlReader &In, const YamlNode &Rule, const YamlNode *Tables);

} // namespace tensorlift::codemod
