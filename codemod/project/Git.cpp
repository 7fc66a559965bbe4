#include "project/Git.h"

#include "support/Files.h"
#include "support/Programs.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {

Expected<std::string> git(StringRef Directory, ArrayRef<StringRef> Arguments) {
  // A repository's settings can name a program to run as its file system monitor.
  std::vector<StringRef> Command = {
      "git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", Directory};
  llvm::append_range(Command, Arguments);
  // Git sets the first few for its hooks, and they hold for one repository only.
  return outputOf(Command, /*Seconds=*/0,
                  {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
                   "GIT_OBJECT_DIRECTORY", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS",
                   "GIT_ICASE_PATHSPECS", "GIT_LITERAL_PATHSPECS"});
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

std::string nearestRepository(StringRef Directory) {
  std::string Top = Directory.str();
  while (!Top.empty() && !isFile(Top + "/.git") && !isTaken(Top + "/.git/HEAD"))
    Top = parentPath(Top);
  return Top;
}

bool isIgnoredByGit(StringRef Directory) {
  return !llvm::errorToBool(git(Directory, {"check-ignore", "--quiet", "."}).takeError());
}

} // namespace tensorlift::codemod
