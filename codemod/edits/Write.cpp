#include "edits/Write.h"

#include "edits/Steps.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <random>
#include <unistd.h>

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;

/// Holds back the signals that would end the process between two files, or with one half staged.
class BlockedSignals {
public:
  BlockedSignals() {
    sigset_t Held;
    sigemptyset(&Held);
    for (int Signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
      sigaddset(&Held, Signal);
    sigprocmask(SIG_BLOCK, &Held, &Previous);
  }
  ~BlockedSignals() { sigprocmask(SIG_SETMASK, &Previous, nullptr); }

private:
  sigset_t Previous{};
};

/// It goes beside a file that is replaced, since that folder is known to be writable.
Journal journalFor(ArrayRef<Rewrite> Rewrites) {
  const Rewrite &First = *llvm::find_if(Rewrites.drop_back(), std::mem_fn(&Rewrite::File));
  Journal J{parentPath(First.File ? First.File->Path : First.Path), std::random_device()()};
  for (const Rewrite &R : Rewrites) {
    J.Steps.push_back({R.File ? R.File->Path : "", R.Path, R.oldText().str(), R.Text});
    for (std::string Folder = parentPath(R.Path); !Folder.empty() && !isTaken(Folder);
         Folder = parentPath(Folder))
      J.NewFolders.push_back(Folder);
  }
  sortUnique(J.NewFolders);
  std::ranges::reverse(J.NewFolders);
  while (!isDirectory(J.Folder))
    J.Folder = parentPath(J.Folder);
  return J;
}

/// Does everything that can fail for lack of space. The check is last, to be as late as it can.
Error prepare(const Journal &J) {
  for (const Step &S : J.Steps)
    if (Error Failed = S.To.empty() ? Error::success() : stage(J, S))
      return Failed;
  if (Error Failed = J.commit())
    return Failed;
  return checkUnchanged(J);
}

std::string obstacleTo(const FileOperation &Operation) {
  if (!Operation.NewPath.empty() && isTaken(Operation.NewPath))
    return displayPath(Operation.NewPath) + " exists already";
  std::string Obstacle = Operation.File ? obstacleToWriting(*Operation.File) : "";
  return Obstacle.empty() ? "" : displayPath(Operation.File->Path) + ": " + Obstacle;
}

} // namespace

std::string obstacleToWriting(const SourceFile &File) {
  fs::file_status Status, Folder;
  std::string Directory = parentPath(File.Path);
  if (std::error_code Failed = fs::status(File.Path, Status))
    return "the file cannot be written: " + Failed.message();
  // The mode bits count even for root, who could overrule them.
  if ((Status.permissions() & fs::all_write) == fs::no_perms || !fs::can_write(File.Path))
    return "the file is read-only";
  if (fs::status(Directory, Folder) || (Folder.permissions() & fs::all_write) == fs::no_perms ||
      !fs::can_write(Directory))
    return "the file's folder is read-only";
  if (Status.getLinkCount() > 1)
    return "the file has other hard links, which replacing it would cut; apply --diff by hand";
  if (geteuid() != 0 && geteuid() != Status.getUser())
    return "the file belongs to another user, and replacing it would change its owner";
  return "";
}

Objections findUnwritable(ArrayRef<const Fix *> All) {
  Objections Raised;
  std::map<const SourceFile *, std::string> Obstacles;
  for (const Fix *Whole : All) {
    for (const Use &At : Whole->Uses) {
      auto [It, IsNew] = Obstacles.try_emplace(At.File);
      if (IsNew)
        It->second = obstacleToWriting(*At.File);
      if (!It->second.empty())
        Raised.push_back({At, {Reason::Unwritable, It->second}});
    }
    for (const FileOperation &Operation : Whole->Operations)
      if (std::string Obstacle = obstacleTo(Operation); !Obstacle.empty())
        Raised.push_back({Whole->Uses.front(), {Reason::Unwritable, std::move(Obstacle)}});
  }
  return Raised;
}

Error writeFiles(ArrayRef<Rewrite> Rewrites) {
  if (Rewrites.empty())
    return Error::success();
  auto Unchanged = [](const std::string &Cause) {
    return failure(Cause + "; no file was changed");
  };
  Journal J = journalFor(Rewrites);
  FolderLock Lock(J.Folder);
  BlockedSignals Blocked;
  if (std::string Earlier = Journal::findIn(J.Folder); !Earlier.empty())
    return Unchanged(displayPath(Earlier) +
                     " records an interrupted fix, which has to be repeated");
  if (Error Failed = J.writeList())
    return Unchanged(toString(std::move(Failed)));
  Error Failed = prepare(J);
  if (!Failed)
    Failed = finish(J);
  if (!Failed) {
    J.cleanUp();
    return Error::success();
  }
  std::string Cause = toString(std::move(Failed));
  if (isTaken(joinPath(J.Folder, JournalName)) && llvm::errorToBool(undo(J).takeError()))
    return failure(Cause + "; the fix is half done, and the next one will finish or undo it");
  J.cleanUp();
  return Unchanged(Cause);
}

} // namespace tensorlift::codemod
