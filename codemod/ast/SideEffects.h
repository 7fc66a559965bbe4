// What evaluating an expression can do, and in which order two expressions are evaluated.
#pragma once

#include "ast/Walker.h"

namespace tensorlift::codemod {

/// Looks into the bodies of the project's functions, and judges a library's by its signature, so
/// that the answer does not depend on whether library bodies were parsed.
Effects effectsOf(const clang::Expr &E, const clang::ASTContext &Context,
                  const RecordedPP &Recorded);

/// Whether the language has the expression at `A` evaluated before that at `B`.
bool isSequencedBefore(Ancestry A, Ancestry B);

/// Whether `Parent` may evaluate its child never, or several times.
bool evaluatesConditionally(const clang::Stmt &Parent, Ancestor Child,
                            const clang::ASTContext &Context);

} // namespace tensorlift::codemod
