// The run's one snapshot of a file. Every offset refers to it, and writing checks that it still
// matches the disk.
#pragma once

#include "source/Outline.h"

namespace tensorlift::codemod {

/// Whose file it is. Only `Given` files are ever edited.
enum class Standing {
  /// Under a path on the command line.
  Given,
  /// Part of the project, but outside those paths.
  Elsewhere,
  /// Part of the project, but excluded by its configuration.
  Excluded,
  /// Written by a generator, which would undo an edit.
  Generated,
  /// Someone else's: third-party code, build output, or anything outside the project.
  Foreign,
};

struct Position {
  unsigned Line, Column;
};

class SourceFile {
public:
  SourceFile(std::string Path, std::string Text, Standing Stands)
      : Path(std::move(Path)), Text(std::move(Text)), Stands(Stands) {}

  /// The real path.
  std::string Path;
  std::string Text;
  Standing Stands;
  /// Why it could not be read; then `Text` is empty.
  std::string Refusal;

  const Outline &outline() const;
  StringRef text(const Token &T) const { return T.text(Text); }
  /// Counts from 1; the column counts bytes, as compilers do.
  Position position(unsigned Offset) const;
  /// The column in Unicode characters, as editors count it.
  unsigned characterColumn(unsigned Offset) const;
  /// "src/op.cpp:12:5"
  std::string place(unsigned Offset) const;

private:
  mutable std::optional<Outline> LazyOutline;
  mutable std::vector<unsigned> LineEnds;
};

/// Orders files the same way in every run.
struct ByPath {
  bool operator()(const SourceFile *A, const SourceFile *B) const { return A->Path < B->Path; }
};

} // namespace tensorlift::codemod
