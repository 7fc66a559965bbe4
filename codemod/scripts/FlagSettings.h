// The libraries and options in a build script that are gone.
#pragma once

#include "scripts/Setting.h"
#include "scripts/Variables.h"

namespace tensorlift::codemod {

/// The places that pass `Flag`, each changed to the flags in `New`, which may be none. A library is
/// also found by its name in a list of libraries, and by its file. `AllDropped` are the flags that
/// may go in the same run.
std::vector<OutdatedSetting> findDroppedFlag(const Script &S, const Variables &Known,
                                             StringRef Flag, ArrayRef<StringRef> New,
                                             ArrayRef<StringRef> AllDropped);

/// Whether the script makes a library of this name.
bool buildsLibrary(const Script &S, StringRef Name);

} // namespace tensorlift::codemod
