// The run's one snapshot of a file. Every offset refers to it, and writing checks that it still
// matches the disk.
#pragma once

#include "source/Outline.h"
#include "support/Brackets.h"

#include <map>
#include <memory>

namespace tensorlift::codemod {

/// Whose file it is. Only `Given` files are ever edited.
enum class Ownership {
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
  SourceFile(std::string Path, std::string Text, Ownership Owner)
      : Path(std::move(Path)), Text(std::move(Text)), Owner(Owner) {}

  /// The real path.
  std::string Path;
  std::string Text;
  Ownership Owner;
  /// Why it could not be read; then `Text` is empty.
  std::string Refusal;

  const Outline &outline() const;
  StringRef text(const Token &T) const { return T.text(Text); }

  // Brackets pair up within each directive, and within the code around the directives. These take
  // tokens of `outline`, and give null where there is no such bracket.
  const Token *partnerOf(const Token &Bracket) const;
  const Token *enclosingBracket(const Token &T) const;
  /// The `>` or `>>` that ends the template arguments which start at `Open`.
  const Token *closingAngle(const Token &Open) const;
  /// The token after this one, or after its partner if it opens a bracket.
  const Token *skipGroup(const Token &T) const;

  /// Counts from 1; the column counts bytes, as compilers do.
  Position position(unsigned Offset) const;
  /// The column in Unicode characters, as editors count it.
  unsigned characterColumn(unsigned Offset) const;
  /// "src/op.cpp:12:5"
  std::string place(unsigned Offset) const;
  /// The line that holds `Offset`, without its line end. It takes no longer for a long line.
  StringRef lineAt(unsigned Offset) const;

  /// The file's one `T`, in which a later stage keeps what it has worked out from the text.
  template <typename T>
  T &memo() const {
    static char Key;
    std::shared_ptr<void> &Kept = Memos[&Key];
    if (!Kept)
      Kept = std::make_shared<T>();
    return *static_cast<T *>(Kept.get());
  }

private:
  struct Lines {
    std::vector<unsigned> Begins;
    /// The offsets of the bytes that go on with a UTF-8 character.
    std::vector<unsigned> Continuations;
  };

  const Lines &lines() const;
  const Brackets &brackets() const;
  int indexOf(const Token &T) const;
  const Token *tokenAt(int Index) const;

  mutable std::optional<Outline> LazyOutline;
  mutable std::optional<Brackets> LazyBrackets;
  mutable std::optional<Lines> LazyLines;
  mutable std::map<const void *, std::shared_ptr<void>> Memos;
};

/// Orders files the same way in every run.
struct ByPath {
  bool operator()(const SourceFile *A, const SourceFile *B) const { return A->Path < B->Path; }
};

} // namespace tensorlift::codemod
