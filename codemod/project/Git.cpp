#include "project/Git.h"

#include "support/Files.h"
#include "support/Programs.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {

constexpr LineRange AllLines = {1, -1U};

static Expected<std::string> git(StringRef Directory, ArrayRef<StringRef> Arguments) {
  // A repository's settings can name a program to run as its file system monitor.
  std::vector<StringRef> Command = {
      "git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", Directory};
  llvm::append_range(Command, Arguments);
  return outputOf(Command);
}

static Strings pathsIn(StringRef List, StringRef Directory) {
  Strings Paths;
  for (StringRef Name : llvm::split(List, '\0'))
    if (!Name.empty())
      Paths.push_back(joinPath(Directory, Name));
  return Paths;
}

Strings ignoredByGit(StringRef Directory) {
  std::optional<std::string> List = llvm::expectedToOptional(git(
      Directory, {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}));
  Strings Paths = pathsIn(List.value_or(""), Directory);
  // A project that is ignored as a whole is simply not part of that repository.
  return llvm::is_contained(Paths, Directory) ? Strings() : Paths;
}

Strings trackedByGit(StringRef Directory) {
  return pathsIn(llvm::expectedToOptional(git(Directory, {"ls-files", "-z"})).value_or(""),
                 Directory);
}

Expected<std::string> repositoryOf(StringRef Directory) {
  Expected<std::string> Top = git(Directory, {"rev-parse", "--show-toplevel"});
  if (!Top)
    return Top;
  return realPath(StringRef(*Top).rtrim('\n'));
}

/// The new side of "@@ -1,2 +3,4 @@".
static LineRange linesOfHunk(StringRef Header) {
  auto [Start, Length] = Header.split(" +").second.split(' ').first.split(',');
  unsigned First = 0, Count = 1;
  Start.getAsInteger(10, First);
  Length.getAsInteger(10, Count);
  return Count == 0 ? LineRange(1, 0) : LineRange(First, First + Count - 1);
}

Expected<ChangedLines> linesChangedSince(StringRef Ref, StringRef Directory) {
  std::string Top, Base, Names, Patch, Untracked;
  auto Diff = [&](StringRef Form) {
    return git(Top, {"diff", "-z", "--no-ext-diff", "--no-textconv", "--no-color", "--find-renames",
                     "--diff-filter=AMR", "--ignore-submodules", "--inter-hunk-context=0", Form,
                     Base, "--"});
  };
  if (Error Failed = repositoryOf(Directory).moveInto(Top))
    return Failed;
  if (Error Failed = git(Top, {"merge-base", "--end-of-options", Ref, "HEAD"}).moveInto(Base))
    return failure("no common ancestor with HEAD; in a shallow clone, fetch more history. " +
                   toString(std::move(Failed)));
  Base = StringRef(Base).trim().str();
  if (Error Failed = Diff("--name-only").moveInto(Names))
    return Failed;
  if (Error Failed = Diff("--unified=0").moveInto(Patch))
    return Failed;
  if (Error Failed =
          git(Top, {"ls-files", "-z", "--others", "--exclude-standard"}).moveInto(Untracked))
    return Failed;

  ChangedLines Changed;
  for (const std::string &Path : pathsIn(Untracked, Top))
    Changed[Path] = {AllLines};
  // The patch has its files in the order of the list, which spares undoing git's quoting.
  Strings Paths = pathsIn(Names, Top);
  size_t Files = 0;
  for (StringRef Line : llvm::split(Patch, '\n')) {
    Files += Line.starts_with("diff --git ");
    if (Files > Paths.size())
      return failure("the working tree changed while git read it");
    if (Line.starts_with("@@ "))
      Changed[Paths[Files - 1]].push_back(linesOfHunk(Line));
    else if (Line.starts_with("Binary files "))
      Changed[Paths[Files - 1]] = {AllLines};
  }
  return Changed;
}

} // namespace tensorlift::codemod
