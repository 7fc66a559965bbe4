// Precompiled library headers, shared between units, runs and projects.
#pragma once

#include "cache/CacheFolder.h"
#include "cache/Preamble.h"
#include "cache/Precompile.h"
#include "support/Workers.h"

#include <set>

namespace tensorlift::codemod {

class PreambleCache {
public:
  struct Request {
    const Unit *TU;
    Preamble Start;
    /// The part of its command that concerns libraries.
    const Strings *Command = nullptr;
    bool ForgiveLibraries = false;
  };

  struct Header {
    /// Empty if there is none.
    std::string Path;
    /// Identifies its command and the content of all its inputs.
    std::string Identity;
  };

  PreambleCache(CacheFolder &Folder, WorkerLimits Limits) : Folder(Folder), Limits(Limits) {}

  /// For each request, a precompiled header that gives the same parse as its includes do, if there
  /// is one. Builds those that are missing or stale, if they are worth it and an index of `Wanted`
  /// asks for them.
  std::vector<Header> provide(ArrayRef<Request> Requests, const std::set<size_t> &Wanted = {});

private:
  struct Entry {
    HeaderNames Names;
    /// The last is the precompiled header itself.
    std::vector<Input> Inputs;
    std::string Identity;

    auto fields() { return std::tie(Names, Inputs, Identity); }
  };

  std::optional<Entry> load(StringRef Key, InputChecker &Checker) const;
  void build(StringRef Key, const Request &R) const;
  bool suits(const Entry &E, const Request &R);

  CacheFolder &Folder;
  WorkerLimits Limits;
  /// By key. Holds nothing for a header that could not be built.
  std::map<std::string, std::optional<Entry>> Entries;
  std::map<std::tuple<const Entry *, std::string, bool>, bool> Shadowing;
  std::map<std::pair<const Entry *, std::string>, bool> Mentions;
};

} // namespace tensorlift::codemod
