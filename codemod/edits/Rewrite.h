// From fixes to new text. All edits refer to the original text, and are applied in one pass.
#pragma once

#include "findings/Finding.h"

#include "llvm/ADT/MapVector.h"

namespace tensorlift::codemod {

/// What becomes of one file.
struct Rewrite {
  struct Change {
    /// The original bytes, and the bytes of `Text` that take their place.
    ByteRange Old, New;
    /// Null for a change that belongs to no use, such as formatting.
    const Use *Owner;
  };
  struct NewName {
    unsigned Offset;
    std::string MustReach;
    const Use *Owner;
  };

  /// Where the extent of a use is in `Text`, once for each copy of it that the edits make.
  struct NewExtent {
    std::vector<ByteRange> Wholes;
    std::vector<std::vector<ByteRange>> Operands;
  };

  /// Null for a file that is created.
  const SourceFile *File;
  /// Where the file is afterwards. Empty if it is deleted.
  std::string Path;
  std::string Text = {};
  /// In order, and without overlap.
  std::vector<Change> Changes = {};
  std::vector<NewName> NewNames = {};
  llvm::MapVector<const UseEdits *, NewExtent> NewExtents = {};
  bool ChangesIncludes = false;

  StringRef oldText() const { return File ? StringRef(File->Text) : ""; }
  /// Whether the file keeps its path.
  bool isInPlace() const { return File && File->Path == Path; }
  /// Where the byte at `Offset` of `Text` came from.
  unsigned originalOffset(unsigned Offset) const;
};

/// Objects to the fixes that cannot both be made.
Objections findConflicts(ArrayRef<const Fix *> All);

/// The files as these fixes leave them, by path. The fixes must have no conflict.
std::vector<Rewrite> applyFixes(ArrayRef<const Fix *> All);

/// The same, but each `Text` need hold only what its changes point to. The cost is then that of the
/// edits, and not that of the files.
std::vector<Rewrite> describeChanges(ArrayRef<const Fix *> All);

} // namespace tensorlift::codemod
