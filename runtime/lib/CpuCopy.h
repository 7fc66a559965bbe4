#pragma once

#include <tensorlift/core/DeviceRuntime.h>

namespace tensorlift::detail {

/// Runs `plan` on this thread. No byte may be both read and written.
void copyOnCpu(CopyPlan plan);

} // namespace tensorlift::detail
