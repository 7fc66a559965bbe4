// Keeps the headers that source files start with in the cache, precompiled by GCC.
#pragma once

#include "launch/BuildFlags.h"
#include "launch/CompileJob.h"

namespace tensorlift::codemod {

/// The flags that make the compiler read the target's headers with which the job's source starts,
/// ahead of that source. Empty if there are none, or if they should not be precompiled.
Strings leadingHeaderFlags(const CompileJob &Job, const Flags &Parsed,
                           const BuildLibraries &Libraries);

/// The flags, to go before all others, that load those headers precompiled. `Inputs` are the job's
/// with the flags `Leading`. Empty until the same headers have been needed a few times.
Strings precompiledHeaderFlags(const CompileJob &Job, ArrayRef<std::string> Leading,
                               ArrayRef<std::string> Inputs);

} // namespace tensorlift::codemod
