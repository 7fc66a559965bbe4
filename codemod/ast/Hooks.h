// The project's code that a library's own function bodies could use: an override, a specialisation,
// or a template that they instantiate, as when they call a function by argument-dependent lookup.
#pragma once

#include "ast/RecordedPP.h"
#include "frontend/PrecompiledHeader.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace tensorlift::codemod {

/// Whether library bodies could give an old name in the file another meaning, or call what declares
/// one.
bool needsLibraryBodies(const FileEvidence &File);

/// Whether the unit has code that the precompiled headers, which were built without it, might have
/// used. Comes after the occurrences are recorded.
bool hasHookFor(const HeaderChain &Chain, clang::ASTContext &Context, const RecordedPP &Recorded);

} // namespace tensorlift::codemod
