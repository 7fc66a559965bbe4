#include "edits/Journal.h"

#include "cache/CacheFolder.h"
#include "support/Files.h"
#include "support/NewFile.h"
#include "support/Serialize.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;

constexpr StringRef Header = "tensorlift journal, version 1\n";

/// It holds the text of files that may be private.
constexpr NewFile Private = {.Mode = S_IRUSR | S_IWUSR};

void changePaths(Journal &J, function_ref<std::string(const std::string &)> Change) {
  for (Step &S : J.Steps)
    for (std::string *Path : {&S.From, &S.To})
      if (!Path->empty())
        *Path = Change(*Path);
  llvm::transform(J.NewFolders, J.NewFolders.begin(), Change);
}

/// With relative paths, since the tree may be moved or mounted elsewhere before the next run.
std::string encode(Journal J) {
  changePaths(J, [&](const std::string &Path) {
    return std::filesystem::path(Path).lexically_relative(J.Folder).string();
  });
  return Header.str() + sealed(serialize(std::move(J)));
}

std::string temporaryPath(StringRef Folder, unsigned Id, const Twine &Suffix) {
  return joinPath(Folder, ".tensorlift-" + Twine(Id) + "-" + Suffix);
}

std::string draftPath(const Journal &J) { return temporaryPath(J.Folder, J.Id, "journal"); }

int openFolder(const std::string &Folder) {
  return open(Folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/// Puts the names in the folders on the disk, as far as their file systems can.
void syncFolders(const Journal &J) {
  Strings Folders = {J.Folder};
  llvm::append_range(Folders, llvm::map_range(J.paths(), parentPath));
  sortUnique(Folders);
  for (const std::string &Folder : Folders)
    if (int Descriptor = openFolder(Folder); Descriptor >= 0) {
      fsync(Descriptor);
      ::close(Descriptor);
    }
}

} // namespace

std::string Journal::stagedPath(const Step &S) const {
  return temporaryPath(parentPath(S.name()), Id, Twine(&S - Steps.data()) + ".staged");
}

std::string Journal::sparePath(const Step &S) const {
  return temporaryPath(parentPath(S.name()), Id, Twine(&S - Steps.data()) + ".spare");
}

Strings Journal::paths() const {
  Strings Paths = NewFolders;
  for (const Step &S : Steps)
    llvm::append_values(Paths, S.From, S.To);
  std::erase(Paths, "");
  return Paths;
}

Error Journal::writeList() const {
  Journal List{Folder, Id, {}, NewFolders};
  for (const Step &S : Steps)
    List.Steps.push_back({S.From, S.To, "", ""});
  std::string Path = joinPath(Folder, ListName);
  return cannotWrite(Path, writeNewFile(Path, encode(std::move(List)), Private));
}

Error Journal::commit() const {
  std::string Path = joinPath(Folder, JournalName);
  std::error_code Failed = writeNewFile(draftPath(*this), encode(*this), Private);
  syncFolders(*this);
  if (!Failed)
    Failed = fs::rename(draftPath(*this), Path);
  syncFolders({Folder});
  return cannotWrite(Path, Failed);
}

Error Journal::close() const {
  std::string Path = joinPath(Folder, JournalName);
  syncFolders(*this);
  std::error_code Failed = fs::remove(Path);
  syncFolders({Folder});
  return cannotWrite(Path, Failed);
}

void Journal::cleanUp() const {
  unlink(draftPath(*this).c_str());
  for (const Step &S : Steps)
    for (const std::string &Path : {stagedPath(S), sparePath(S)})
      unlink(Path.c_str());
  for (const std::string &Path : NewFolders)
    rmdir(Path.c_str());
  unlink(joinPath(Folder, ListName).c_str());
}

std::string Journal::findIn(StringRef Folder) {
  for (StringRef Name : {JournalName, ListName})
    if (std::string Path = joinPath(Folder, Name); isTaken(Path))
      return Path;
  return "";
}

Expected<Journal> Journal::read(StringRef Path) {
  fs::file_status Status;
  if (fs::status(Path, Status, /*Follow=*/false) || !fs::is_regular_file(Status) ||
      Status.getUser() != geteuid())
    return failure("it is not a plain file of this user");
  auto File = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!File)
    return failure(File.getError().message());
  StringRef Bytes = (*File)->getBuffer();
  bool HasHeader = Header.starts_with(Bytes.take_front(Header.size()));
  std::optional<Journal> Read = deserialize<Journal>(unsealed(Bytes.substr(Header.size())));
  if (!Read && Path.ends_with(ListName))
    Read.emplace();
  if (!HasHeader || !Read ||
      llvm::any_of(Read->Steps, [](const Step &S) { return S.name().empty(); }))
    return failure("it is damaged, or comes from another version");
  Read->Folder = parentPath(Path);
  changePaths(*Read, [&](const std::string &Relative) {
    return (std::filesystem::path(Read->Folder) / Relative).lexically_normal().string();
  });
  if (llvm::any_of(Read->Steps, [](const Step &S) { return isDirectory(S.From); }))
    return failure("it takes a folder for a file");
  return std::move(*Read);
}

// A file system that has no locks leaves only the check that no file has changed.
FolderLock::FolderLock(const std::string &Folder) : Descriptor(openFolder(Folder)) {
  llvm::sys::RetryAfterSignal(-1, flock, Descriptor, LOCK_EX);
}

FolderLock::~FolderLock() {
  if (Descriptor >= 0)
    close(Descriptor);
}

} // namespace tensorlift::codemod
