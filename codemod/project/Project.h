// The user's tree: which files it holds, and whose they are.
#pragma once

#include "source/Language.h"
#include "source/SourceFile.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include "llvm/Support/GlobPattern.h"

#include <map>
#include <memory>

namespace tensorlift::codemod {

/// A folder or a source file that is left alone.
struct SkippedPath {
  std::string Path;
  /// "third-party code"
  StringRef Reason;
};

struct Scope {
  Strings Paths;
  /// Globs over real paths. What they match, and all below it, is read but never reported.
  Strings Exclude = {};
  /// Whether third-party and ignored files are skipped even when they are named.
  bool ForceExclude = false;
  /// The real paths of libraries' headers, which are someone else's wherever they lie.
  Strings LibraryPaths = {};
  /// A folder that holds one of these relative paths is a copy of a library: third-party code.
  Strings Landmarks = {};
  /// The files that so far only an editor has. `Project::withTexts` gives them their text.
  Strings NewFiles = {};
};

class Project {
public:
  /// Lists the projects around the paths, so that a header among them is seen with all its users.
  static Expected<Project> open(const Scope &Wanted);

  ArrayRef<std::string> roots() const { return Roots; }
  /// Whether the paths cover only part of a project.
  bool isPartial() const;

  /// The real paths of the sources, headers and build scripts that are not foreign, sorted.
  ArrayRef<std::string> files() const { return Files; }
  /// The folders and sources under the given paths that are left alone.
  ArrayRef<SkippedPath> skipped() const { return Skipped; }
  /// The code that is left alone and may still be built with the project: third-party sources, and
  /// those in a language that cannot be parsed.
  ArrayRef<std::string> skippedSources() const { return SkippedSources; }
  /// Everything with this file name that an `#include` could mean, third-party code included.
  ArrayRef<std::string> filesNamed(StringRef Name) const;

  /// Judges by the real path alone, so it does not know generated files.
  Ownership ownershipOf(StringRef RealPath) const;

  /// The one snapshot of a file, whichever path leads to it.
  const SourceFile &file(StringRef Path) const;

  /// As `findIn`, but asks the disk once, since every unit looks for much the same headers.
  std::string findHeader(ArrayRef<std::string> Dirs, StringRef Name) const;

  /// The project as it would be if these of its files had other text. It takes the other files from
  /// this one, which has to outlive it.
  Project withTexts(const std::map<const SourceFile *, StringRef> &Texts) const;
  /// The files whose text is not that on the disk, so that Clang has to be given it.
  ArrayRef<const SourceFile *> editedFiles() const { return Edited; }

private:
  /// Adds a snapshot that stands for one of `Base`.
  const SourceFile &addVersion(const SourceFile &Earlier, StringRef Text) const;

  /// `Why` is the reason for which the folder is skipped, if it is.
  Error walk(const std::string &Directory, StringRef Why = "");
  void addFile(const std::string &Path);
  void skip(const std::string &Path, StringRef Reason);

  bool isExcluded(StringRef RealPath) const;
  /// Why a folder below a root is someone else's. Empty if it is the project's.
  StringRef foreignReason(StringRef Directory) const;
  /// The nearest folder at or above `Path` that looks like the top of a project.
  std::string rootOf(const std::string &Path) const;

  Strings GivenPaths, Roots, Files, SkippedSources, ForeignFolders;
  Strings LibraryPaths, Landmarks;
  /// Links to sources and folders. What they lead to is listed under its real name, or not at all.
  Strings Links;
  /// Whether naming a path inside a skipped folder asks for it.
  bool NamingOverrides = true;
  llvm::StringSet<> IgnoredByGit;
  /// The patterns point into their text.
  std::shared_ptr<const Strings> ExcludeText;
  std::vector<llvm::GlobPattern> Exclude;
  std::vector<SkippedPath> Skipped;
  llvm::StringMap<Strings> ByName;
  /// Null if the snapshots come from the disk.
  const Project *Base = nullptr;
  std::vector<const SourceFile *> Edited;
  mutable llvm::StringMap<const SourceFile *> ByPath;
  /// By name and then by folder.
  mutable llvm::StringMap<llvm::StringMap<std::string>> Headers;
  mutable std::map<llvm::sys::fs::UniqueID, const SourceFile *> ByIdentity;
  mutable std::vector<std::shared_ptr<SourceFile>> Snapshots;
};

} // namespace tensorlift::codemod
