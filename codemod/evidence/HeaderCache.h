// Precompiled library headers, shared between units, runs and projects.
#pragma once

#include "evidence/Collect.h"
#include "evidence/Prefix.h"
#include "support/Workers.h"

namespace tensorlift::codemod {

class HeaderCache {
public:
  struct Request {
    const Unit *Parsed;
    Prefix Start;
    /// Has the library command, and whether to forgive libraries.
    FrontendSetup Setup;
  };

  /// An empty `Directory` turns the cache off.
  HeaderCache(std::string Directory, WorkerLimits Limits)
      : Directory(std::move(Directory)), Limits(Limits) {}

  /// For each request, a precompiled header that gives the same parse as its includes do, or an
  /// empty path. Builds those that are missing or stale, if they are worth it.
  Strings provide(ArrayRef<Request> Requests);

private:
  struct Entry {
    HeaderInputs Inputs;
    /// Of the sizes and times of the inputs, and of the header's own bytes.
    uint64_t Fingerprint = 0;

    auto fields() { return std::tie(Inputs, Fingerprint); }
  };

  std::string pathOf(StringRef Key, StringRef Extension) const;
  uint64_t fingerprint(StringRef Key, const HeaderInputs &Inputs) const;
  std::optional<Entry> load(StringRef Key) const;
  void build(StringRef Key, const Request &R) const;
  bool suits(const Entry &E, const Request &R);

  std::string Directory;
  WorkerLimits Limits;
  /// By key. Holds nothing for a header that could not be built.
  std::map<std::string, std::optional<Entry>> Entries;
  std::map<std::tuple<const Entry *, std::string, bool>, bool> Shadowing;
};

} // namespace tensorlift::codemod
