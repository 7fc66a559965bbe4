// YAML to rules.
#pragma once

#include "rules/Rule.h"

namespace tensorlift::codemod {

/// Reads a pack and checks each rule by itself. An error starts with `FileName` and the line.
Expected<Pack> parsePack(StringRef Text, StringRef FileName);

Expected<Pack> readPack(StringRef Path);

/// The packs that ship with the program.
Expected<std::vector<Pack>> readBuiltinPacks();

} // namespace tensorlift::codemod
