// The only code that touches the user's files.
#pragma once

#include "edits/Rewrite.h"

namespace tensorlift::codemod {

/// Why the file cannot be replaced without losing something. Empty if it can.
std::string obstacleToWriting(const SourceFile &File);

/// Objects to each use whose fix could not be written.
Objections findUnwritable(ArrayRef<const Fix *> All);

/// Stages every file beside its target and checks that no target has changed, and only then renames
/// them into place. Each file ends wholly old or wholly new; an error says which are new.
Error writeFiles(ArrayRef<Rewrite> Rewrites);

} // namespace tensorlift::codemod
