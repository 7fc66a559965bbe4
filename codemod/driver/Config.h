// .tensorlift.yaml. It may come from a stranger, so no key can name a program or a plugin.
#pragma once

#include "rules/RuleSet.h"

namespace tensorlift::codemod {

struct Config {
  /// Empty if there is none. The paths below are absolute.
  std::string Path;
  Selection Rules;
  Strings Packs;
  /// Globs over real paths.
  Strings Exclude;
  /// Compiler flags, whose relative paths start beside the file.
  Strings Flags;
  /// "none", a libtorch folder, or empty.
  std::string Torch;
  llvm::VersionTuple MinTorch;
};

/// Reads the nearest configuration at or above the paths, which have to agree on it.
Expected<Config> findConfig(ArrayRef<std::string> Paths);

} // namespace tensorlift::codemod
