// The GPUs that a build script names, and that the toolkit has dropped.
#pragma once

#include "scripts/Script.h"
#include "scripts/Setting.h"

namespace tensorlift::codemod {

/// Removes the flags for GPUs below `Oldest`, which is 75 for sm_75. Where the script goes on
/// choosing architectures, a flag that also served GPUs which are still supported is raised
/// instead. `Toolkit` is for messages: "CUDA 13.0".
std::vector<OutdatedSetting> findDroppedGpus(const Script &S, unsigned Oldest, StringRef Toolkit);

} // namespace tensorlift::codemod
