// What evaluating an expression can do.
#pragma once

#include "ast/Walker.h"

namespace tensorlift::codemod {

/// Looks into the bodies of the project's functions, and judges a library's by its signature, so
/// that the answer does not depend on whether library bodies were parsed.
Effects effectsOf(const clang::Expr &E, const clang::ASTContext &Context,
                  const RecordedPP &Recorded);

} // namespace tensorlift::codemod
