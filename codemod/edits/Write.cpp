#include "edits/Write.h"

#include "support/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <unistd.h>

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;

/// Holds back the signals that would end the process between two files, or with one half staged.
class SignalShield {
public:
  SignalShield() : FileSizeHandler(std::signal(SIGXFSZ, SIG_IGN)) {
    sigset_t Held;
    sigemptyset(&Held);
    for (int Signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
      sigaddset(&Held, Signal);
    sigprocmask(SIG_BLOCK, &Held, &Previous);
  }
  ~SignalShield() {
    std::signal(SIGXFSZ, FileSizeHandler);
    sigprocmask(SIG_SETMASK, &Previous, nullptr);
  }

private:
  void (*FileSizeHandler)(int);
  sigset_t Previous{};
};

/// Writes the new text beside its place, with the mode and owner that the file had.
std::error_code stage(const Rewrite &R, std::string &Staged) {
  fs::file_status Status;
  if (std::error_code Failed = R.File ? fs::status(R.File->Path, Status) : std::error_code())
    return Failed;
  if (std::error_code Failed = fs::create_directories(parentPath(R.Path)))
    return Failed;
  // `createUniqueFile` would also take a `%` in the folder's name for a placeholder.
  std::string Path = R.Path + ".tensorlift-" + std::to_string(getpid());
  int Descriptor = -1;
  if (std::error_code Failed = fs::openFileForWrite(Path, Descriptor, fs::CD_CreateNew, fs::OF_None,
                                                    R.File ? fs::owner_read | fs::owner_write
                                                           : fs::all_read | fs::all_write))
    return Failed;
  Staged = Path;

  llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  Out << R.Text;
  std::error_code Failed;
  if (R.File)
    Failed = fs::changeFileOwnership(Descriptor, Status.getUser(), Status.getGroup());
  if (R.File && !Failed)
    Failed = fs::setPermissions(Descriptor, Status.permissions());
  if (!Failed && fsync(Descriptor) != 0)
    Failed = llvm::errnoAsErrorCode();
  Out.close();
  if (Out.has_error())
    Failed = Out.error();
  Out.clear_error();
  return Failed;
}

/// A link that leads nowhere counts too.
bool isTaken(StringRef Path) {
  fs::file_status Status;
  return !fs::status(Path, Status, /*Follow=*/false);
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
  SignalShield Shield;
  Strings Staged(Rewrites.size()), Written;
  llvm::scope_exit CleanUp([&] {
    for (const std::string &Path : llvm::drop_begin(Staged, Written.size()))
      std::ignore = fs::remove(Path);
  });
  auto NameOf = [](const Rewrite &R) { return displayPath(R.File ? R.File->Path : R.Path); };
  auto Fail = [&](const Rewrite &R, const Twine &Cause) {
    return failure(NameOf(R) + ": " + Cause + "; " +
                   (Written.empty() ? "no file was changed"
                                    : "only these were changed: " + llvm::join(Written, ", ")));
  };

  for (auto [R, Path] : llvm::zip_equal(Rewrites, Staged))
    if (std::error_code Failed = R.Path.empty() ? std::error_code() : stage(R, Path))
      return Fail(R, "cannot write: " + Failed.message());
  for (const Rewrite &R : Rewrites) {
    if (R.File && readFileOrEmpty(R.File->Path) != R.File->Text)
      return Fail(R, "the file changed while it was being analysed");
    if (!R.isInPlace() && isTaken(R.Path))
      return Fail(R, displayPath(R.Path) + " exists already");
  }
  for (auto [R, Path] : llvm::zip_equal(Rewrites, Staged)) {
    std::error_code Failed = R.Path.empty() ? std::error_code() : fs::rename(Path, R.Path);
    if (!Failed && R.File && !R.isInPlace())
      Failed = fs::remove(R.File->Path);
    if (Failed)
      return Fail(R, "cannot write: " + Failed.message());
    Written.push_back(NameOf(R));
  }
  return Error::success();
}

} // namespace tensorlift::codemod
