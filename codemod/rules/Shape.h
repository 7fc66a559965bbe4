// Whether a token could be a use of a rule, judged by its neighbours alone. This only keeps names
// such as a variable called `size` out of the reports; it never leads to an edit.
#pragma once

#include "rules/Rule.h"

namespace tensorlift::codemod {

/// The spelling of the token at this distance from the one in question. Empty past either end.
using Neighbours = function_ref<StringRef(int)>;

/// One of `Rules` that the token could be a use of, or null.
const Rule *plausibleRule(ArrayRef<const Rule *> Rules, Neighbours At);

} // namespace tensorlift::codemod
