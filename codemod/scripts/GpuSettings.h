// The GPUs that a build script names, and that the toolkit has dropped.
#pragma once

#include "scripts/Setting.h"
#include "scripts/Variables.h"

namespace tensorlift::codemod {

/// Removes or raises the flags and list entries for GPUs below `Oldest`, which is 75 for sm_75.
/// `Toolkit` is for messages: "CUDA 13.0".
std::vector<OutdatedSetting> findDroppedGpus(const Script &S, const Variables &Known,
                                             unsigned Oldest, StringRef Toolkit);

} // namespace tensorlift::codemod
