// Deals with what a killed fix has left in the tree.
#pragma once

#include "project/Project.h"

namespace tensorlift::codemod {

/// Finishes each interrupted fix, or undoes it if a file that it had yet to change has been edited.
/// It touches only given files and `Baseline`, whatever a journal says. Without `MayWrite`, it
/// fails if the sources are half changed.
///
/// Returns a note for each such fix. If there is one, `P` may no longer list the right files.
Expected<Strings> recoverInterruptedFixes(const Project &P, StringRef Baseline, bool MayWrite);

} // namespace tensorlift::codemod
