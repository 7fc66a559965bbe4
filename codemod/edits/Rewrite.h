// Stage 4: findings -> edits, all decided on the original text and applied in one pass.
#pragma once

#include "findings/Finding.h"

namespace tensorlift::codemod {

/// The new text of one file.
struct Rewrite {
  struct Change {
    /// The original bytes, and the bytes of `Text` that take their place.
    ByteRange Old, New;
    const Finding *Owner;
  };
  struct NewName {
    unsigned Offset;
    std::string MustReach;
    const Finding *Owner;
  };

  const SourceFile *File;
  std::string Text;
  /// In order, and without overlap.
  std::vector<Change> Changes;
  std::vector<NewName> NewNames;
  bool ChangesIncludes = false;

  /// Where the byte at `Offset` of `Text` came from.
  unsigned originalOffset(unsigned Offset) const;
};

/// Makes manual the findings whose edits cannot both be made. `Findings` must be sorted.
void dropConflicts(std::vector<Finding> &Findings);

/// The files as the edits of these findings leave them. `Findings` must be sorted and fixable.
std::vector<Rewrite> applyEdits(ArrayRef<const Finding *> Findings);

std::vector<const Finding *> fixableAmong(ArrayRef<Finding> Findings);

} // namespace tensorlift::codemod
