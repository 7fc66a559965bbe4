// Takes the steps of a journal, forwards or backwards. Each function can be run again after a kill.
#pragma once

#include "edits/Journal.h"

namespace tensorlift::codemod {

/// Writes the step's new text beside its place, with the attributes that the file has now.
Error stage(const Journal &J, const Step &S);

/// Whether the step's new text has yet to be renamed into place.
bool isStaged(const Journal &J, const Step &S);

/// Fails if a step that is still to be taken would overwrite something that the fix has not seen,
/// or if one that was taken has been reverted.
Error checkUnchanged(const Journal &J);

/// Takes the steps that are left.
Error finish(const Journal &J);

/// Takes back the steps that were taken, and keeps whatever has been edited since. Gives the files
/// in which that keeps a part of the fix too.
Expected<Strings> undo(const Journal &J);

} // namespace tensorlift::codemod
