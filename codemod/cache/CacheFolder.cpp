#include "cache/CacheFolder.h"

#include "support/Files.h"
#include "support/Programs.h"

#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"

#include "llvm/Support/xxhash.h"

namespace tensorlift::codemod {

namespace fs = llvm::sys::fs;

constexpr uint64_t MaxCacheBytes = uint64_t{4} << 30;
constexpr size_t DigestLength = 32;

static std::string digestOf(StringRef Bytes) {
  llvm::XXH128_hash_t Hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return llvm::utohexstr(Hash.high64, true, 16) + llvm::utohexstr(Hash.low64, true, 16);
}

std::string cacheKey(StringRef Identity) {
  static const std::string Compiler = [] {
    std::string Text = clang::getClangFullVersion();
    for (StringRef Variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
      Text += '\n' + environment(Variable);
    return digestOf(Text);
  }();
  return digestOf(Compiler + digestOf(Identity));
}

std::string sealed(StringRef Bytes) { return digestOf(Bytes) + Bytes.str(); }

StringRef unsealed(StringRef Sealed) {
  StringRef Bytes = Sealed.substr(DigestLength);
  return Sealed.starts_with(digestOf(Bytes)) ? Bytes : "";
}

CacheFolder::CacheFolder(std::string Directory) : Directory(std::move(Directory)) {
  if (isOn() && fs::create_directories(this->Directory, /*IgnoreExisting=*/true, fs::owner_all))
    this->Directory.clear();
}

std::string CacheFolder::pathOf(const Twine &Name) const {
  // `pruneCache` touches only files with this prefix.
  return joinPath(Directory, "llvmcache-" + Name);
}

std::string CacheFolder::read(const Twine &Name) const {
  return unsealed(readFileOrEmpty(pathOf(Name))).str();
}

void CacheFolder::write(const Twine &Name, StringRef Bytes) const {
  llvm::consumeError(writeFile(pathOf(Name), sealed(Bytes)));
}

void CacheFolder::prune() const {
  llvm::CachePruningPolicy Policy;
  Policy.MaxSizeBytes = MaxCacheBytes;
  Policy.Interval = std::chrono::minutes(1);
  Policy.Expiration = std::chrono::days(30);
  llvm::pruneCache(Directory, Policy);
}

} // namespace tensorlift::codemod
