// Which sources a build script may build.
#pragma once

#include "scripts/Script.h"

namespace tensorlift::codemod {

/// Whether the script names the file, or has it below its folder and does not spell out all the
/// sources of that kind.
bool mayBuild(const Script &S, StringRef Path);

} // namespace tensorlift::codemod
