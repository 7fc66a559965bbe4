#include "support/NewFile.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"

#include <csignal>
#include <fcntl.h>
#include <linux/limits.h>
#include <map>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace tensorlift::codemod {
namespace {

// Like the calls that they make, these functions return false and set `errno` on failure.

/// An ACL is the attribute `system.posix_acl_access`. The order puts it after `user.*`, which it
/// may take away the right to write.
using Attributes = std::map<std::string, std::string, std::greater<>>;

bool readAttributes(const std::string &Path, Attributes &Out) {
  std::string Names(XATTR_LIST_MAX, '\0'), Value(XATTR_SIZE_MAX, '\0');
  ssize_t Size = listxattr(Path.c_str(), Names.data(), Names.size());
  if (Size < 0)
    return errno == ENOTSUP;
  Names.resize(Size);
  for (StringRef Name : llvm::split(Names, '\0')) {
    // The kernel derives these two from the content.
    if (Name.empty() || Name == "security.ima" || Name == "security.evm")
      continue;
    Size = getxattr(Path.c_str(), Name.str().c_str(), Value.data(), Value.size());
    if (Size < 0)
      return false;
    Out[Name.str()] = Value.substr(0, Size);
  }
  return true;
}

bool copyAttributes(const std::string &From, const std::string &Path, int Descriptor) {
  Attributes Wanted, Inherited;
  if (!readAttributes(From, Wanted) || !readAttributes(Path, Inherited))
    return false;
  // The folder's default ACL would let in people whom the old file kept out.
  for (const std::string &Name : llvm::make_first_range(Inherited))
    if (Name.starts_with("system.") && !Wanted.contains(Name) &&
        fremovexattr(Descriptor, Name.c_str()) != 0)
      return false;
  return llvm::all_of(Wanted, [&](const auto &Attribute) {
    const auto &[Name, Value] = Attribute;
    return (Inherited.contains(Name) && Inherited.at(Name) == Value) ||
           fsetxattr(Descriptor, Name.c_str(), Value.data(), Value.size(), 0) == 0;
  });
}

bool copyMetadata(const std::string &From, const std::string &Path, int Descriptor) {
  struct stat Old{};
  if (stat(From.c_str(), &Old) != 0)
    return false;
  // Only root can give a file away. A caller that must keep the owner checks for that first.
  bool CanKeepOwner = geteuid() == 0 || geteuid() == Old.st_uid;
  return (fchown(Descriptor, CanKeepOwner ? Old.st_uid : -1, Old.st_gid) == 0 || !CanKeepOwner) &&
         copyAttributes(From, Path, Descriptor) && fchmod(Descriptor, Old.st_mode & ALLPERMS) == 0;
}

} // namespace

std::error_code writeNewFile(const std::string &Path, StringRef Bytes, NewFile How) {
  // A limit on the size of files is then an error like a full disk, and does not end the process.
  llvm::scope_exit Restore(
      [Previous = std::signal(SIGXFSZ, SIG_IGN)] { std::signal(SIGXFSZ, Previous); });
  int Descriptor = open(Path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                        How.Like.empty() ? How.Mode : S_IRUSR | S_IWUSR);
  if (Descriptor < 0)
    return llvm::errnoAsErrorCode();
  llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  Out << Bytes;
  std::error_code Failed;
  if ((!How.Like.empty() && !copyMetadata(How.Like.str(), Path, Descriptor)) ||
      (How.Sync && fsync(Descriptor) != 0))
    Failed = llvm::errnoAsErrorCode();
  Out.close();
  if (Out.has_error())
    Failed = Out.error();
  Out.clear_error();
  if (Failed)
    unlink(Path.c_str());
  return Failed;
}

} // namespace tensorlift::codemod
