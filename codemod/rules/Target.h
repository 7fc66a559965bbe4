// The library that code is ported to, as plain data. A pack declares it; target/ then fills in what
// only an installation can tell.
#pragma once

#include "support/LLVM.h"

#include "llvm/Support/VersionTuple.h"

#include <functional>

namespace tensorlift::codemod {

/// Headers that bring back what a library has dropped, so that old code parses.
struct Shim {
  /// Read before every source.
  Strings ForcedIncludes;
  /// Folders that are searched before all others, and after all others.
  Strings FirstDirs, LastDirs;
  /// "-DNAME" flags for when it is on, and for when it is off.
  Strings Macros, OffMacros;
  /// Whether it works the same if the library's headers have been read before it, as they have in a
  /// parse that starts from a precompiled header.
  bool WorksInAnyOrder = false;
  /// Whether it brings back names of CUDA too, which a unit may use without the library.
  bool CoversCuda = false;

  bool empty() const;
  /// Whether `Path`, spelled as these folders are, is one of its files.
  bool holds(StringRef Path) const;
  /// The flags that turn it on, apart from `LastDirs`. They go before all include folders.
  Strings flags() const;
};

/// The Python package that builds a library's clients.
struct Builder {
  /// A word that each script which uses it spells.
  std::string Module;
  /// What it defines for every source, and for CUDA sources too.
  Strings Macros, CudaMacros;
};

/// Headers that take the place of a library which is not installed.
struct StandIn {
  /// These come before the project's system folders, which may hold the real library.
  Strings IncludeDirs;
  unsigned Standard = 0;
  /// Finding these runs a program, so it waits until a unit needs them.
  std::function<Strings()> findDependencyDirs;
  /// What to tell a user who did not ask for it.
  std::string Note;
};

struct Target {
  /// "Acme". Packs that name the same library share the target.
  std::string Library;
  /// A unit uses the library if it includes a header that starts with one of these: "acme/".
  Strings HeaderPrefixes;
  /// No other library has a macro or a global name that starts with one of these: "ACME_".
  Strings NamePrefixes;
  /// What CMake files and setup.py call it.
  std::string Package;
  Builder BuiltBy;
  /// Whether its headers are C++ even for a `.c` file.
  bool IsCxxOnly = false;
  /// The oldest C++ that its headers accept: 17, 20. Zero if any will do.
  unsigned Standard = 0;
  /// The value of `_GLIBCXX_USE_CXX11_ABI` that it was built with, if that is known.
  std::optional<bool> UsesCxx11Abi;
  /// "-DNAME" flags for each unit that uses it.
  Strings Macros;
  Strings IncludeDirs;
  /// Searched after all others, whether or not the shim is on.
  Strings FallbackDirs;
  Shim Compat;
  /// Large headers that many sources include. In each list, a header includes those before it.
  std::vector<Strings> HeadersToPrecompile;

  /// Empty if it is not known.
  llvm::VersionTuple Version;
  /// If these are set, the version is read from them: "acme/version.h", {"ACME_MAJOR", ...}.
  Strings VersionHeaders, VersionMacros;

  // The rest is not declared, but found.

  /// An older version that the result has to build with too. Empty for none.
  llvm::VersionTuple MinVersion;
  /// Flags without which the headers of this installation do not parse.
  Strings InstallationMacros;
  /// A folder that holds one of these headers is some installation's, and gives way to this one's.
  Strings Landmarks;
  /// Set if there is no installation.
  std::optional<StandIn> Substitute;

  /// The oldest version that the result has to build with. Empty if it is not known.
  llvm::VersionTuple oldestVersion() const;
  /// For the user, why code that needs the version `Since` cannot be written. Empty if it can.
  std::string whyTooNew(llvm::VersionTuple Since) const;
  bool hasHeaderPrefix(StringRef Header) const;
  /// Whether `#include <Header>` asks for a header that the library has or had.
  bool hasOrHad(StringRef Header) const;
  /// The folders that go after all others, so that a real header always wins.
  Strings lastDirs(bool WithShim) const;
  bool ownsName(StringRef Name) const {
    return llvm::any_of(NamePrefixes, [&](StringRef Prefix) { return Name.starts_with(Prefix); });
  }
};

} // namespace tensorlift::codemod
