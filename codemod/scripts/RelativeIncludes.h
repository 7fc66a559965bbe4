// Include folders that a setup.py gives relative to itself, for a builder that compiles elsewhere.
#pragma once

#include "scripts/Setting.h"
#include "source/SourceFile.h"

namespace tensorlift::codemod {

/// Finds them in `include_dirs` and in `-I` flags, and makes them absolute.
std::vector<OutdatedSetting> findRelativeIncludes(const SourceFile &Setup);

} // namespace tensorlift::codemod
