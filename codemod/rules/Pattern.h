// Expression patterns such as `$t.kind().is_fast()`, and how one turns into another.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// A token of a pattern. A qualified name is one atom, since a source may qualify it differently.
struct Atom {
  enum Kind { Hole, Name, Member, Literal, Keyword, Punctuation } Is;
  /// Without the `$` of a hole.
  std::string Text;
  bool SpaceBefore = false;

  /// Whether it is a hole such as `$rest...`, for one or more arguments.
  bool isVariadic() const { return Is == Hole && Text.ends_with("..."); }
  bool isNamed() const { return Is == Name || Is == Member; }
  bool sameAs(const Atom &Other) const { return Is == Other.Is && Text == Other.Text; }
};

std::vector<Atom> splitIntoAtoms(const std::string &Text);

/// A node of the expression that a rule matches.
struct PatternNode {
  enum Kind { Hole, Name, Literal, Member, Call, Operator } Is;
  /// The atom that is its hole, name, literal or operator.
  unsigned At = 0;
  /// The object of a member; the callee and arguments of a call; the operands of an operator.
  std::vector<PatternNode> Operands = {};
  /// The atoms between `<` and `>` after a name, one for each argument.
  std::vector<unsigned> TemplateArgs = {};
};

Expected<PatternNode> parsePattern(ArrayRef<Atom> Atoms);

/// For each atom of `From`, the atom of `To` that it survives as. Keeps as many as possible, and
/// holes before all else, so that an edit touches little and moves nothing that it need not.
std::vector<std::optional<unsigned>> survivors(ArrayRef<Atom> From, ArrayRef<Atom> To);

/// How tightly an expression holds together next to an operator.
enum class Binding { Binary, Unary, Postfix };
Binding bindingOf(ArrayRef<Atom> Atoms);

/// "numel" for "acme::Tensor::numel".
StringRef lastComponent(StringRef QualifiedName);
/// "acme::Tensor" for "acme::Tensor::numel".
StringRef scopeOf(StringRef QualifiedName);

} // namespace tensorlift::codemod
