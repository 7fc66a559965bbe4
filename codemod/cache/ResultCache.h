// The evidence of earlier runs, for the units of which nothing has changed.
#pragma once

#include "cache/CacheFolder.h"
#include "frontend/Frontend.h"
#include "rules/RuleSet.h"
#include "units/Units.h"

#include "llvm/ADT/DenseMap.h"

namespace tensorlift::codemod {

class ResultCache {
public:
  ResultCache(CacheFolder &Folder, const Project &P, const RuleSet &Rules);

  /// A key for all that is known of a parse before it runs: its command, the rules and the text of
  /// the project's files. `More` is whatever else tells two parses apart.
  std::string keyOf(const Unit &U, const Strings &Command, StringRef More);

  std::optional<Evidence> load(StringRef Key);
  void store(StringRef Key, const Evidence &Learned, InputRecorder &Read) const;

private:
  struct Entry {
    Evidence Result;
    std::vector<Input> Inputs;
    Strings ForeignFiles;

    auto fields() { return std::tie(Result, Inputs, ForeignFiles); }
  };

  /// The third-party files that it read. Less is recorded for these, so an entry is stale once a
  /// file has become one or has ceased to be.
  Strings foreignFilesIn(const Evidence &Learned) const;

  CacheFolder &Folder;
  const Project &P;
  std::string Run;
  llvm::DenseMap<const SourceFile *, uint64_t> Hashes;
};

} // namespace tensorlift::codemod
