// Whether the operands of a site are evaluated, and in which order.
#pragma once

#include "ast/Walker.h"

namespace tensorlift::codemod {

/// One place at which an operand is evaluated.
struct OperandPlace {
  /// Ends with the operand.
  std::vector<Ancestor> Around;
  /// The index of its first token.
  unsigned FirstToken;
};

/// The order of each pair of operands of which one may have an effect. `Places` has a list for
/// each operand that the site spells.
std::vector<Sequence> describeOrder(ArrayRef<OperandFacts> Operands,
                                    ArrayRef<std::vector<OperandPlace>> Places);

/// Whether `Parent` may evaluate its child never, or several times.
bool evaluatesConditionally(const clang::Stmt &Parent, Ancestor Child,
                            const clang::ASTContext &Context);

} // namespace tensorlift::codemod
