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

/// The type of the expression, or what it points to if it is a pointer.
clang::QualType objectType(const clang::Expr &E);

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

/// A call or a construction that takes a value as an argument.
struct Argument {
  const clang::Expr *Call;
  /// Null if it is not known.
  const clang::FunctionDecl *Callee;
  /// Null for the object of an operator, and for an argument that `...` takes.
  const clang::ParmVarDecl *Parameter;
  /// All that are passed, with the object of a method first.
  std::vector<const clang::Expr *> All;
  /// Whether the value is the object of an operator that is a member.
  bool IsObject;
};

std::optional<Argument> asArgument(const ValueUse &Use);

/// The variable, or member of `this`, that the expression is or leads into. Null if that is not
/// known.
const clang::ValueDecl *rootOf(const clang::Expr &E);

/// Whether nothing reads the value.
bool isDiscarded(const ValueUse &Use);

/// Whether it is the condition of an `if`, a loop, or `?:`.
bool isCondition(const ValueUse &Use);

/// How tightly the expression holds together next to an operator.
Precedence precedenceOf(const clang::Expr *E);

/// The ancestry of the call that `Ref` is the callee of. Empty if it is not called.
Ancestry callOf(const Reference &Ref);

} // namespace tensorlift::codemod
