// What has to change together. A fix is verified, accepted, written and exported whole.
#pragma once

#include "replace/Edit.h"
#include "rules/Rule.h"
#include "source/SourceFile.h"

namespace tensorlift::codemod {

/// A place at which a rule applies, or may.
struct Use {
  const SourceFile *File;
  /// Of the old name.
  unsigned Offset, Length;
  const Rule *Matched;

  /// The use that is the token at `Offset`, or one byte if no token starts there.
  static Use ofToken(const SourceFile &File, unsigned Offset, const Rule &R);

  /// Orders uses the same way in every run.
  auto key() const { return std::tie(File->Path, Offset, Matched->Id); }
  std::string place() const { return File->place(Offset); }
};

/// What a fix does to the file of one use.
struct UseEdits : Use {
  std::vector<Edit> Edits = {};
  /// The headers and the helper that the new code needs. Each is added to a file only once.
  Strings Includes = {};
  StringRef Helper = {};
  /// If the use is an `#include`, the headers that take its place.
  std::optional<Strings> NewHeaders = {};

  /// What verification needs to know of the old code. See `Occurrence`.
  Extent Replaced = {};
  std::string Superseded = {};
  bool AffectsOtherCode = false;

  /// Whether the edits drop the byte at `At`, and do not only move it.
  bool removes(unsigned At) const;
};

struct FileOperation {
  enum KindTy { Create, Rename, Delete } Kind;
  /// The file to rename or delete. A renamed file can be edited too.
  const SourceFile *File = nullptr;
  /// The real path to create, or to rename to.
  std::string NewPath = {};
  /// What a created file holds.
  std::string Text = {};

  bool operator==(const FileOperation &) const = default;
};

/// A use that has to be fixed too, or the fix cannot be made.
struct Prerequisite {
  enum KindTy {
    /// It has to change along with the fix's own uses.
    ChangesTogether,
    /// It needs the header that the fix removes.
    NeedsHeader,
    /// It reads the variable that the fix removes.
    ReadsVariable,
  } Kind;
  Use Other;
};

struct Fix {
  /// Sorted, and in any number of files.
  std::vector<UseEdits> Uses;
  std::vector<FileOperation> Operations = {};
  std::vector<Prerequisite> Prerequisites = {};
};

using Fixes = std::vector<const Fix *>;

} // namespace tensorlift::codemod
