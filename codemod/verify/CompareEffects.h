// Whether the side effects of the operands at an edit happen as they did.
#pragma once

#include "replace/Semantics.h"

namespace tensorlift::codemod {

/// Whether the operand is evaluated as often as before, as far as its effects let that show.
bool runsAsOften(const OperandFacts &Before, const OperandFacts &After);

/// The same for the order of the operands, of which both sites have the same number.
bool keepsOrder(const SiteFacts &Before, const SiteFacts &After);

} // namespace tensorlift::codemod
