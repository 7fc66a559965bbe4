// The fewest bytes to change where a pattern has matched. Works on text alone.
#pragma once

#include "replace/Edit.h"
#include "rules/Rule.h"
#include "source/SourceFile.h"

namespace tensorlift::codemod {

/// The bytes that a token of a pattern matched.
struct SpelledToken {
  /// Unknown only at the outer edge of a metavariable that a macro hides.
  std::optional<unsigned> Begin, End;
  Precedence Level = Precedence::Postfix;
  bool HasSideEffects = false;
  /// Whether it holds a macro's parameter, for which a later call may pass any expression.
  bool IsOpen = false;
};

struct SpelledPattern {
  std::vector<SpelledToken> Tokens;
  /// How tightly the tokens on either side need the expression to hold together.
  Precedence Needs = Precedence::Comma;
  /// Whether a later call of its macro may put other tokens there.
  bool InMacroBody = false;
};

/// How tightly an operand between these two tokens has to hold together.
Precedence precedenceNeeded(StringRef Before, StringRef After);

/// The expression that the pattern matched, with one operand for each metavariable or argument.
Extent patternExtent(const Pattern &P, const SourceFile &File, const SpelledPattern &Site);

/// Whether a macro's parameter stands among the tokens, outside all brackets.
bool exposesParameter(const SourceFile &File, ArrayRef<Token> Tokens);

/// An error is the reason, for the user, why there is no safe edit.
Expected<std::vector<Edit>> patternEdits(const Rule &R, const SourceFile &File,
                                         const SpelledPattern &Site);

} // namespace tensorlift::codemod
