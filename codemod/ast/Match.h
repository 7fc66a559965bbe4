// Whether a reference is a use of a rule.
#pragma once

#include "ast/References.h"

namespace clang {
class Expr;
} // namespace clang

namespace tensorlift::codemod {

/// What a token of a pattern stands for in the code. Punctuation stands for nothing.
struct BoundToken {
  clang::SourceRange Range;
  /// The expression in a metavariable, or the whole of a literal.
  const clang::Expr *Value = nullptr;
};

struct PatternMatch {
  std::vector<BoundToken> Tokens;
  /// The index of the pattern's token that the reference is.
  unsigned Position = 0;
};

/// Whether a rule about a name applies to one of the reference's targets.
bool matchesName(const Rule &R, const Reference &Ref, const clang::NamedDecl *Target,
                 const RecordedPP &Recorded, NameLookup &Lookup);

/// Matches a rule's pattern against the expressions around a reference that it rewrites.
std::optional<PatternMatch> matchPattern(const Rule &R, const Reference &Ref,
                                         const RecordedPP &Recorded, NameLookup &Lookup);

/// How tightly the expression holds together if a rule replaces the whole of it.
Precedence precedenceOnceRewritten(const clang::Expr *E, const RuleSet &Rules,
                                   const RecordedPP &Recorded, NameLookup &Lookup);

} // namespace tensorlift::codemod
