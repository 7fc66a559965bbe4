// Keeps the headers that source files start with in the cache, precompiled by GCC.
#pragma once

#include "launch/BuildFlags.h"
#include "launch/CompileJob.h"

namespace tensorlift::codemod {

/// The flags, to go before all others, that load the target's headers with which the job's source
/// starts, precompiled. Empty until the same headers have been needed a few times.
Strings precompiledHeaderFlags(const CompileJob &Job, const Flags &Parsed,
                               const BuildLibraries &Libraries);

} // namespace tensorlift::codemod
