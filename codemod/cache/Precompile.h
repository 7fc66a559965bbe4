// Builds one precompiled header. This runs in a worker.
#pragma once

#include "frontend/Frontend.h"

namespace tensorlift::codemod {

/// Keeps the bodies that `Header` asks for, fills in the rest of it but its path and identity, and
/// hands the bytes to `Write`. Does not call that if the headers have errors.
void precompile(const FrontendSetup &Setup, PrecompiledHeader &Header,
                function_ref<void(StringRef)> Write);

} // namespace tensorlift::codemod
