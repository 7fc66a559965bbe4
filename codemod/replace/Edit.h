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

  auto fields() { return std::tie(Begin, End); }
};

} // namespace tensorlift::codemod
