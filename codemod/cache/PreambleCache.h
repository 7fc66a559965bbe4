// Precompiled library headers, shared between units, runs and projects.
#pragma once

#include "cache/CacheFolder.h"
#include "cache/Preamble.h"
#include "frontend/Frontend.h"
#include "support/Workers.h"

#include <set>

namespace tensorlift::codemod {

/// Whether precompiled headers are to hold the bodies of library functions.
enum class LibraryBodies { Never, IfCached, Preferred, Required };

class PreambleCache {
public:
  struct Request {
    const Unit *TU;
    Preamble Start;
    /// The part of its command that concerns libraries, and the same without the folders of those
    /// that the preamble is unlikely to read, which other projects can share.
    const Strings *Command = nullptr, *SharedCommand = nullptr;
    bool ForgiveLibraries = false;
    LibraryBodies Bodies = LibraryBodies::IfCached;
    /// The files that exist only for this parse, if any.
    const Overlay *Created = nullptr;
  };

  PreambleCache(CacheFolder &Folder, WorkerLimits Limits) : Folder(Folder), Limits(Limits) {}

  /// For each request, as much of its chain as there is and as its flags allow. Builds what is
  /// missing or stale, if that is worth it and an index of `Wanted` asks for it.
  std::vector<HeaderChain> provide(ArrayRef<Request> Requests, const std::set<size_t> &Wanted = {});

private:
  struct Entry {
    /// It has no path if the headers have errors.
    PrecompiledHeader Header;
    /// The last is the precompiled header itself, if there is one.
    std::vector<Input> Inputs;

    auto fields() { return std::tie(Header, Inputs); }
  };

  /// How to build one precompiled header.
  struct Recipe {
    Strings Command, Headers;
    HeaderChain Before;
    KeptBodies Kept = KeptBodies::None;
    bool ForgiveLibraries = false;

    std::string identity() const;
    std::string key() const;
  };

  /// The request's chain so far, and what to build next, if anything.
  std::pair<HeaderChain, std::optional<Recipe>> resolve(const Request &R);
  /// Null if it is not in the cache, or stale.
  const PrecompiledHeader *find(const Recipe &Wanted);
  std::optional<PrecompiledHeader> load(StringRef Key, InputChecker &Checker) const;
  void build(const Recipe &Wanted) const;
  bool mentions(const PrecompiledHeader &Header, StringRef Flag);
  bool shadows(const std::string &Dir, const PrecompiledHeader &Header, bool Angled,
               const Request &R);
  bool suits(const PrecompiledHeader &Header, const Request &R);

  CacheFolder &Folder;
  WorkerLimits Limits;
  /// By key.
  std::map<std::string, std::optional<PrecompiledHeader>> Entries;
  std::map<std::tuple<const PrecompiledHeader *, std::string, bool>, bool> Shadowing;
  std::map<std::pair<const PrecompiledHeader *, std::string>, bool> Mentions;
};

} // namespace tensorlift::codemod
