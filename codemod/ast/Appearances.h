// Finds the parser's tokens that some bytes have become. A macro can repeat them, or drop them.
#pragma once

#include "ast/Sites.h"

namespace tensorlift::codemod {

/// In place of the index of an operand.
constexpr int WholeSite = -1;

/// One place where the parser read the whole of a query's text, or one of its operands.
struct Appearance {
  TokenRun Tokens;
  unsigned Query;
  int Operand;
  /// The index of the appearance of the whole that it is, or is part of.
  unsigned Whole = -1U;
};

/// Sorted by their first tokens, each whole before its operands.
std::vector<Appearance> findAppearances(ArrayRef<SiteQuery> Queries, const RecordedPP &Recorded);

} // namespace tensorlift::codemod
