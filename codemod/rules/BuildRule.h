// The rules about what a build script passes to the compilers.
#pragma once

#include "support/Yaml.h"

namespace tensorlift::codemod {

struct Rule;

struct BuildMatcher {
  enum KindTy {
    /// A C++ standard that is too old for the target.
    Standard,
    /// A GPU that the CUDA toolkit has dropped.
    Gpu,
  } Kind;
  /// As the rule spells it: "cxx-standard".
  std::string Name;
};

/// Gives a setting in a build script a value that works.
struct UpdateSetting {
  /// Empty unless the rule gives the value.
  std::string New = {};
};

/// The keys that go with `build`.
extern const StringRef BuildKeys;

/// Sets the matcher and the action of `R`.
void readBuildRule(YamlReader &In, const YamlNode &Node, Rule &R);

} // namespace tensorlift::codemod
