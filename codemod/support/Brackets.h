// Matching brackets, in any sequence of tokens.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// 1 if the token is one of `Openers`, -1 if it closes one of them, and otherwise 0.
int depthChange(StringRef Token, StringRef Openers = "([{");

/// The same for the brackets of template arguments, of which `>>` closes two.
int angleDepthChange(StringRef Token);

/// The partner of each bracket, and the bracket around each token. Tokens are known by their index.
///
/// The text may be unbalanced, as when both arms of an `#if` open the same block. As for the
/// preprocessor, parentheses then pair up whatever lies between them.
class Brackets {
public:
  static constexpr int None = -1;
  using Spelling = function_ref<StringRef(int)>;

  Brackets(size_t Count, Spelling Text);

  /// Pairs the brackets in [Begin, End) among themselves, for text such as a directive that the
  /// constructor was told nothing of.
  void pairWithin(int Begin, int End, Spelling Text);

  int partnerOf(int Index) const { return Links[Index].Partner; }
  /// The innermost bracket that is open around the token. A bracket is not around itself.
  int enclosing(int Index) const { return Links[Index].Enclosing; }
  /// The token after this one, or after its partner if it opens a bracket.
  int skipGroup(int Index) const { return std::max(Index, partnerOf(Index)) + 1; }
  /// The `>` or `>>` that closes the `<` at `Index`, if that opens template arguments.
  int closingAngle(int Index, Spelling Text) const;

private:
  struct Link {
    int Partner = None, Enclosing = None;
  };
  std::vector<Link> Links;
};

} // namespace tensorlift::codemod
