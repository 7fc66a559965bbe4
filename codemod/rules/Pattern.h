// Expression patterns such as `$t.kind().is_fast()`, and how one turns into another.
#pragma once

#include "support/LLVM.h"

#include <map>

namespace tensorlift::codemod {

/// A token of a pattern. A qualified name counts as one, since a source may qualify it differently.
/// A metavariable is `$x`, which the manual and the messages call a hole.
struct PatternToken {
  enum KindTy { Metavariable, Name, Member, Literal, Keyword, Punctuation } Kind;
  /// Without the `$` of a metavariable.
  std::string Text;
  bool SpaceBefore = false;

  /// Whether it is a metavariable such as `$rest...`, for one or more arguments.
  bool isVariadic() const { return Kind == Metavariable && Text.ends_with("..."); }
  bool isNamed() const { return Kind == Name || Kind == Member; }
  bool sameAs(const PatternToken &Other) const { return Kind == Other.Kind && Text == Other.Text; }
};

std::vector<PatternToken> tokenizePattern(const std::string &Text);

/// A node of the expression that a rule matches.
struct PatternNode {
  enum KindTy { Metavariable, Name, Literal, Member, Call, Operator } Kind;
  /// The index of the token that is its metavariable, name, literal or operator.
  unsigned At = 0;
  /// The object of a member; the callee and arguments of a call, which are the type and the
  /// arguments of a temporary; the operands of an operator.
  std::vector<PatternNode> Operands = {};
  /// The tokens between `<` and `>` after a name, one for each argument.
  std::vector<unsigned> TemplateArgs = {};
};

Expected<PatternNode> parsePattern(ArrayRef<PatternToken> Tokens);

/// The code that a rule looks for.
struct Pattern {
  std::string Text;
  std::vector<PatternToken> Tokens;
  PatternNode Root;
  /// The types of metavariables, by name.
  std::map<std::string, std::string> Where = {};
  /// The tokens that are old names: the rule removes them, or gives them another meaning.
  std::vector<unsigned> OldNames = {};
  /// The token at which a use is reported: the first old name, or else the first name.
  unsigned Anchor = 0;

  /// The declaration that `Code[I]` stands for, in this pattern or in its replacement. A name
  /// stands for itself, and a member of a typed metavariable for the member of that type. Otherwise
  /// empty.
  std::string declarationOf(ArrayRef<PatternToken> Code, size_t I) const;
  /// How many arguments the anchor is called with, unless that is open or it is not called.
  std::optional<unsigned> argumentsOfAnchor() const;
};

/// For each token of `From`, the token of `To` that it survives as. Keeps as many as possible, and
/// metavariables before all else, so that an edit touches little and moves nothing that it need
/// not.
std::vector<std::optional<unsigned>> survivors(ArrayRef<PatternToken> From,
                                               ArrayRef<PatternToken> To);

/// How tightly an expression holds together next to an operator.
enum class Precedence { Comma, Binary, Unary, Postfix };
Precedence precedenceOf(ArrayRef<PatternToken> Tokens);

/// "numel" for "acme::Tensor::numel".
StringRef lastComponent(StringRef QualifiedName);
/// "acme::Tensor" for "acme::Tensor::numel".
StringRef scopeOf(StringRef QualifiedName);
/// A leading `::` makes no difference.
inline bool isSameName(StringRef A, StringRef B) { return A.ltrim(':') == B.ltrim(':'); }

} // namespace tensorlift::codemod
