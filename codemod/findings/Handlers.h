// Fixes that would change which handler catches an exception.
#pragma once

#include "findings/Finding.h"

namespace tensorlift::codemod {

/// Objects to the fixes of rules that change the class of an exception, if the project names one of
/// those classes other than to throw it or to derive from it. Goes by the text, since a handler
/// anywhere may be above the use on the stack.
Objections findChangedHandlers(ArrayRef<Finding> Findings, const Project &P);

} // namespace tensorlift::codemod
