// YAML to rules.
#pragma once

#include "rules/Rule.h"

namespace tensorlift::codemod {

/// Reads a pack and checks each rule by itself. An error starts with a file and a line.
/// Paths in the pack start beside `FileName`.
Expected<Pack> parsePack(StringRef Text, StringRef FileName);

Expected<Pack> readPack(StringRef Path);

/// The target that a built-in pack declares, without the cost of reading its rules.
Expected<Target> readBuiltinTarget(StringRef PackName);

/// The packs that ship with the program.
Expected<std::vector<Pack>> readBuiltinPacks();

} // namespace tensorlift::codemod
