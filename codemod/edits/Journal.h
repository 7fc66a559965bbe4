// What a fix is about to do to the files, kept beside them until it is done, so that the next run
// can finish or undo it.
//
// A fix goes through these states, and a kill leaves it in one of them:
//   1. `ListName` names its temporary files, which are being written. No source has changed.
//   2. `JournalName` is there too, with the old and the new text. The sources are changing.
//   3. Only `ListName` is left. The sources are all new, or all old again.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

constexpr llvm::StringLiteral ListName = ".tensorlift-temporaries";
constexpr llvm::StringLiteral JournalName = ".tensorlift-journal";

/// What becomes of one file.
struct Step {
  /// Real paths. `From` is empty for a file that is created, and `To` for one that is deleted.
  std::string From, To;
  std::string OldText, NewText;

  const std::string &name() const { return From.empty() ? To : From; }
  auto fields() { return std::tie(From, To, OldText, NewText); }
};

struct Journal {
  /// Where its two files are.
  std::string Folder;
  /// Part of the name of each temporary file.
  unsigned Id = 0;
  std::vector<Step> Steps = {};
  /// The folders that the fix creates, the innermost first.
  Strings NewFolders = {};

  /// Holds the new text until that is renamed into place, so it also tells whether it has been.
  std::string stagedPath(const Step &S) const;
  /// Holds a deleted file until the fix is complete, or a text that a later run is writing.
  std::string sparePath(const Step &S) const;

  /// Every file and folder that the fix touches.
  Strings paths() const;

  /// Writes `ListName`, and `JournalName`, which appears whole.
  Error writeList() const;
  Error commit() const;
  /// Removes `JournalName` once the changes to the sources are on the disk.
  Error close() const;
  /// Removes the temporary files, the new folders that are empty, and then `ListName`.
  void cleanUp() const;

  /// The path of `JournalName` in the folder, or else of `ListName`. Empty if it has neither.
  static std::string findIn(StringRef Folder);

  /// Reads either file. Anyone may have put it there, so the caller has to check `paths`. A list
  /// that was cut short gives no steps.
  static Expected<Journal> read(StringRef Path);

  auto fields() { return std::tie(Id, Steps, NewFolders); }
};

/// While this lives, no other run reads or writes a journal in the folder.
class FolderLock {
public:
  explicit FolderLock(const std::string &Folder);
  FolderLock(const FolderLock &) = delete;
  ~FolderLock();

private:
  int Descriptor;
};

} // namespace tensorlift::codemod
