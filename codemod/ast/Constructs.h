// Finds the code that Clang accepts, and that g++ or nvcc refuse or compile into a crash.
#pragma once

#include "ast/RecordedPP.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace tensorlift::codemod {

/// Adds to the recorded files an occurrence for each construct that a rule asks for.
void recordConstructs(clang::ASTContext &Context, RecordedPP &Recorded, const RuleSet &Rules);

} // namespace tensorlift::codemod
