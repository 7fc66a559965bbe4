#include "frontend/Inputs.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/xxhash.h"

#include <sys/stat.h>

namespace tensorlift::codemod {
namespace {

namespace vfs = llvm::vfs;

enum : uint64_t { Absent, Folder, FirstFileStamp };

/// LLVM's own status lacks the time of change, which unlike the other times cannot be set back.
uint64_t stampOf(StringRef Path) {
  struct stat Status{};
  if (stat(Path.str().c_str(), &Status) != 0)
    return Absent;
  if (S_ISDIR(Status.st_mode))
    return Folder;
  const int64_t Facts[] = {Status.st_size,        static_cast<int64_t>(Status.st_ino),
                           Status.st_mtim.tv_sec, Status.st_mtim.tv_nsec,
                           Status.st_ctim.tv_sec, Status.st_ctim.tv_nsec};
  return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(Facts), sizeof Facts}) |
         FirstFileStamp;
}

class RecordingFileSystem : public vfs::ProxyFileSystem {
public:
  explicit RecordingFileSystem(InputRecorder &Recorder)
      : ProxyFileSystem(vfs::getRealFileSystem()), Recorder(Recorder) {}

  llvm::ErrorOr<vfs::Status> status(const Twine &Path) override {
    Recorder.note(Path.str());
    return ProxyFileSystem::status(Path);
  }
  bool exists(const Twine &Path) override {
    Recorder.note(Path.str());
    return ProxyFileSystem::exists(Path);
  }
  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &Path) override {
    Recorder.note(Path.str());
    return ProxyFileSystem::openFileForRead(Path);
  }

private:
  InputRecorder &Recorder;
};

uint64_t remembered(llvm::StringMap<uint64_t> &Known, StringRef Path, uint64_t Find(StringRef)) {
  auto [It, IsNew] = Known.try_emplace(Path);
  if (IsNew)
    It->second = Find(Path);
  return It->second;
}

} // namespace

uint64_t hashOfFile(StringRef Path) {
  auto File = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return File ? llvm::xxh3_64bits((*File)->getBuffer()) : 0;
}

llvm::IntrusiveRefCntPtr<vfs::FileSystem> InputRecorder::fileSystem() {
  return llvm::makeIntrusiveRefCnt<RecordingFileSystem>(*this);
}

void InputRecorder::note(StringRef Path) { remembered(Stamps, Path, stampOf); }

std::optional<std::vector<Input>> InputRecorder::inputs() {
  std::vector<Input> Inputs;
  for (const auto &[Path, Stamp] : Stamps) {
    Inputs.push_back({Path.str(), Stamp,
                      Stamp < FirstFileStamp ? 0 : remembered(ContentHashes, Path, hashOfFile)});
    if (stampOf(Path) != Stamp)
      return std::nullopt;
  }
  std::ranges::sort(Inputs, {}, &Input::Path);
  return Inputs;
}

bool InputChecker::areUnchanged(ArrayRef<Input> Inputs) {
  return llvm::all_of(Inputs, [&](const Input &Before) {
    uint64_t Stamp = remembered(Stamps, Before.Path, stampOf);
    // A fresh checkout or environment, as in CI, has the same bytes under new stamps.
    return Stamp == Before.Stamp ||
           (std::min(Stamp, Before.Stamp) >= FirstFileStamp &&
            remembered(ContentHashes, Before.Path, hashOfFile) == Before.ContentHash);
  });
}

} // namespace tensorlift::codemod
