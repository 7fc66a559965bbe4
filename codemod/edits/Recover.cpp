#include "edits/Recover.h"

#include "edits/Steps.h"
#include "support/Files.h"
#include "support/Text.h"

namespace tensorlift::codemod {
namespace {

/// The project's folders that may hold a journal. A named file may be in one that was not listed.
Strings foldersToSearch(const Project &P) {
  Strings Folders;
  llvm::append_range(Folders, llvm::map_range(P.files(), parentPath));
  for (StringRef Name : {ListName, JournalName})
    for (StringRef Path : P.filesNamed(Name))
      if (P.ownershipOf(Path) != Ownership::Foreign)
        Folders.push_back(parentPath(Path));
  sortUnique(Folders);
  return Folders;
}

/// A link could lead anywhere, and git runs what its own folder holds.
bool isSafe(const std::string &Path) {
  return !StringRef(Path).contains('\0') && realPath(Path) == Path &&
         !StringRef(Path + "/").contains_insensitive("/.git/");
}

/// Says which of the two it did.
Expected<std::string> finishOrUndo(const Journal &J) {
  if (!llvm::errorToBool(checkUnchanged(J))) {
    // The staged files are not trusted, and the sources may have been given another mode.
    for (const Step &S : J.Steps)
      if (Error Failed = isStaged(J, S) ? stage(J, S) : Error::success())
        return Failed;
    if (Error Failed = finish(J))
      return Failed;
    return "finished an interrupted fix of " + counted(J.Steps.size(), "file");
  }
  Expected<Strings> Conflicts = undo(J);
  if (!Conflicts)
    return Conflicts.takeError();
  std::string Note = "undid an interrupted fix, since its files have changed; your edits are kept";
  for (const std::string &Path : *Conflicts)
    Note += "; look at " + displayPath(Path) + ", in which they keep a part of that fix too";
  return Note;
}

Expected<std::string> recover(const std::string &Record, const Project &P, StringRef Baseline,
                              bool MayWrite) {
  std::string Name = displayPath(Record);
  bool IsHalfDone = Record.ends_with(JournalName);
  if (!MayWrite && !IsHalfDone)
    return "an interrupted fix left the temporary files that " + Name +
           " lists; this run writes nothing, and 'tensorlift fix' removes them";
  Expected<Journal> J = Journal::read(Record);
  if (!J)
    return failure(Name + " should record an interrupted fix, but " + toString(J.takeError()) +
                   "; nothing was written. Check the sources, and delete it");

  Strings Paths = J->paths(), Outside;
  for (const std::string &Path : Paths) {
    // Removing temporary files edits nothing, so it need not keep to the given paths.
    Ownership Owner = P.ownershipOf(Path);
    bool IsOurs = IsHalfDone ? Owner == Ownership::Given : Owner != Ownership::Foreign;
    if (Path != Baseline && !(IsOurs && isSafe(Path)))
      Outside.push_back(Path);
  }
  if (!Outside.empty()) {
    std::string Message = Name + " records an interrupted fix that covers " +
                          displayPath(Outside.front()) +
                          ", which this run may not edit; repeat 'tensorlift fix' with the paths "
                          "and the baseline that it had";
    if (IsHalfDone && Outside.size() != Paths.size())
      return failure(Message + ". Nothing was written");
    return Message;
  }
  if (!MayWrite)
    return failure(Name + " records an interrupted fix, so the sources may be half changed; this "
                          "run writes nothing, and 'tensorlift fix' finishes or undoes it");

  Expected<std::string> Note =
      IsHalfDone ? finishOrUndo(*J) : "removed the temporary files of an interrupted fix";
  if (!Note)
    return failure("the interrupted fix in " + Name +
                   " is still half done: " + toString(Note.takeError()));
  J->cleanUp();
  return Note;
}

} // namespace

Expected<Strings> recoverInterruptedFixes(const Project &P, StringRef Baseline, bool MayWrite) {
  Strings Notes;
  for (const std::string &Folder : foldersToSearch(P)) {
    if (Journal::findIn(Folder).empty())
      continue;
    // The fix may still be running, and then removes its journal itself.
    FolderLock Lock(Folder);
    if (std::string Record = Journal::findIn(Folder); !Record.empty())
      if (Error Failed = recover(Record, P, Baseline, MayWrite).moveInto(Notes.emplace_back()))
        return Failed;
  }
  return Notes;
}

} // namespace tensorlift::codemod
