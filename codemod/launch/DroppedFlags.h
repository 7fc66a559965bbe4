// Applies the built-in rules about libraries and options that are gone to one command.
#pragma once

#include "target/Toolchain.h"

namespace tensorlift::codemod {

/// A library that is in one of the command's `-L` folders stays, whatever it is called.
Error replaceDroppedFlags(Strings &Arguments, const Toolchain &Tools, raw_ostream &Notes);

} // namespace tensorlift::codemod
