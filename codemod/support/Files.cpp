#include "support/Files.h"

#include "support/NewFile.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <filesystem>
#include <random>

namespace tensorlift::codemod {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::string joinPath(StringRef Directory, const Twine &Path) {
  llvm::SmallString<256> Result;
  if (!path::is_absolute(Path))
    Result = Directory;
  path::append(Result, Path);
  path::remove_dots(Result);
  return std::string(Result);
}

std::string parentPath(StringRef Path) { return path::parent_path(Path).str(); }

std::string realPath(StringRef Path) {
  std::error_code Failed;
  std::filesystem::path Absolute = std::filesystem::absolute(Path.str(), Failed);
  std::filesystem::path Real = std::filesystem::weakly_canonical(Absolute, Failed);
  return Failed ? Absolute.string() : Real.string();
}

bool isUnder(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) && (Path.empty() || Path.front() == '/');
}

bool isUnderAny(StringRef Path, ArrayRef<std::string> Directories) {
  return llvm::any_of(Directories, [&](StringRef Directory) { return isUnder(Path, Directory); });
}

std::string displayPath(StringRef Path) {
  static const std::string WorkingDirectory = realPath(".");
  return displayPath(Path, WorkingDirectory);
}

std::string displayPath(StringRef Path, StringRef Base) {
  if (!path::is_absolute(Path))
    return Path.str();
  std::string Relative = std::filesystem::path(Path.str()).lexically_relative(Base.str());
  // GitHub Actions takes a log line that starts so for a command.
  return StringRef(Relative).ltrim().starts_with("::") ? "./" + Relative : Relative;
}

bool isFile(const Twine &Path) { return fs::is_regular_file(Path); }
bool isDirectory(const Twine &Path) { return fs::is_directory(Path); }

bool isTaken(const Twine &Path) {
  fs::file_status Status;
  return !fs::status(Path, Status, /*Follow=*/false);
}

std::string findIn(ArrayRef<std::string> Dirs, StringRef Name) {
  for (StringRef Dir : Dirs)
    if (std::string Path = joinPath(Dir, Name); isFile(Path))
      return Path;
  return "";
}

Strings listDirectory(StringRef Directory) {
  Strings Entries;
  std::error_code Failed;
  for (fs::directory_iterator It(Directory, Failed), End; !Failed && It != End;
       It.increment(Failed))
    Entries.push_back(It->path());
  llvm::sort(Entries);
  return Entries;
}

Expected<std::string> readFile(StringRef Path) {
  uint64_t Size = 0;
  if (!fs::file_size(Path, Size) && Size > MaxFileBytes)
    return failure("the file is larger than the limit of " + Twine(MaxFileBytes >> 20) + " MiB");
  auto Buffer = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false, /*IsVolatile=*/true);
  if (!Buffer)
    return failure(Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

Expected<std::string> readText(StringRef Path) {
  Expected<std::string> Bytes = readFile(Path);
  if (!Bytes)
    return Bytes;
  StringRef Start = StringRef(*Bytes).take_front(2);
  if (Start == "\xFF\xFE" || Start == "\xFE\xFF" || Start.contains('\0'))
    return failure("the file is encoded as UTF-16 or UTF-32; save it as UTF-8");
  return Bytes;
}

std::string readFileOrEmpty(StringRef Path) {
  return llvm::expectedToOptional(readFile(Path)).value_or("");
}

Error writeFile(StringRef Path, const Twine &Bytes, std::optional<unsigned> Mode) {
  if (fs::exists(Path) && !isFile(Path))
    return failure(displayPath(Path) + ": cannot write: not a regular file");
  NewFile How{.Sync = isFile(Path)};
  if (Mode)
    How.Mode = *Mode;
  else if (isFile(Path))
    How.Like = Path;
  std::string Draft = (Path + ".tensorlift-" + Twine(std::random_device()())).str();
  llvm::SmallString<0> Storage;
  std::error_code Failed = writeNewFile(Draft, Bytes.toStringRef(Storage), How);
  if (Failed)
    return cannotWrite(Path, Failed);
  Failed = fs::rename(Draft, Path);
  if (Failed)
    std::ignore = fs::remove(Draft);
  return cannotWrite(Path, Failed);
}

Error cannotWrite(StringRef Path, std::error_code Cause) {
  return Cause ? failure(displayPath(Path) + ": cannot write: " + Cause.message())
               : Error::success();
}

const std::string &programPath() {
  static const std::string Path = fs::getMainExecutable("", nullptr);
  return Path;
}

std::string resourcePath(StringRef Name) {
  return joinPath(parentPath(parentPath(programPath())), "share/tensorlift/" + Name);
}

} // namespace tensorlift::codemod
