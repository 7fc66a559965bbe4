#include "project/History.h"

#include "project/Git.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA1.h"

namespace tensorlift::codemod {

/// The id that git gives these bytes, unless the repository uses SHA-256.
static std::string blobId(StringRef Text) {
  llvm::SHA1 Hash;
  Hash.update("blob " + std::to_string(Text.size()) + '\0');
  Hash.update(Text);
  return llvm::toHex(Hash.final(), /*LowerCase=*/true);
}

Error History::fail(StringRef Repository, const Twine &Cause) const {
  std::string Name = displayPath(Repository);
  return failure("--since " + Ref + ": " + (Name == "." ? "" : "in " + Name + ": ") + Cause);
}

Expected<History> History::since(StringRef Ref, ArrayRef<std::string> Roots) {
  History Result;
  Result.Ref = Ref;
  for (StringRef Root : Roots) {
    std::string Repository = nearestRepository(Root);
    if (Repository.empty())
      return Result.fail(Root, "not a git repository");
    if (Error Failed = Result.baseOf(Repository).takeError())
      return Failed;
  }
  return Result;
}

Expected<std::string> History::startOf(const std::string &Repository) {
  // Someone who works inside a submodule means its own branches.
  std::string Outer = nearestRepository(parentPath(Repository));
  if (!Outer.empty() && !isUnder(realPath("."), Repository) &&
      llvm::expectedToOptional(
          git(Outer, {"--literal-pathspecs", "ls-files", "--stage", "--", Repository}))
          .value_or("")
          .starts_with("160000 ")) {
    Expected<const Base *> Superproject = baseOf(Outer);
    if (!Superproject)
      return Superproject.takeError();
    return (*Superproject)->Submodules.lookup(Repository);
  }
  Expected<std::string> Commit = git(Repository, {"merge-base", "--end-of-options", Ref, "HEAD"});
  if (!Commit)
    return fail(Repository,
                "no common ancestor with HEAD; in a shallow clone, fetch more history. " +
                    toString(Commit.takeError()));
  return StringRef(*Commit).trim().str();
}

Expected<const History::Base *> History::baseOf(const std::string &Repository) {
  if (auto It = Bases.find(Repository); It != Bases.end())
    return &It->second;
  std::string Commit, Tree, Renames;
  if (Error Failed = startOf(Repository).moveInto(Commit))
    return Failed;
  Base &Result = Bases[Repository];
  if (Commit.empty())
    return &Result;
  if (Error Failed = git(Repository, {"ls-tree", "-rz", "--full-tree", Commit}).moveInto(Tree))
    return fail(Repository, "cannot read commit " + Commit +
                                "; in a shallow clone, fetch more history. " +
                                toString(std::move(Failed)));
  if (Error Failed = git(Repository, {"diff-index", "--cached", "-z", "--find-renames",
                                      "--diff-filter=R", "--name-status", Commit, "--"})
                         .moveInto(Renames))
    return fail(Repository, toString(std::move(Failed)));

  // "100644 blob ID\tPATH". A link is left out, so a file that has taken its place is new.
  for (StringRef Entry : llvm::split(Tree, '\0')) {
    auto [Object, Path] = Entry.split('\t');
    if (Object.starts_with("100") || Object.starts_with("160"))
      (Object.starts_with("100") ? Result.Files : Result.Submodules)[joinPath(Repository, Path)] =
          Object.rsplit(' ').second;
  }
  // "R100", the old path and the new one.
  auto Words = llvm::to_vector(llvm::split(Renames, '\0'));
  for (size_t I = 0; I + 2 < Words.size(); I += 3)
    if (std::string Old = joinPath(Repository, Words[I + 1]); !isFile(Old))
      Result.Files.try_emplace(joinPath(Repository, Words[I + 2]), Result.Files.lookup(Old));
  return &Result;
}

Expected<std::string> History::oldTextOf(const SourceFile &File) {
  std::string Repository = nearestRepository(parentPath(File.Path));
  Expected<const Base *> Start = baseOf(Repository);
  if (!Start)
    return Start.takeError();
  std::string Id = (*Start)->Files.lookup(File.Path);
  if (Id.empty())
    return "";
  if (Id == blobId(File.Text))
    return File.Text;
  Expected<std::string> Text = git(Repository, {"cat-file", "blob", Id});
  if (!Text)
    return fail(Repository, toString(Text.takeError()));
  return Text;
}

} // namespace tensorlift::codemod
