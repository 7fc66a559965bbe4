// Edits to a macro's call.
#pragma once

#include "replace/Replacement.h"
#include "replace/Semantics.h"

namespace tensorlift::codemod {

/// The call of `R`'s macro whose name is at `Offset`. Empty if another macro brings its arguments.
Extent macroExtent(const Rule &R, const SourceFile &File, unsigned Offset, bool IsFunctionLike);

/// The edits for that call, given what its extent expands to. An error is the reason, for the user,
/// why there is no safe edit.
Expected<std::vector<Edit>> macroEdits(const Rule &R, const SourceFile &File, unsigned Offset,
                                       ArrayRef<SiteFacts> Expansions);

/// Adds the semicolon that the call at `Offset` lacks, if it does.
std::optional<Edit> missingSemicolon(const SourceFile &File, unsigned Offset);

} // namespace tensorlift::codemod
