// A rule's pattern, with its keys `where` and `replace`.
#pragma once

#include "rules/Rule.h"
#include "support/Yaml.h"

namespace tensorlift::codemod {

/// `Node` is the rule, and `Subject` holds the pattern. Also sets the action of `R`, since the
/// replacement decides which of the pattern's names are old. Faults go to `In`.
std::optional<Pattern> readPattern(YamlReader &In, const YamlNode &Node, const YamlNode &Subject,
                                   Rule &R);

} // namespace tensorlift::codemod
