// A pack's `target` key.
#pragma once

#include "rules/Target.h"
#include "support/Yaml.h"

namespace tensorlift::codemod {

/// Relative paths start at `Directory`. Faults go to `In`.
Target readTarget(YamlReader &In, const YamlNode &Node, StringRef Directory);

} // namespace tensorlift::codemod
