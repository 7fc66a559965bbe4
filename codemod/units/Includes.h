// Follows `#include` lines through the project without parsing.
#pragma once

#include "flags/Flags.h"
#include "project/Project.h"

namespace tensorlift::codemod {

/// The file that an `#include` in `From` finds beside it or in the project's own folders, or null.
const SourceFile *resolveInclude(const Directive &Include, const SourceFile &From, const Flags &F,
                                 const Project &P);

struct IncludeClosure {
  /// The main file, then every file of the project that it may include in any branch.
  std::vector<const SourceFile *> Files;
  /// The other headers that those name.
  Strings LibraryHeaders;
  /// The names by which they include those of `Files` that are someone else's.
  Strings ForeignHeaders;
};

IncludeClosure includeClosure(const SourceFile &Main, const Flags &F, const Project &P);

/// The forced includes, and every file of the project that they may include.
std::vector<const SourceFile *> forcedClosure(const Flags &F, const Project &P);

/// Adds to `F` the folders of the project that `Main` needs, as its build would have to.
/// `LibraryDirs` holds the headers that need no help.
void inferIncludeDirs(const SourceFile &Main, Flags &F, const Project &P,
                      ArrayRef<std::string> LibraryDirs);

/// The folder of the project in which `Name` is found: the project's own before third-party code,
/// then the nearest to the including file, then the shallowest. Empty if there is none.
std::string bestDirectoryFor(StringRef Name, StringRef Includer, const Project &P);

/// How many leading folders two paths have in common.
size_t sharedDepth(StringRef A, StringRef B);

/// As `Outline::isGuarded`, but allows for a library that puts a whole header, guard and all, in an
/// `#if` whose `#else` is an `#error`.
bool isReadOnce(const Outline &O);

} // namespace tensorlift::codemod
