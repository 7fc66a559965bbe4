// Paths as plain strings, and whole-file reads.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// Files beyond this size are refused without being read.
constexpr uint64_t MaxFileBytes = uint64_t{32} << 20;

/// `Path` resolved against `Directory`. Keeps `..`, which may follow a link.
std::string joinPath(StringRef Directory, const Twine &Path);
std::string parentPath(StringRef Path);

/// The absolute path with links resolved, as far as it exists.
std::string realPath(StringRef Path);

/// Whether `Path` is `Directory` or lies below it. Both must be real paths.
bool isUnder(StringRef Path, StringRef Directory);
bool isUnderAny(StringRef Path, ArrayRef<std::string> Directories);

/// The real path `Path` relative to the working directory or `Base`, as reports show it.
std::string displayPath(StringRef Path);
std::string displayPath(StringRef Path, StringRef Base);

bool isFile(const Twine &Path);
bool isDirectory(const Twine &Path);
/// Whether anything has this path, even a link that leads nowhere.
bool isTaken(const Twine &Path);

/// The path of `Name` in the first of `Dirs` that holds it. Empty if none does.
std::string findIn(ArrayRef<std::string> Dirs, StringRef Name);

/// The full paths of a directory's entries, sorted. Empty if it cannot be read.
Strings listDirectory(StringRef Directory);

/// The file's bytes. The error does not name the file.
Expected<std::string> readFile(StringRef Path);

/// As `readFile`, but refuses UTF-16 and UTF-32 by name.
Expected<std::string> readText(StringRef Path);

/// The file's bytes, or nothing if it cannot be read.
std::string readFileOrEmpty(StringRef Path);

/// Replaces the file's bytes, or creates it, in one step. After a failure the old file is as it
/// was. It keeps its attributes, unless a `Mode` is given.
Error writeFile(StringRef Path, const Twine &Bytes, std::optional<unsigned> Mode = std::nullopt);

/// The error for a write that failed, or success if there is no `Cause`.
Error cannotWrite(StringRef Path, std::error_code Cause);

/// The real path of this program.
const std::string &programPath();

/// `Name` in the folder of rules and headers that ships with the program.
std::string resourcePath(StringRef Name);

} // namespace tensorlift::codemod
