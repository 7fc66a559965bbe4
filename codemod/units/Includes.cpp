#include "units/Includes.h"

#include "support/Files.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

namespace path = llvm::sys::path;

/// Calls `NotFound` for each include that leaves the project; a file that it returns is followed.
std::vector<const SourceFile *>
follow(const SourceFile &Main, const Flags &F, const Project &P,
       function_ref<const SourceFile *(const Directive &, const SourceFile &)> NotFound,
       Strings *ForeignHeaders = nullptr) {
  llvm::SetVector<const SourceFile *, std::vector<const SourceFile *>> Files;
  Files.insert(&Main);
  for (const std::string &Forced : F.ForcedIncludes)
    if (std::string Path = path::is_absolute(Forced) ? Forced : P.findHeader(F.IncludeDirs, Forced);
        !Path.empty())
      Files.insert(&P.file(Path));
  for (size_t I = 0; I != Files.size(); ++I) {
    const SourceFile &File = *Files[I];
    for (const Directive &D : File.outline().Directives) {
      if (D.Kind != Directive::Include || D.Name.empty())
        continue;
      const SourceFile *Included = resolveInclude(D, File, F, P);
      if (!Included)
        Included = NotFound(D, File);
      if (Included && Files.insert(Included) && ForeignHeaders &&
          Included->Owner == Ownership::Foreign)
        ForeignHeaders->push_back(D.Name);
    }
  }
  return Files.takeVector();
}

} // namespace

std::string bestDirectoryFor(StringRef Name, StringRef Includer, const Project &P) {
  std::string Suffix = joinPath("/", Name);
  std::string Best;
  auto Rank = [&](StringRef Dir) {
    return std::tuple(P.ownershipOf(Dir) != Ownership::Foreign, sharedDepth(Dir, Includer),
                      -static_cast<int>(Dir.count('/')));
  };
  for (StringRef Dir : P.filesNamed(path::filename(Name)))
    if (Dir.consume_back(Suffix) && (Best.empty() || Rank(Dir) > Rank(Best)))
      Best = Dir;
  return Best;
}

const SourceFile *resolveInclude(const Directive &Include, const SourceFile &From, const Flags &F,
                                 const Project &P) {
  std::string Path;
  if (!Include.Angled)
    Path = P.findHeader(parentPath(From.Path), Include.Name);
  if (!Include.Angled && Path.empty())
    Path = P.findHeader(F.QuoteDirs, Include.Name);
  if (Path.empty())
    Path = P.findHeader(F.IncludeDirs, Include.Name);
  return Path.empty() ? nullptr : &P.file(Path);
}

IncludeClosure includeClosure(const SourceFile &Main, const Flags &F, const Project &P) {
  IncludeClosure Closure;
  Closure.Files = follow(
      Main, F, P,
      [&](const Directive &D, const SourceFile &) {
        appendUnique(Closure.LibraryHeaders, D.Name);
        return nullptr;
      },
      &Closure.ForeignHeaders);
  return Closure;
}

std::vector<const SourceFile *> forcedClosure(const Flags &F, const Project &P) {
  SourceFile Empty("", "", Ownership::Foreign);
  return ArrayRef(includeClosure(Empty, F, P).Files).drop_front();
}

void inferIncludeDirs(const SourceFile &Main, Flags &F, const Project &P,
                      ArrayRef<std::string> LibraryDirs) {
  follow(Main, F, P, [&](const Directive &D, const SourceFile &From) -> const SourceFile * {
    std::string Dir = bestDirectoryFor(D.Name, From.Path, P);
    if (Dir.empty() || !P.findHeader(F.SystemDirs, D.Name).empty())
      return nullptr;
    // A project's `math.h` is not what <math.h> means, but its `acme/tensor.h` is <acme/tensor.h>.
    bool Foreign = P.ownershipOf(joinPath(Dir, D.Name)) == Ownership::Foreign;
    bool LibraryWins = Foreign || (D.Angled && !StringRef(D.Name).contains('/'));
    if (LibraryWins && !P.findHeader(LibraryDirs, D.Name).empty())
      return nullptr;
    if (P.ownershipOf(Dir) == Ownership::Foreign && Foreign) {
      appendUnique(F.SystemDirs, Dir);
      return nullptr;
    }
    appendUnique(D.Angled ? F.IncludeDirs : F.QuoteDirs, Dir);
    return resolveInclude(D, From, F, P);
  });
}

size_t sharedDepth(StringRef A, StringRef B) {
  auto Difference = std::mismatch(path::begin(A), path::end(A), path::begin(B), path::end(B));
  return std::distance(path::begin(A), Difference.first);
}

bool isReadOnce(const Outline &O) {
  std::vector<const Branch *> Outer;
  for (const Branch &B : llvm::drop_begin(O.Branches))
    if (B.Parent == WholeFile)
      Outer.push_back(&B);
  auto GuardsFirst = [&](const Directive &D) {
    return D.Kind == Directive::PragmaOnce && &O.Branches[D.InBranch] == Outer.front();
  };
  return O.isGuarded() ||
         (Outer.size() == 2 && Outer.back()->IsError && llvm::any_of(O.Directives, GuardsFirst));
}

} // namespace tensorlift::codemod
