// From a pattern matched in the syntax tree to the bytes that spell it.
#pragma once

#include "ast/Match.h"
#include "replace/Rename.h"
#include "replace/Replacement.h"

namespace tensorlift::codemod {

/// Fails, with the reason for the user, unless the pattern's own tokens stand together in one
/// macro body or in one stretch of plain code.
Expected<SpelledPattern> align(const Pattern &P, const PatternMatch &Match,
                               const RecordedPP &Recorded, const clang::ASTContext &Context);

/// The bytes of the name whose last identifier is at `Loc`.
Expected<SpelledName> alignName(clang::SourceLocation Loc, unsigned TemplateArgs,
                                const RecordedPP &Recorded);

} // namespace tensorlift::codemod
