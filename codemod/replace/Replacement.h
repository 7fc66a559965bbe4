// The fewest bytes to change for one use of a rule. Works on text alone.
#pragma once

#include "replace/Edit.h"
#include "rules/Rule.h"
#include "source/SourceFile.h"

namespace tensorlift::codemod {

/// The bytes that an atom of a pattern matched.
struct SpelledToken {
  /// Unknown only at the outer edge of a hole that a macro hides.
  std::optional<unsigned> Begin, End;
  Precedence Level = Precedence::Postfix;
  bool HasSideEffects = false;
  /// Whether it holds a macro's parameter, for which a later call may pass any expression.
  bool IsOpen = false;
};

struct SpelledPattern {
  std::vector<SpelledToken> Tokens;
  /// What the parser reads on either side of the expression.
  std::string TokenBefore, TokenAfter;
  /// Whether a later call of its macro may put other tokens there.
  bool InMacroBody = false;
};

/// Whether a macro's parameter stands among the tokens, outside all brackets.
bool exposesParameter(const SourceFile &File, ArrayRef<Token> Tokens);

// An error is the reason, for the user, why there is no safe edit.

/// Renames the identifier at `Offset`, which is written with `TemplateArgs` template arguments.
Expected<std::vector<Edit>> renameEdits(const Rule &R, const SourceFile &File, unsigned Offset,
                                        unsigned TemplateArgs);

Expected<std::vector<Edit>> patternEdits(const Rule &R, const SourceFile &File,
                                         const SpelledPattern &Site);

} // namespace tensorlift::codemod
