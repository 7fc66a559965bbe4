// The flags that build old code. GCC, Clang and nvcc all accept every one of them.
#pragma once

#include "units/Toolchain.h"

namespace tensorlift::codemod {

/// What using an old name does.
enum class Legacy { Warn, Quiet, Error, Absent };

/// Flags for a compiler, by where they go among the build's own.
struct CompileFlags {
  Strings Before, After;
};

/// The oldest C++ that works: 17, 20.
unsigned oldestStandard(const Toolchain &Tools);

/// The compat layer, and with `AddLibrary` the headers of `Tools.Target` or else the runtime.
CompileFlags compileFlags(const Toolchain &Tools, Legacy Names, bool AddLibrary);

/// The libraries of `Tools.Target` or else the runtime. With `OnlyIfUsed`, a program that refers to
/// none of PyTorch does not come to depend on it.
Expected<Strings> linkFlags(const Toolchain &Tools, bool OnlyIfUsed);

/// The words as a shell would have to be given them.
std::string shellJoin(ArrayRef<std::string> Words);

} // namespace tensorlift::codemod
