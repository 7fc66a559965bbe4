#include "cache/Preamble.h"

#include "frontend/CommandLine.h"
#include "support/Files.h"
#include "units/Includes.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringMap.h"

#include <set>

namespace tensorlift::codemod {
namespace {

/// How many of a library's headers may lie between a unit and one that is worth precompiling.
constexpr unsigned MaxDepth = 2;

class Scanner {
public:
  Scanner(const Unit &U, const Project &P, const Toolchain &Tools, Strings ShimDirs,
          function_ref<const SourceFile &(const SourceFile &)> Edited)
      : U(U), P(P), Tools(Tools), Edited(Edited), ShimDirs(std::move(ShimDirs)),
        LibraryDirs(libraryDirs(U, Tools)) {}

  Preamble run() && {
    if (std::vector<Strings> Headers = listedHeaders(); !Headers.empty())
      return {std::move(Headers), /*IsListed=*/true};
    if (Strings Headers = leadingHeaders(); !Headers.empty() || U.Lang == Language::Cuda)
      return {{std::move(Headers)}};
    return {};
  }

private:
  bool isOfTarget(StringRef Header) const {
    return llvm::any_of(U.Targets, [&](const Target *T) { return T->hasHeaderPrefix(Header); });
  }

  std::vector<Strings> listedHeaders() {
    for (const Target *T : U.Targets)
      for (const Strings &Chain : T->HeadersToPrecompile)
        for (const std::string &Name : Chain)
          if (std::string Path = P.findHeader(LibraryDirs, Name); !Path.empty())
            Listed[Path] = false;
    if (Listed.empty())
      return {};
    for (const std::string &Name : U.SuppliedHeaders)
      follow(Name, "", 0);
    for (const SourceFile *File : U.Reaches)
      for (const Directive &D : Edited(*File).outline().Directives)
        if (D.Kind == Directive::Include && !D.Name.empty())
          follow(D.Name, "", 0);

    std::vector<Strings> Result;
    for (const Target *T : U.Targets)
      for (ArrayRef<std::string> Chain : T->HeadersToPrecompile) {
        while (!Chain.empty() && !Listed.lookup(P.findHeader(LibraryDirs, Chain.back())))
          Chain = Chain.drop_back();
        for (const std::string &Name : Chain)
          // Without a guard, the unit's own include would read it a second time.
          if (std::string Path = P.findHeader(LibraryDirs, Name);
              !Path.empty() && isReadOnce(P.file(Path).outline()))
            appendUnique(Result, Strings{Name});
      }
    return Result;
  }

  /// Looks for listed headers behind an include. `Beside` is the folder of a shim's header.
  void follow(const std::string &Name, StringRef Beside, unsigned Depth) {
    std::string Path = isOfTarget(Name) ? P.findHeader(LibraryDirs, Name) : "";
    if (auto It = Listed.find(Path); It != Listed.end()) {
      It->second = true;
      return;
    }
    const bool InShim = Path.empty();
    if (InShim && Depth == 0)
      Path = !Beside.empty() && isFile(joinPath(Beside, Name)) ? joinPath(Beside, Name)
                                                               : P.findHeader(ShimDirs, Name);
    if (Path.empty() || Depth == MaxDepth || !Followed.emplace(Path, Depth).second)
      return;
    for (const Directive &D : P.file(Path).outline().Directives)
      if (D.Kind == Directive::Include && !D.Name.empty())
        follow(D.Name, parentPath(Path), InShim ? Depth : Depth + 1);
  }

  Strings leadingHeaders() {
    if (llvm::all_of(U.Options.ForcedIncludes,
                     [&](StringRef Path) { return isFile(Path) && scan(P.file(Path)); }))
      scan(*U.Main);
    // Headers after the target's are cheap, and differ from file to file: more units share without.
    while (!U.Targets.empty() && !Leading.empty() && !isOfTarget(Leading.back()))
      Leading.pop_back();
    return std::move(Leading);
  }

  /// Returns whether the leading headers go on after this file.
  bool scan(const SourceFile &Original) {
    const SourceFile &File = Edited(Original);
    const Outline &O = File.outline();
    if (!Scanned.insert(&Original).second)
      return O.isGuarded();
    auto Accept = [&](const Directive &D) {
      return D.Kind == Directive::Include ? acceptInclude(D, File)
                                          : D.Kind == Directive::Define || O.isPartOfGuard(D);
    };
    return llvm::all_of(O.leadingDirectives(), Accept) &&
           std::ranges::count(O.Tokens, Token::Code, &Token::Role) == 0;
  }

  bool acceptInclude(const Directive &D, const SourceFile &File) {
    if (D.Name.empty())
      return false;
    if (const SourceFile *Own = resolveInclude(D, File, U.Options, P))
      return scan(*Own);
    std::string Path = P.findHeader(LibraryDirs, D.Name);
    const bool IsStandard = Path.empty();
    if (IsStandard)
      Path = P.findHeader(Tools.StandardDirs, D.Name);
    if (Path.empty()) {
      Path = P.findHeader(ShimDirs, D.Name);
      return !Path.empty() && scan(P.file(Path));
    }
    // The unit's own include would read it a second time.
    if (!P.file(Path).outline().isGuarded())
      return IsStandard;
    appendUnique(Leading, D.Name);
    return true;
  }

  const Unit &U;
  const Project &P;
  const Toolchain &Tools;
  function_ref<const SourceFile &(const SourceFile &)> Edited;
  Strings ShimDirs, LibraryDirs;
  /// The paths of the headers that the targets list, and whether the unit seems to include each.
  llvm::StringMap<bool> Listed;
  std::set<std::pair<std::string, unsigned>> Followed;
  llvm::SmallPtrSet<const SourceFile *, 8> Scanned;
  Strings Leading;
};

} // namespace

Preamble findPreamble(const Unit &U, const Project &P, const Toolchain &Tools, Strings ShimDirs,
                      function_ref<const SourceFile &(const SourceFile &)> Edited) {
  return Scanner(U, P, Tools, std::move(ShimDirs), Edited).run();
}

} // namespace tensorlift::codemod
