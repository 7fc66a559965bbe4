// The rules about Python code.
#pragma once

#include "support/Yaml.h"

namespace tensorlift::codemod {

struct Rule;

/// The uses of a Python module, or of a name in one.
struct PythonMatcher {
  /// "acme.builder"
  std::string Name;
};

struct EditPython {
  /// What messages show as the new spelling.
  std::string New = {};
};

/// The keys that go with `python`.
extern const StringRef PythonKeys;

/// Sets the matcher and the action of `R`.
void readPythonRule(YamlReader &In, const YamlNode &Node, Rule &R);

} // namespace tensorlift::codemod
