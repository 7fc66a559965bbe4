#include "launch/Precompiled.h"

#include "cache/CacheFolder.h"
#include "source/Outline.h"
#include "support/Files.h"
#include "support/Programs.h"
#include "support/Serialize.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;

/// Precompiling costs about what three compiles save, so a small build is better off without.
constexpr unsigned UsesBeforePrecompiling = 2;
constexpr unsigned MaxIncludeDepth = 8;
constexpr StringRef Failed = "failed";

/// An empty header. In a list of inputs, it stands between the leading headers and the rest.
std::string endMarker() {
  return resourcePath("compat/stable/include/tensorlift/stable/precompiled.h");
}

/// Headers of the C and C++ libraries may be included in any order.
bool isStandard(StringRef Name, const Toolchain &Tools) {
  const std::string Cxx = Name.consume_back(".h") ? "c" + Name.str() : Name.str();
  return !Tools.StandardDirs.empty() && StringRef(Cxx).find_first_of("./") == StringRef::npos &&
         isFile(joinPath(Tools.StandardDirs.front(), Cxx));
}

/// Reading these ahead of the file changes nothing, since the lines that name them then have no
/// effect. They end at the first line that could matter to a later one.
void findLeadingHeaders(StringRef Path, const Flags &Parsed, const BuildLibraries &Libraries,
                        Strings &Found, unsigned Depth = 0) {
  const Outline File = outline(readFileOrEmpty(Path));
  for (const Directive &D : File.leadingDirectives()) {
    // What looks like a guard in a source is rather a setting, such as NDEBUG.
    if (Depth != 0 && File.isPartOfGuard(D))
      continue;
    if (D.Kind != Directive::Include)
      return;
    std::string Own = D.Angled ? "" : findIn(parentPath(Path), D.Name);
    if (Own.empty() && !D.Angled)
      Own = findIn(Parsed.QuoteDirs, D.Name);
    // `-include` looks in the working directory first.
    if (Own.empty() && !isFile(D.Name) &&
        !findIn(Libraries.target().Substitute->IncludeDirs, D.Name).empty()) {
      Found.push_back(D.Name);
      continue;
    }
    if (Own.empty())
      Own = findIn(Parsed.IncludeDirs, D.Name);
    if (Own.empty() && isStandard(D.Name, Libraries.Tools))
      continue;
    if (!Own.empty() && Depth != MaxIncludeDepth)
      findLeadingHeaders(Own, Parsed, Libraries, Found, Depth + 1);
    return;
  }
}

std::string compilerPath(const CompileJob &Job) {
  llvm::ErrorOr<std::string> Path = llvm::sys::findProgramByName(Job.Compiler);
  return Path ? realPath(*Path) : "";
}

/// Changes whenever the file does.
std::string stamp(StringRef Path) {
  fs::file_status Status;
  if (fs::status(Path, Status))
    return "";
  return (Path + " " + Twine(Status.getSize()) + " " + Twine(Status.getUniqueID().getFile()) + " " +
          Twine(Status.getLastModificationTime().time_since_epoch().count()))
      .str();
}

/// Without the name of the module, so that projects can share the result. GCC would notice if the
/// headers used it.
Strings sharedOptions(const CompileJob &Job) {
  Strings Options = Job.Options;
  std::erase_if(Options,
                [](StringRef Word) { return Word.starts_with("-DTORCH_EXTENSION_NAME="); });
  return Options;
}

/// Folders of headers count only by the `Headers` that were found in them.
std::string keyFor(const CompileJob &Job, ArrayRef<std::string> Leading,
                   ArrayRef<std::string> Headers = {}) {
  Strings Identity = Leading;
  Identity.push_back(stamp(compilerPath(Job)));
  StringRef Previous;
  const Strings Options = sharedOptions(Job);
  for (StringRef Word : Options)
    if (!llvm::is_contained({"-I", "-isystem"}, std::exchange(Previous, Word)) &&
        !llvm::is_contained({"-I", "-isystem"}, Word) && !Word.starts_with("-I"))
      Identity.push_back(Word.str());
  llvm::append_range(Identity, llvm::map_range(Headers, stamp));
  return "gcc-" + cacheKey(serialize(std::move(Identity)));
}

/// Returns what the cache should remember, or nothing if another compiler is at it.
std::optional<std::string> precompile(const CompileJob &Job, ArrayRef<std::string> Leading,
                                      const std::string &Path) {
  const std::string Draft = Path + ".draft", Marker = endMarker();
  int Lock = -1;
  if (fs::openFileForWrite(Path + ".lock", Lock))
    return std::nullopt;
  const llvm::scope_exit Unlock([&] { std::ignore = fs::closeFile(Lock); });
  if (fs::tryLockFile(Lock))
    return std::nullopt;

  const Strings Options = sharedOptions(Job);
  llvm::SmallVector<StringRef> Command = {Job.Compiler};
  llvm::append_range(Command, llvm::concat<const std::string>(Options, Leading));
  // With `-MD`, the result remembers its headers for the build's own lists of dependencies.
  Command.append({"-MD", "-MF", "/dev/null", "-x", "c++-header", Marker, "-o", Draft});
  if (!llvm::expectedToOptional(outputOf(Command)) || fs::rename(Draft, Path))
    return Failed.str();
  return stamp(Path);
}

/// The flags that make the compiler read the target's headers with which the job's source starts,
/// ahead of that source. Empty if there are none, or if they should not be precompiled.
Strings leadingHeaderFlags(const CompileJob &Job, const Flags &Parsed,
                           const BuildLibraries &Libraries) {
  // The bytes of a reproducible build must not depend on the cache. A compiler cache would give up.
  if (!environment("TENSORLIFT_NO_PRECOMPILED_HEADERS").empty() ||
      !environment("SOURCE_DATE_EPOCH").empty() ||
      llvm::Regex("nvcc|clang|ccache|distcc").match(llvm::sys::path::filename(compilerPath(Job))))
    return {};
  Strings Headers, Result;
  findLeadingHeaders(joinPath(realPath("."), Job.Source), Parsed, Libraries, Headers);
  if (!Headers.empty())
    Headers.push_back(endMarker());
  for (const std::string &Name : Headers)
    Result.insert(Result.end(), {"-include", Name});
  return Result;
}

/// Counts this use of `Key`.
bool isUsedOften(const CacheFolder &Cache, const std::string &Key) {
  unsigned Uses = 0;
  if (llvm::to_integer(Cache.read(Key), Uses) && Uses >= UsesBeforePrecompiling)
    return true;
  Cache.write(Key, std::to_string(Uses + 1));
  return false;
}

} // namespace

Strings precompiledHeaderFlags(const CompileJob &Job, const Flags &Parsed,
                               const BuildLibraries &Libraries) {
  const Strings Leading = leadingHeaderFlags(Job, Parsed, Libraries);
  llvm::SmallString<256> UserCache;
  if (Leading.empty() || !llvm::sys::path::cache_directory(UserCache))
    return {};
  // This comes first, since listing the inputs takes a tenth as long as compiling.
  const CacheFolder Cache(joinPath(UserCache, "tensorlift"));
  if (!Cache.isOn() || !isUsedOften(Cache, keyFor(Job, Leading)))
    return {};

  const Strings Inputs = Job.inputs(Leading);
  const auto End = llvm::find(Inputs, endMarker());
  if (End == Inputs.end())
    return {};
  // The first is the source.
  const auto Headers = ArrayRef(Inputs).slice(1, End - Inputs.begin() - 1);
  const llvm::Regex OfGcc("/gcc/[^/]+/[^/]+/include/stddef\\.h$");
  if (llvm::none_of(Headers, [&](StringRef Path) {
        return Path.ends_with("/stddef.h") && OfGcc.match(Path);
      }))
    return {};

  // The entry holds the outcome of `precompile`.
  const std::string Key = keyFor(Job, Leading, Headers);
  const std::string Header = Cache.pathOf(Key + ".h"), Precompiled = Header + ".gch";
  std::string Entry = Cache.read(Key);
  if (Entry.empty() || (Entry != Failed && Entry != stamp(Precompiled))) {
    Cache.prune();
    Entry = precompile(Job, Leading, Precompiled).value_or("");
    if (!Entry.empty())
      Cache.write(Key, Entry);
  }
  // If GCC turns the precompiled header down, it reads this empty one, and the source as it is.
  if (Entry.empty() || Entry == Failed ||
      (!isFile(Header) && llvm::errorToBool(writeFile(Header, ""))))
    return {};
  Strings Result = {"-include", Header};
  // GCC crashes on this flag if it has no list to add to.
  if (Job.ListsDependencies)
    Result.emplace_back("-fpch-deps");
  return Result;
}

} // namespace tensorlift::codemod
