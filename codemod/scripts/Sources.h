// Which sources a build script may build.
#pragma once

#include "scripts/Script.h"

namespace tensorlift::codemod {

/// Whether the script names the file, or has it below its folder and searches for such files. A
/// Python or CMake script that spells no source of that kind is taken to search.
bool mayBuild(const Script &S, StringRef Path);

/// Whether one of the lexemes in [Begin, End) spells the name of this file, or of its object file.
bool namesFile(const Script &S, int Begin, int End, StringRef Path);

/// Whether one of them spells the whole name of any source.
bool namesSource(const Script &S, int Begin, int End);

} // namespace tensorlift::codemod
