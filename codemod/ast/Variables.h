// Removing a variable whose type is gone.
#pragma once

#include "ast/References.h"

namespace tensorlift::codemod {

/// The edits that remove the variable whose type `Ref` names, keeping what its initialiser does.
/// Adds the variable's uses to `Uses`: the edits hold only if other edits remove all of those.
Expected<std::vector<Edit>> removeVariable(const Reference &Ref, const RecordedPP &Recorded,
                                           clang::ASTContext &Context, std::vector<Place> &Uses);

} // namespace tensorlift::codemod
