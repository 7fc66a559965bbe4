// The only way to change the user's files, apart from recovering a fix that was killed in here.
#pragma once

#include "edits/Rewrite.h"

namespace tensorlift::codemod {

/// Why the file cannot be replaced without losing something. Empty if it can.
std::string obstacleToWriting(const SourceFile &File);

/// Objects to each use whose fix could not be written.
Objections findUnwritable(ArrayRef<const Fix *> All);

/// Stages every file beside its target and checks that no target has changed, and only then renames
/// them into place. All files end up new, or after an error old. A journal sees to that after a
/// kill.
Error writeFiles(ArrayRef<Rewrite> Rewrites);

} // namespace tensorlift::codemod
