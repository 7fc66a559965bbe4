#include "rules/Target.h"

#include "support/Files.h"

namespace tensorlift::codemod {

bool Shim::empty() const {
  return ForcedIncludes.empty() && FirstDirs.empty() && LastDirs.empty() && Macros.empty() &&
         OffMacros.empty();
}

bool Shim::holds(StringRef Path) const {
  return llvm::is_contained(ForcedIncludes, Path) || isUnderAny(Path, FirstDirs) ||
         isUnderAny(Path, LastDirs);
}

Strings Shim::flags() const {
  Strings Flags = Macros;
  for (const std::string &Dir : FirstDirs)
    Flags.push_back("-I" + Dir);
  for (const std::string &Path : ForcedIncludes)
    Flags.insert(Flags.end(), {"-include", Path});
  return Flags;
}

llvm::VersionTuple Target::oldestVersion() const {
  return Version.empty() || (!MinVersion.empty() && MinVersion < Version) ? MinVersion : Version;
}

std::string Target::whyTooNew(llvm::VersionTuple Since) const {
  llvm::VersionTuple Oldest = oldestVersion();
  if (Oldest.empty() || Oldest >= Since)
    return "";
  return "the replacement needs " + Library + " " + Since.getAsString() +
         ", and the code has to build with " + Oldest.getAsString();
}

bool Target::hasHeaderPrefix(StringRef Header) const {
  return llvm::any_of(HeaderPrefixes, [&](StringRef Prefix) { return Header.starts_with(Prefix); });
}

bool Target::hasOrHad(StringRef Header) const {
  auto Holds = [&](StringRef Dir) { return isFile(Dir + "/" + Header); };
  return hasHeaderPrefix(Header) || llvm::any_of(Compat.LastDirs, Holds) ||
         llvm::any_of(FallbackDirs, Holds);
}

Strings Target::lastDirs(bool WithShim) const {
  Strings Dirs = FallbackDirs;
  if (WithShim)
    llvm::append_range(Dirs, Compat.LastDirs);
  return Dirs;
}

} // namespace tensorlift::codemod
