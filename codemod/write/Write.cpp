#include "write/Write.h"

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

/// Writes the new text beside the file, with the file's mode and owner.
std::error_code stage(const Rewrite &R, Strings &Staged) {
  fs::file_status Status;
  int Descriptor = -1;
  llvm::SmallString<256> Path;
  if (std::error_code Failed = fs::status(R.File->Path, Status))
    return Failed;
  // `createUniqueFile` would also take a `%` in the folder's name for a placeholder.
  Path = R.File->Path + ".tensorlift-" + std::to_string(getpid());
  if (std::error_code Failed = fs::openFileForWrite(Path, Descriptor, fs::CD_CreateNew, fs::OF_None,
                                                    fs::owner_read | fs::owner_write))
    return Failed;
  Staged.emplace_back(Path);

  llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  Out << R.Text;
  std::error_code Failed = fs::changeFileOwnership(Descriptor, Status.getUser(), Status.getGroup());
  if (!Failed)
    Failed = fs::setPermissions(Descriptor, Status.permissions());
  if (!Failed && fsync(Descriptor) != 0)
    Failed = llvm::errnoAsErrorCode();
  Out.close();
  if (Out.has_error())
    Failed = Out.error();
  Out.clear_error();
  return Failed;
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

Error writeFiles(ArrayRef<Rewrite> Rewrites) {
  SignalShield Shield;
  Strings Staged, Written;
  llvm::scope_exit CleanUp([&] {
    for (const std::string &Path : llvm::drop_begin(Staged, Written.size()))
      std::ignore = fs::remove(Path);
  });
  auto Fail = [&](const Rewrite &R, const Twine &Cause) {
    return failure(displayPath(R.File->Path) + ": " + Cause + "; " +
                   (Written.empty() ? "no file was changed"
                                    : "only these were changed: " + llvm::join(Written, ", ")));
  };

  for (const Rewrite &R : Rewrites)
    if (std::error_code Failed = stage(R, Staged))
      return Fail(R, "cannot write: " + Failed.message());
  for (const Rewrite &R : Rewrites)
    if (readFileOrEmpty(R.File->Path) != R.File->Text)
      return Fail(R, "the file changed while it was being analysed");
  for (auto [R, Path] : llvm::zip_equal(Rewrites, Staged)) {
    if (std::error_code Failed = fs::rename(Path, R.File->Path))
      return Fail(R, "cannot write: " + Failed.message());
    Written.push_back(displayPath(R.File->Path));
  }
  return Error::success();
}

} // namespace tensorlift::codemod
