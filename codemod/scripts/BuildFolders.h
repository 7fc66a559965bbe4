// Paths into the folders of setuptools that name the author's Python, as build/lib.linux-x86_64-3.6
// does.
#pragma once

#include "scripts/Script.h"
#include "scripts/Setting.h"

namespace tensorlift::codemod {

/// What `cp` or `mv` reads from such a folder gets a wildcard for the version.
std::vector<OutdatedSetting> findOldBuildFolders(const Script &S);

} // namespace tensorlift::codemod
