// Tests the conditions of a rule's `used` key.
#pragma once

#include "ast/References.h"

namespace tensorlift::codemod {

/// Whether the expression that `Around` ends with is used as a rule demands.
bool isUsedAs(const Usage &Wanted, Ancestry Around, const RecordedPP &Recorded, NameLookup &Lookup);

} // namespace tensorlift::codemod
