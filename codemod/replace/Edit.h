// A change to the text of one file.
#pragma once

#include "support/LLVM.h"

#include <tuple>

namespace tensorlift::codemod {

/// Part of an edit's new text: literal text, or a copy of the original with its own edits applied.
struct Piece {
  std::string Text = {};
  /// If `Text` is a name, the declaration or macro that it has to reach: "acme::Tensor::numel".
  std::string MustReach = {};
  unsigned CopyOffset = 0, CopyLength = 0;

  auto fields() { return std::tie(Text, MustReach, CopyOffset, CopyLength); }
  auto operator<=>(const Piece &) const = default;
};

/// Replaces bytes of the original text.
struct Edit {
  unsigned Offset = 0, Length = 0;
  std::vector<Piece> Pieces = {};

  unsigned end() const { return Offset + Length; }
  auto fields() { return std::tie(Offset, Length, Pieces); }
  auto operator<=>(const Edit &) const = default;
};

struct ByteRange {
  unsigned Begin = 0, End = 0;

  bool contains(unsigned Offset) const { return Begin <= Offset && Offset < End; }
  auto fields() { return std::tie(Begin, End); }
  auto operator<=>(const ByteRange &) const = default;
};

/// The code that an edit replaces, by which verification finds it and its replacement in a syntax
/// tree. Empty for an edit that replaces no expression or statement.
struct Extent {
  enum KindTy {
    /// `Whole` is all of an expression or of a macro's call.
    Complete,
    /// It lacks an edge that a macro hides, and stands for the smallest expression around it.
    Partial,
    /// It is a name, and stands for the name's call if there is one, with that call's arguments.
    Name,
  } Kind = Complete;
  ByteRange Whole = {};
  /// The arguments, each of which the replacement may keep, move, repeat or drop.
  std::vector<ByteRange> Operands = {};

  bool empty() const { return Whole.Begin == Whole.End; }
  auto fields() { return std::tie(Kind, Whole, Operands); }
  auto operator<=>(const Extent &) const = default;
};

} // namespace tensorlift::codemod
