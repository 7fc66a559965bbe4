// One entry of a pack's `rules`, as a matcher and an action.
#pragma once

#include "rules/Rule.h"
#include "support/Yaml.h"

namespace tensorlift::codemod {

/// Gives the rule without its pack's name in its id. `Helpers` maps names to code, and may be null.
/// Faults go to `In`.
Rule readRule(YamlReader &In, const YamlNode &Node, const YamlNode *Helpers);

/// Text that can be part of a rule's id, or a file's name.
std::string readLabel(YamlReader &In, const YamlNode &Node);

} // namespace tensorlift::codemod
