#include "audit/Audit.h"

#include "support/Files.h"
#include "support/Yaml.h"
#include "target/StableAbi.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

using llvm::VersionTuple;

bool isNamedLikeShim(StringRef Symbol) {
  return Symbol.starts_with("aoti_torch_") || Symbol.starts_with("torch_");
}

/// A function that only takes a tensor belongs to whoever declared it, so the name's own scope
/// decides. pybind11 has no library, and what it leaves undefined is PyTorch's conversions.
bool isUnstable(StringRef Symbol) {
  static constexpr StringRef Namespaces[] = {"2at",    "3c10",    "4c10d",
                                             "5torch", "6caffe2", "8pybind11"};
  if (Symbol.consume_front("_Z")) {
    // Past the marks of a vtable, thunk, guard or local name, and the qualifiers of a method.
    const size_t Nested = Symbol.take_until([](char C) { return C == 'N'; }).size();
    if (!llvm::isDigit(Symbol.empty() ? '0' : Symbol.front())) {
      const StringRef Scope = Symbol.substr(Nested + 1).ltrim("rVKRO");
      return llvm::is_contained({'N', 'T', 'G', 'Z'}, Symbol.front()) &&
             llvm::any_of(Namespaces, [&](StringRef Name) { return Scope.starts_with(Name); });
    }
    Symbol = Symbol.drop_while(llvm::isDigit);
  }
  static const llvm::Regex Global("^(_?TH([A-Z]+[a-z]|P_)|FLAGS_(caffe2|torch)_)");
  return (Symbol.starts_with("FLAGS_") || Symbol.take_front(3).contains("TH")) &&
         Global.match(Symbol);
}

struct SymbolTable {
  /// By symbol, the release that added it.
  llvm::StringMap<VersionTuple> Releases;
  /// How the weak symbols start whose absence changes no result.
  Strings Dispensable;
};

Expected<SymbolTable> readSymbolTable() {
  const std::string Path = resourcePath("compat/stable/symbols.yaml");
  YamlReader In(readFileOrEmpty(Path), Path);
  SymbolTable Table{{}, In.texts(&In.required(In.root(), "dispensable"))};
  for (const YamlNode &Entry : In.list(&In.required(In.root(), "releases")))
    for (const std::string &Symbol : In.texts(&In.required(Entry, "adds")))
      Table.Releases[Symbol] = In.version(&In.required(Entry, "version"));
  if (Error Failed = In.takeError())
    return Failed;
  return Table;
}

/// A wheel that brings its own copy of PyTorch is tied to that release all the more.
bool isCopyOfTorch(const Binary &B) {
  static const llvm::Regex Name("^lib(torch|c10)(_cpu|_cuda|_hip|_xpu|_python)?[-.]");
  return Name.match(llvm::sys::path::filename(B.Member));
}

} // namespace

Expected<std::vector<Binary>> readTorchSymbols(StringRef Path) {
  return readBinaries(
      Path, [](StringRef Symbol) { return isNamedLikeShim(Symbol) || isUnstable(Symbol); });
}

Expected<Audit> audit(ArrayRef<Binary> Binaries) {
  Expected<SymbolTable> Table = readSymbolTable();
  if (!Table)
    return Table.takeError();
  const llvm::StringMap<VersionTuple> &Releases = Table->Releases;
  const auto [First, Last] =
      std::ranges::minmax(llvm::map_to_vector(Releases, [](auto &Entry) { return Entry.second; }));
  llvm::StringSet<> Own, OfBackEnd;
  for (const Binary &B : Binaries)
    if (!isCopyOfTorch(B))
      Own.insert_range(B.Defined);
  // An object gets these when it is linked.
  if (llvm::any_of(Binaries, std::mem_fn(&Binary::IsObject)) && isFile(stableLibrary())) {
    Expected<std::vector<Binary>> BackEnd = readTorchSymbols(stableLibrary());
    if (!BackEnd)
      return BackEnd.takeError();
    for (const Binary &B : *BackEnd)
      OfBackEnd.insert_range(B.Defined);
  }

  Audit Result;
  Result.LastKnown = Last;
  auto Require = [&](VersionTuple Release, StringRef Symbol) {
    if (Result.Oldest < Release) {
      Result.Oldest = Release;
      Result.NewestSymbol = Release == First ? "" : Symbol;
    }
  };
  for (const Binary &B : Binaries) {
    Strings Unstable;
    auto Judge = [&](const std::string &Symbol, bool IsWeak) {
      if (Own.contains(Symbol))
        return;
      if (B.IsObject && OfBackEnd.contains(Symbol))
        Require(OldestStableRelease, "");
      else if (isUnstable(Symbol))
        Unstable.push_back(llvm::demangle(Symbol));
      else if (IsWeak)
        Require(First, "");
      else if (Releases.contains(Symbol))
        Require(Releases.at(Symbol), Symbol);
      else
        Result.Unknown.push_back(Symbol);
    };
    for (const std::string &Symbol : B.Required)
      Judge(Symbol, /*IsWeak=*/false);
    for (const std::string &Symbol : B.Weak)
      Judge(Symbol, /*IsWeak=*/true);
    sortUnique(Unstable);
    if (!Unstable.empty())
      Result.Offenders.push_back({B.Member, std::move(Unstable)});
  }
  sortUnique(Result.Unknown);

  for (const Binary &B : Binaries)
    for (StringRef Symbol : B.Weak)
      if (const VersionTuple Release = Releases.lookup(Symbol);
          Result.Oldest < Release &&
          llvm::none_of(
              Table->Dispensable, [&](StringRef Start) { return Symbol.starts_with(Start); }))
        Result.Wanted[Symbol.str()] = Release;
  return Result;
}

} // namespace tensorlift::codemod
