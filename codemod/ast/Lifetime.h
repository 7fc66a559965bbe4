// Whether an object and a copy of it would serve an expression alike.
#pragma once

#include "ast/Walker.h"

namespace tensorlift::codemod {

/// Whether the value of the expression that `Around` ends with is known to be only read, with no
/// reference to it left when the full expression ends. Then it can become a temporary without
/// dangling, or an lvalue without being changed or seen to change.
bool isUsedUp(Ancestry Around, const RecordedPP &Recorded);

} // namespace tensorlift::codemod
