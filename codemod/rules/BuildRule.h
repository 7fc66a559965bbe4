// The rules about what a build script passes to the compilers.
#pragma once

#include "support/Yaml.h"

namespace tensorlift::codemod {

struct Rule;

struct BuildMatcher {
  enum KindTy {
    /// A C++ standard that is too old for the target, or for the toolkit's template libraries.
    Standard,
    /// A GPU that the CUDA toolkit has dropped.
    Gpu,
    /// An ABI for `std::string` that is not the target's.
    StringAbi,
    /// Policies that the installed CMake has dropped.
    CMakeVersion,
    /// An include folder that is relative to the script, where the builder compiles in another.
    RelativeInclude,
    /// A folder of setuptools that is named after an old Python.
    BuildFolder,
    /// An option or a library that is gone.
    Flag,
  } Kind;
  /// As the rule spells it: "cxx-standard", "-lacme_gpu".
  std::string Name;
  /// For a flag of the toolkit's and not the target's, the first CUDA without it.
  llvm::VersionTuple Cuda = {};
  /// In a script that spells one of these, the flag means something else.
  Strings Unless = {};
};

/// Gives a setting in a build script a value that works.
struct UpdateSetting {
  /// Empty unless the rule gives the value. Spaces stand between several flags.
  std::string New = {};
};

/// The keys that go with `build`.
extern const StringRef BuildKeys;

/// Sets the matcher and the action of `R`.
void readBuildRule(YamlReader &In, const YamlNode &Node, Rule &R);

} // namespace tensorlift::codemod
