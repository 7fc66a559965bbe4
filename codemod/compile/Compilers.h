// The user's own compilers. Only the environment and the command line can name one.
#pragma once

#include "source/Language.h"
#include "target/Toolchain.h"

namespace tensorlift::codemod {

/// The words that start the compiler for this language, the first being an absolute path. The error
/// says how to name one.
Expected<Strings> findCompiler(Language Lang, const Toolchain &Tools);

} // namespace tensorlift::codemod
