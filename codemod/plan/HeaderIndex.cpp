#include "plan/HeaderIndex.h"

#include "support/Files.h"
#include "support/Text.h"

#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

namespace path = llvm::sys::path;
namespace stdlib = clang::tooling::stdlib;

/// A global name gets the C header, which alone promises to declare it there.
std::string standardHeaderFor(ArrayRef<StringRef> Parts, Language Lang) {
  std::string Scope;
  for (StringRef Part : Parts) {
    stdlib::Lang Table = Scope.empty() ? stdlib::Lang::C : stdlib::Lang::CXX;
    if (std::optional<stdlib::Symbol> Found = stdlib::Symbol::named(Scope, Part, Table);
        Found && !Found->headers().empty() && (Scope.empty() || Lang != Language::C))
      return Found->headers().front().name().trim("<>").str();
    Scope += Part.str() + "::";
  }
  return "";
}

/// Libraries bring names from one top-level namespace into another, so that one may differ.
bool canReach(ArrayRef<StringRef> Written, const Declaration &D) {
  if (Written.empty() || D.Scope.empty())
    return Written.empty() && D.Scope.empty();
  return Written.front() != "std" &&
         llvm::equal(Written.drop_front(), ArrayRef(D.Scope).drop_front());
}

} // namespace

const std::deque<HeaderIndex::Header> &HeaderIndex::headersOf(const Rule &R) {
  auto [It, IsNew] = Headers.try_emplace(&R);
  if (!IsNew)
    return It->second;
  const Target &T = Tools.targetOf(R);
  Strings Dirs = T.Substitute ? T.Substitute->IncludeDirs : Strings();
  llvm::append_range(Dirs, SystemDirs);
  llvm::append_range(Dirs, Tools.libraryDirs());
  llvm::append_range(Dirs, Tools.StandardDirs);
  llvm::append_range(Dirs, T.Compat.LastDirs);

  const Strings &Globs = R.matcher<UndeclaredMatcher>()->Globs;
  auto IsTakenOut = [&](StringRef Name) {
    return llvm::any_of(
        Globs, [&](StringRef Glob) { return Glob.consume_front("!") && matchesGlob(Glob, Name); });
  };
  llvm::StringSet<> Seen;
  for (StringRef Glob : Globs)
    for (StringRef Dir : Dirs)
      for (const std::string &Path : listDirectory(joinPath(Dir, path::parent_path(Glob)))) {
        std::string Name =
            (Glob.drop_back(path::filename(Glob).size()) + path::filename(Path)).str();
        if (matchesGlob(Glob, Name) && !IsTakenOut(Name) && Seen.insert(Name).second)
          It->second.push_back({Name, SourceFile(Path, readFileOrEmpty(Path), Ownership::Foreign),
                                llvm::is_contained(T.Compat.LastDirs, Dir)});
      }
  return It->second;
}

const HeaderIndex::Declarations &HeaderIndex::declarationsOf(StringRef Name, const Rule &R) {
  auto [It, IsNew] = Known.try_emplace({Name.str(), &R});
  if (IsNew)
    for (const Header &H : headersOf(R))
      if (StringRef(H.File.Text).contains(Name))
        for (Declaration &D : findDeclarations(H.File, Name))
          It->second.emplace_back(&H, std::move(D));
  return It->second;
}

std::vector<Provider> HeaderIndex::providersOf(StringRef QualifiedName, Language Lang,
                                               function_ref<bool(const Rule &)> Applies) {
  llvm::SmallVector<StringRef> Parts;
  QualifiedName.split(Parts, "::", /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  for (const Rule *R : Rules.active())
    if (const auto *M = R->matcher<UndeclaredMatcher>(); M && M->isStandardLibrary())
      if (std::string Header = standardHeaderFor(Parts, Lang); !Header.empty())
        return {{Header, R}};

  // Lower is likelier. Among equals, the order of the rules decides.
  using Rank = std::tuple<bool, bool, bool, size_t>;
  std::vector<std::pair<Rank, Provider>> Ranked;
  for (auto [Order, R] : llvm::enumerate(Rules.active())) {
    if (!R->matcher<UndeclaredMatcher>() || Parts.empty() || Parts.front() == "std" || !Applies(*R))
      continue;
    for (auto [I, Name] : llvm::enumerate(Parts))
      for (const auto &[H, D] : declarationsOf(Name, *R)) {
        bool IsNamedSo = path::stem(H->Name).equals_insensitive(Name);
        // Every header of a library opens its namespace.
        if (!canReach(ArrayRef(Parts).take_front(I), D) ||
            (D.Kind == Declaration::Namespace && !(IsNamedSo && I + 1 == Parts.size())))
          continue;
        bool InOtherLibrary = I != 0 && D.Scope.front() != Parts.front() &&
                              !StringRef(H->Name).starts_with((Parts.front() + "/").str());
        Ranked.emplace_back(
            Rank(InOtherLibrary, !IsNamedSo, D.Kind == Declaration::UsingDeclaration, Order),
            Provider{R->Includes.empty() ? H->Name : R->Includes.front(), R, H->IsLegacy});
      }
  }
  std::ranges::stable_sort(Ranked, {}, [](const auto &Entry) { return Entry.first; });
  std::vector<Provider> Providers;
  for (Provider &Next : llvm::make_second_range(Ranked))
    if (std::ranges::count(Providers, Next.Header, &Provider::Header) == 0)
      Providers.push_back(std::move(Next));
  return Providers;
}

} // namespace tensorlift::codemod
