// Edits to a macro's call. Its arguments are only text, so this works on tokens alone.
#pragma once

#include "replace/Replacement.h"

namespace tensorlift::codemod {

/// The edits for the call of `R`'s macro whose name is at `Offset`. An error is the reason, for the
/// user, why there is no safe edit.
Expected<std::vector<Edit>> macroEdits(const Rule &R, const SourceFile &File, unsigned Offset);

/// Adds the semicolon that the call at `Offset` lacks, if it does.
std::optional<Edit> missingSemicolon(const SourceFile &File, unsigned Offset);

} // namespace tensorlift::codemod
