#include "cache/PreambleCache.h"

#include "support/Files.h"
#include "support/Serialize.h"

namespace tensorlift::codemod {

/// Change this with anything that changes what an entry holds. Until then, entries outlive
/// upgrades.
constexpr StringRef CacheFormat = "1";

static std::string keyOf(const PreambleCache::Request &R) {
  return cacheKey(CacheFormat.str() + serialize(*R.Command) + R.Start.text() +
                  serialize(R.ForgiveLibraries));
}

std::optional<PreambleCache::Entry> PreambleCache::load(StringRef Key,
                                                        InputChecker &Checker) const {
  std::optional<Entry> Stored = deserialize<Entry>(Folder.read(Key + ".inputs"));
  if (!Stored)
    return std::nullopt;
  // The folder may have been restored to another place.
  Stored->Inputs.back().Path = Folder.pathOf(Key + ".pch");
  if (!Checker.areUnchanged(Stored->Inputs))
    return std::nullopt;
  Stored->Inputs = {};
  return Stored;
}

void PreambleCache::build(StringRef Key, const Request &R) const {
  InputRecorder Read, Written;
  FrontendSetup Setup{*R.Command};
  Setup.ForgiveLibraries = R.ForgiveLibraries;
  std::string Main = "/tensorlift-shared-includes.h";
  Setup.Command.push_back(Main);
  Setup.Files = {{Main, R.Start.text()}};
  Setup.WriteHeader = Folder.pathOf(Key + ".pch");
  Setup.SkipBodies = true;
  Setup.Recorder = &Read;
  std::optional<HeaderNames> Names = precompile(Setup);
  Written.note(Setup.WriteHeader);
  std::optional<std::vector<Input>> Inputs = Read.inputs(), Output = Written.inputs();
  if (!Names || !Inputs || !Output)
    return;
  std::string Identity = Key.str();
  for (const Input &Source : *Inputs)
    Identity += Source.Path + serialize(Source.ContentHash);
  Inputs->push_back(Output->front());
  Folder.write(Key + ".inputs", serialize(Entry{*Names, *Inputs, cacheKey(Identity)}));
}

bool PreambleCache::suits(const Entry &E, const Request &R) {
  auto Matters = [&](StringRef Macro) {
    auto [It, IsNew] = Mentions.try_emplace({&E, Macro.str()});
    if (IsNew)
      It->second = StringRef(E.Names.Vocabulary).contains(("\n" + Macro + "\n").str());
    return It->second;
  };
  auto Shadows = [&](const std::string &Dir, bool Angled) {
    auto [It, IsNew] = Shadowing.try_emplace({&E, Dir, Angled});
    if (IsNew)
      It->second =
          llvm::any_of(Angled ? E.Names.AngledNames : E.Names.QuotedNames, [&](StringRef Name) {
            return !Name.starts_with("/") && isFile(Dir + "/" + Name);
          });
    return It->second;
  };
  const Flags &Options = R.TU->Options;
  return llvm::none_of(R.Start.MacrosBefore, Matters) &&
         llvm::none_of(
             R.TU->ExtraDefines,
             [&](StringRef Flag) { return Matters(Flag.drop_front(2).split('=').first); }) &&
         llvm::none_of(Options.QuoteDirs, [&](auto &Dir) { return Shadows(Dir, false); }) &&
         llvm::none_of(Options.IncludeDirs,
                       [&](auto &Dir) { return Shadows(Dir, false) || Shadows(Dir, true); });
}

std::vector<PreambleCache::Header> PreambleCache::provide(ArrayRef<Request> Requests,
                                                          const std::set<size_t> &Wanted) {
  std::vector<Header> Headers(Requests.size());
  if (!Folder.isOn())
    return Headers;

  std::map<std::string, std::vector<size_t>> Users;
  for (auto [Index, R] : llvm::enumerate(Requests))
    if (!R.Start.Includes.empty())
      Users[keyOf(R)].push_back(Index);
  Strings Missing;
  for (const auto &[Key, Indices] : Users) {
    if (Entries.contains(Key))
      continue;
    if (std::optional<Entry> Stored = load(Key, Folder.Checker))
      Entries[Key] = std::move(Stored);
    else if ((Indices.size() > 1 || !Requests[Indices.front()].TU->Targets.empty()) &&
             llvm::any_of(Indices, [&](size_t Index) { return Wanted.contains(Index); }))
      Missing.push_back(Key);
  }

  runInWorkers(
      Missing.size(),
      [&](size_t I) {
        build(Missing[I], Requests[Users[Missing[I]].front()]);
        return std::string();
      },
      Limits, "Precompiling library headers");
  InputChecker AfterBuilding;
  for (const std::string &Key : Missing)
    Entries[Key] = load(Key, AfterBuilding);

  for (const auto &[Key, Indices] : Users)
    if (auto It = Entries.find(Key); It != Entries.end() && It->second)
      for (size_t Index : Indices)
        if (suits(*It->second, Requests[Index]))
          Headers[Index] = {Folder.pathOf(Key + ".pch"), It->second->Identity};
  return Headers;
}

} // namespace tensorlift::codemod
