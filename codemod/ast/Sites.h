// Finds the code that some bytes spell in the syntax tree, wherever macros have put it.
#pragma once

#include "ast/Walker.h"

namespace tensorlift::codemod {

/// The first and last of some consecutive tokens, by their indices in a `RecordedPP`.
struct TokenRun {
  unsigned First, Last;

  bool contains(TokenRun Other) const { return First <= Other.First && Other.Last <= Last; }
  auto operator<=>(const TokenRun &) const = default;
};

/// Nothing for a node that is not spelled in the project.
std::optional<TokenRun> tokensOf(clang::SourceRange Range, const RecordedPP &Recorded);

/// Adds what the code of each query means, in each expansion and instantiation, to the recorded
/// files. Returns the tokens of them all, sorted.
std::vector<TokenRun> recordSites(ArrayRef<SiteQuery> Queries, clang::ASTContext &Context,
                                  RecordedPP &Recorded);

} // namespace tensorlift::codemod
