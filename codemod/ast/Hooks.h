// The project's templates that a library's own code could instantiate, as when it calls a function
// by argument-dependent lookup, or uses a partial specialisation.
#pragma once

#include "ast/RecordedPP.h"
#include "frontend/PrecompiledHeader.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace tensorlift::codemod {

/// Whether the unit has such a template for the precompiled headers, which were built without it.
bool hasHookFor(const HeaderChain &Chain, clang::ASTContext &Context, const RecordedPP &Recorded);

} // namespace tensorlift::codemod
