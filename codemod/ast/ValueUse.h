// What becomes of the value of an expression.
#pragma once

#include "ast/References.h"

namespace clang {
class Expr;
} // namespace clang

namespace tensorlift::codemod {

/// The expression as written, parentheses included, without what the compiler wraps it in.
const clang::Expr *asWritten(const clang::Expr *E);
const clang::Expr *withoutParens(const clang::Expr *E);

/// What receives the value of an expression, past parentheses, copies and implicit conversions.
struct ValueUse {
  /// Ends with the receiving statement or declaration.
  Ancestry Around;
  /// The value as that receives it.
  const clang::Expr *Value = nullptr;
  std::vector<clang::QualType> ConvertedTo;
};

/// The consumer of the expression that `Around` ends with.
ValueUse useOfValue(Ancestry Around);

/// The ancestry of the call that `Ref` is the callee of. Empty if it is not called.
Ancestry callOf(const Reference &Ref);

/// Whether the expression that `Around` ends with is used as a rule demands.
bool isUsedAs(const Usage &Wanted, Ancestry Around, const RecordedPP &Recorded, NameLookup &Lookup);

} // namespace tensorlift::codemod
