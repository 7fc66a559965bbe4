// Builds one precompiled header. This runs in a worker.
#pragma once

#include "frontend/Frontend.h"

namespace tensorlift::codemod {

/// Fills in all of `Header` but its path and identity, and hands the bytes to `Write`. Does not
/// call that if the headers have errors.
void precompile(const FrontendSetup &Setup, KeptBodies Kept, PrecompiledHeader &Header,
                function_ref<void(StringRef)> Write);

} // namespace tensorlift::codemod
