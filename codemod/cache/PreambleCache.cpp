#include "cache/PreambleCache.h"

#include "cache/Precompile.h"
#include "support/Files.h"
#include "support/Serialize.h"

namespace tensorlift::codemod {

/// Change this with anything that changes what an entry holds. Until then, entries outlive
/// upgrades.
constexpr StringRef CacheFormat = "4";

static StringRef macroOf(StringRef Flag) {
  return Flag.drop_front(2).take_until([](char C) { return C == '=' || C == '('; });
}

/// Such a macro is set for the sake of libraries, so a header without it would be built in vain.
static bool isForLibraries(StringRef Flag) {
  return macroOf(Flag).starts_with("_") || macroOf(Flag) == "NDEBUG";
}

/// The last flag for each macro, in an order that does not depend on the project.
static Strings effectiveMacros(ArrayRef<std::string> Flags) {
  std::map<StringRef, StringRef> Last;
  for (StringRef Flag : Flags)
    Last[macroOf(Flag)] = Flag;
  return {llvm::make_second_range(Last).begin(), llvm::make_second_range(Last).end()};
}

std::string PreambleCache::Recipe::identity() const {
  return CacheFormat.str() + serialize(Command) + serialize(Headers) + serialize(ForgiveLibraries) +
         (Before.empty() ? "" : Before.back()->Identity);
}

std::string PreambleCache::Recipe::key() const {
  return cacheKey(identity() + serialize(Kept) + (Before.empty() ? "" : Before.back()->Path));
}

std::optional<PrecompiledHeader> PreambleCache::load(StringRef Key, InputChecker &Checker) const {
  std::optional<Entry> Stored = deserialize<Entry>(Folder.read(Key + ".inputs"));
  if (!Stored)
    return std::nullopt;
  // The folder may have been restored to another place.
  if (std::string &Path = Stored->Header.Path; !Path.empty())
    Stored->Inputs.back().Path = Path = Folder.pathOf(Path);
  if (!Checker.areUnchanged(Stored->Inputs))
    return std::nullopt;
  return std::move(Stored->Header);
}

void PreambleCache::build(const Recipe &Wanted) const {
  const std::string Key = Wanted.key(), Main = "/tensorlift-" + Key + ".h";
  InputRecorder Read, Written;
  FrontendSetup Setup{Wanted.Command};
  Setup.Command.push_back(Main);
  std::string &Text = Setup.Files[Main];
  for (const std::string &Name : Wanted.Headers)
    Text += "#include <" + Name + ">\n";
  Setup.Precompiled = Wanted.Before;
  Setup.WriteHeader = Folder.pathOf(Key + ".pch");
  Setup.SkipBodies = Wanted.Kept != KeptBodies::All;
  Setup.ForgiveLibraries = Wanted.ForgiveLibraries;
  Setup.Recorder = &Read;

  Entry Result;
  Result.Header.Bodies = Wanted.Kept;
  bool IsWritten = true;
  precompile(Setup, Result.Header, [&](StringRef Bytes) {
    Result.Header.Path = cacheKey(Bytes) + ".pch";
    IsWritten = !llvm::errorToBool(writeFile(Folder.pathOf(Result.Header.Path), Bytes));
    Written.note(Folder.pathOf(Result.Header.Path));
  });
  std::optional<std::vector<Input>> Inputs = Read.inputs(), Output = Written.inputs();
  // The errors may come from a header of the chain that another run has deleted.
  if (!IsWritten || !Inputs || !Output ||
      !llvm::all_of(Wanted.Before, [](const auto *Header) { return isFile(Header->Path); }))
    return;
  std::string Identity = Wanted.identity();
  for (const Input &Source : *Inputs)
    Identity += Source.Path + serialize(Source.ContentHash);
  Result.Header.Identity = cacheKey(Identity);
  Result.Inputs = std::move(*Inputs);
  llvm::append_range(Result.Inputs, *Output);
  Folder.write(Key + ".inputs", serialize(std::move(Result)));
}

const PrecompiledHeader *PreambleCache::find(const Recipe &Wanted) {
  auto [It, IsNew] = Entries.try_emplace(Wanted.key());
  if (IsNew)
    It->second = load(It->first, Folder.Checker);
  return It->second ? &*It->second : nullptr;
}

bool PreambleCache::mentions(const PrecompiledHeader &Header, StringRef Flag) {
  auto [It, IsNew] = Mentions.try_emplace({&Header, macroOf(Flag).str()});
  if (IsNew)
    It->second = Header.mentions(macroOf(Flag));
  return It->second;
}

bool PreambleCache::shadows(const std::string &Dir, const PrecompiledHeader &Header, bool Angled,
                            const Request &R) {
  auto Names = llvm::concat<const std::string>(
      Header.QuotedNames, Angled ? ArrayRef(Header.AngledNames) : ArrayRef<std::string>());
  auto [It, IsNew] = Shadowing.try_emplace({&Header, Dir, Angled});
  if (IsNew)
    It->second = llvm::any_of(
        Names, [&](StringRef Name) { return !Name.starts_with("/") && isFile(Dir + "/" + Name); });
  auto IsSought = [&](StringRef Path) {
    return Path.consume_front(realPath(Dir) + "/") && llvm::is_contained(Names, Path);
  };
  return It->second || (R.Created && llvm::any_of(llvm::make_first_range(*R.Created), IsSought));
}

bool PreambleCache::suits(const PrecompiledHeader &Header, const Request &R) {
  const Flags &Options = R.TU->Options;
  auto AnyShadows = [&](const Strings &Dirs, bool Angled) {
    return llvm::any_of(Dirs, [&](auto &Dir) { return shadows(Dir, Header, Angled, R); });
  };
  return llvm::none_of(R.TU->ExtraDefines, [&](auto &Flag) { return mentions(Header, Flag); }) &&
         !AnyShadows(Options.QuoteDirs, false) && !AnyShadows(Options.IncludeDirs, true);
}

std::pair<HeaderChain, std::optional<PreambleCache::Recipe>>
PreambleCache::resolve(const Request &R) {
  Recipe Next;
  Next.ForgiveLibraries = R.ForgiveLibraries;
  // A project's macros and folders enter the command only from the first header on that they
  // affect.
  const Strings *Base = R.SharedCommand;
  Strings Macros, LeftOut = effectiveMacros(R.TU->Options.Macros);
  auto AddMacros = [&](auto Matters) {
    llvm::copy_if(LeftOut, std::back_inserter(Macros), Matters);
    return std::erase_if(LeftOut, Matters) != 0;
  };
  AddMacros(isForLibraries);
  auto AddFolders = [&](const PrecompiledHeader &Header) {
    auto Matters = [&](const std::string &Dir) {
      return !llvm::is_contained(*Base, Dir) && shadows(Dir, Header, /*Angled=*/true, R);
    };
    return Base != R.Command && llvm::any_of(R.TU->Options.SystemDirs, Matters) &&
           std::exchange(Base, R.Command);
  };

  HeaderChain &Chain = Next.Before;
  while (Chain.size() != R.Start.Headers.size()) {
    Next.Command = *Base;
    llvm::append_range(Next.Command, Macros);
    Next.Headers = R.Start.Headers[Chain.size()];
    const bool WithBodies =
        R.Bodies != LibraryBodies::Never && (Chain.empty() || Chain.back()->hasBodies());
    // Other bodies reach the project's code only through hooks, which each parse looks for.
    Next.Kept = !WithBodies        ? KeptBodies::None
                : R.Start.IsListed ? KeptBodies::OfTemplates
                                   : KeptBodies::All;
    const PrecompiledHeader *Found = find(Next);
    if (WithBodies && R.Bodies != LibraryBodies::Required &&
        (Found ? Found->Path.empty() : R.Bodies == LibraryBodies::IfCached)) {
      Next.Kept = KeptBodies::None;
      Found = find(Next);
    }
    if (!Found)
      return {Chain, Next};
    if (AddMacros([&](StringRef Flag) { return mentions(*Found, Flag); }) || AddFolders(*Found))
      continue;
    if (Found->Path.empty() || !suits(*Found, R))
      break;
    Chain.push_back(Found);
  }
  return {Chain, std::nullopt};
}

std::vector<HeaderChain> PreambleCache::provide(ArrayRef<Request> Requests,
                                                const std::set<size_t> &Wanted) {
  std::vector<HeaderChain> Chains(Requests.size());
  while (Folder.isOn()) {
    struct Demand {
      Recipe Missing;
      unsigned Users = 0;
      bool IsWanted = false;
    };
    std::map<std::string, Demand> Demands;
    for (auto [Index, R] : llvm::enumerate(Requests)) {
      std::optional<Recipe> Missing;
      if (!R.Start.Headers.empty())
        std::tie(Chains[Index], Missing) = resolve(R);
      if (!Missing)
        continue;
      Demand &D = Demands.try_emplace(Missing->key(), *Missing).first->second;
      // Other projects will use a target's headers, and CUDA's.
      D.Users += R.TU->Targets.empty() && !Missing->Headers.empty() ? 1 : 2;
      D.IsWanted |= Wanted.contains(Index);
    }
    std::vector<const Recipe *> ToBuild;
    for (const Demand &D : llvm::make_second_range(Demands))
      if (D.IsWanted && D.Users > 1)
        ToBuild.push_back(&D.Missing);
    if (ToBuild.empty())
      break;

    const Strings &Shown = ToBuild.front()->Headers;
    runInWorkers(
        ToBuild.size(),
        [&](size_t I) {
          build(*ToBuild[I]);
          return std::string();
        },
        Limits, "Precompiling " + (Shown.empty() ? "CUDA's headers" : "<" + Shown.back() + ">"));
    InputChecker AfterBuilding;
    for (const Recipe *Built : ToBuild)
      Entries[Built->key()] = load(Built->key(), AfterBuilding).value_or(PrecompiledHeader());
  }
  return Chains;
}

} // namespace tensorlift::codemod
