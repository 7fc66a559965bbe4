// clang-format on the lines that edits changed.
#pragma once

#include "edits/Rewrite.h"

namespace tensorlift::codemod {

/// Formats with the project's own .clang-format. Only white space may change, since the edits have
/// been verified already. An error says why the file stays as it was.
Error formatEdits(Rewrite &R);

} // namespace tensorlift::codemod
