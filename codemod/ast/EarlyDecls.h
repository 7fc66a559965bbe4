// The declarations that a unit makes before it includes a header which the parse has already loaded
// precompiled.
#pragma once

#include "ast/IncludedFiles.h"

namespace clang {
class Decl;
} // namespace clang

namespace tensorlift::codemod {

/// Whether the top-level declaration that begins at `Begin` would mean the same with only the files
/// that are included before it, and could affect later ones only by the names that `Declares` gets.
bool standsWithoutLaterIncludes(clang::Decl &D, clang::SourceLocation Begin,
                                const IncludedFiles &Included,
                                function_ref<void(StringRef)> Declares);

} // namespace tensorlift::codemod
