// Compares two versions of a text, line by line.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// The lines of `Text`, each with its line end.
std::vector<StringRef> splitLines(StringRef Text);

constexpr size_t NoLine = -1;

/// For each line of `From`, the index of the same line in `To`, or `NoLine`. The indices ascend.
/// This is a patience diff: it takes about linear time, and need not find the most lines.
std::vector<size_t> matchLines(ArrayRef<StringRef> From, ArrayRef<StringRef> To);

struct Merged {
  std::string Text;
  /// Whether a change was left out.
  bool HasConflict = false;
};

/// Makes in `Edited`, which comes from `Base`, the changes that turn `Base` into `Wanted`. Where
/// both have changed a line, it stays as it is in `Edited`.
Merged merge(StringRef Base, StringRef Wanted, StringRef Edited);

} // namespace tensorlift::codemod
