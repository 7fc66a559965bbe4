#include "evidence/HeaderCache.h"

#include "support/Files.h"
#include "support/Serialize.h"

#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

namespace tensorlift::codemod {

namespace fs = llvm::sys::fs;

/// Change this with anything that changes what an entry holds.
constexpr StringRef CacheFormat = "1";
constexpr uint64_t MaxCacheBytes = uint64_t{4} << 30;

static std::string keyOf(const HeaderCache::Request &R) {
  std::string Identity = serialize(R.Setup.Command) + R.Start.text() + CacheFormat.str() +
                         clang::getClangFullVersion() + (R.Setup.ForgiveLibraries ? "1" : "0");
  llvm::XXH128_hash_t Hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Identity));
  return llvm::utohexstr(Hash.high64, true, 16) + llvm::utohexstr(Hash.low64, true, 16);
}

std::string HeaderCache::pathOf(StringRef Key, StringRef Extension) const {
  // `pruneCache` touches only files with this prefix.
  return joinPath(Directory, "llvmcache-" + Key + "." + Extension);
}

uint64_t HeaderCache::fingerprint(StringRef Key, const HeaderInputs &Inputs) const {
  auto Header = llvm::MemoryBuffer::getFile(pathOf(Key, "pch"), /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!Header)
    return 0;
  std::vector<uint64_t> Facts = {llvm::xxh3_64bits((*Header)->getBuffer()),
                                 llvm::xxh3_64bits(serialize(Inputs))};
  for (const std::string &Path : Inputs.Files) {
    fs::file_status Status;
    Facts.push_back(fs::status(Path, Status) ? ~uint64_t{0} : Status.getSize());
    Facts.push_back(Status.getLastModificationTime().time_since_epoch().count());
  }
  return llvm::xxh3_64bits(serialize(std::move(Facts)));
}

std::optional<HeaderCache::Entry> HeaderCache::load(StringRef Key) const {
  std::optional<Entry> Stored = deserialize<Entry>(readFileOrEmpty(pathOf(Key, "inputs")));
  if (Stored && Stored->Fingerprint != 0 && Stored->Fingerprint == fingerprint(Key, Stored->Inputs))
    return Stored;
  return std::nullopt;
}

void HeaderCache::build(StringRef Key, const Request &R) const {
  FrontendSetup Setup = R.Setup;
  std::string Main = "/tensorlift-shared-includes.h";
  Setup.Command.push_back(Main);
  Setup.Files = {{Main, R.Start.text()}};
  Setup.WriteHeader = pathOf(Key, "pch");
  Setup.SkipBodies = true;
  std::optional<HeaderInputs> Inputs = precompile(Setup);
  if (!Inputs)
    return;
  // Both files are renamed into place. If this one is not written, the entry does not exist.
  llvm::consumeError(llvm::writeToOutput(pathOf(Key, "inputs"), [&](raw_ostream &Out) {
    Out << serialize(Entry{*Inputs, fingerprint(Key, *Inputs)});
    return Error::success();
  }));
}

bool HeaderCache::suits(const Entry &E, const Request &R) {
  auto Matters = [&](StringRef Macro) {
    return StringRef(E.Inputs.Vocabulary).contains(("\n" + Macro + "\n").str());
  };
  auto Shadows = [&](const std::string &Dir, bool Angled) {
    auto [It, IsNew] = Shadowing.try_emplace({&E, Dir, Angled});
    if (IsNew)
      It->second =
          llvm::any_of(Angled ? E.Inputs.AngledNames : E.Inputs.QuotedNames, [&](StringRef Name) {
            return !Name.starts_with("/") && isFile(Dir + "/" + Name);
          });
    return It->second;
  };
  const Flags &Options = R.Parsed->Options;
  return llvm::none_of(R.Start.MacrosBefore, Matters) &&
         llvm::none_of(
             R.Parsed->Turned,
             [&](StringRef Flag) { return Matters(Flag.drop_front(2).split('=').first); }) &&
         llvm::none_of(Options.QuoteDirs, [&](auto &Dir) { return Shadows(Dir, false); }) &&
         llvm::none_of(Options.IncludeDirs,
                       [&](auto &Dir) { return Shadows(Dir, false) || Shadows(Dir, true); });
}

Strings HeaderCache::provide(ArrayRef<Request> Requests) {
  Strings Paths(Requests.size());
  if (Directory.empty() || fs::create_directories(Directory, true, fs::owner_all))
    return Paths;

  std::map<std::string, std::vector<size_t>> Users;
  for (auto [Index, R] : llvm::enumerate(Requests))
    if (!R.Start.Includes.empty())
      Users[keyOf(R)].push_back(Index);
  Strings Missing;
  for (const auto &[Key, Indices] : Users) {
    if (Entries.contains(Key))
      continue;
    if (std::optional<Entry> Stored = load(Key))
      Entries[Key] = std::move(Stored);
    else if (Indices.size() > 1 || Requests[Indices.front()].Parsed->UsesTorch)
      Missing.push_back(Key);
  }

  if (!Missing.empty()) {
    llvm::CachePruningPolicy Policy;
    Policy.MaxSizeBytes = MaxCacheBytes;
    Policy.Interval = std::chrono::seconds(0);
    Policy.Expiration = std::chrono::days(30);
    llvm::pruneCache(Directory, Policy);
  }
  runInWorkers(
      Missing.size(),
      [&](size_t I) {
        build(Missing[I], Requests[Users[Missing[I]].front()]);
        return std::string();
      },
      Limits, "Precompiling library headers");
  for (const std::string &Key : Missing)
    Entries[Key] = load(Key);

  for (const auto &[Key, Indices] : Users)
    if (auto It = Entries.find(Key); It != Entries.end() && It->second)
      for (size_t Index : Indices)
        if (suits(*It->second, Requests[Index]))
          Paths[Index] = pathOf(Key, "pch");
  return Paths;
}

} // namespace tensorlift::codemod
