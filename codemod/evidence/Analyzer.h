// Stage 2: units -> evidence, with one worker process for each parse.
#pragma once

#include "evidence/HeaderCache.h"

namespace tensorlift::codemod {

/// Edited versions of files, by their originals.
using EditedFiles = std::map<const SourceFile *, SourceFile>;

struct ParseJob {
  const Unit *Parsed;
  /// Parse the bodies of library functions too. A parse does so anyway if they can matter to it.
  bool Full = false;
  bool LegacyLayer = true;
  const EditedFiles *Edited = nullptr;
  /// If set, the parse checks these new names and does not look for old ones.
  std::optional<ArrayRef<Probe>> Probes = {};
};

struct AnalyzerOptions {
  WorkerLimits Limits;
  /// Empty for no cache.
  std::string CacheDir;
  /// Prints each command.
  bool Verbose = false;
};

class Analyzer {
public:
  Analyzer(const Project &P, const Toolchain &Tools, const RuleSet &Rules, AnalyzerOptions Options)
      : P(P), Tools(Tools), Rules(Rules), Options(Options),
        Cache(Options.CacheDir, Options.Limits) {}

  /// The evidence of each job. `Label` names the work in the progress bar.
  std::vector<Evidence> run(ArrayRef<ParseJob> Jobs, StringRef Label);

  /// How many parses there were, and how many of them started from a precompiled header.
  size_t Parses = 0, SharedParses = 0;

private:
  FrontendSetup setUp(const ParseJob &Job) const;
  Evidence parse(const ParseJob &Job, const Prefix &Start, StringRef Header) const;

  const Project &P;
  const Toolchain &Tools;
  const RuleSet &Rules;
  AnalyzerOptions Options;
  HeaderCache Cache;
};

} // namespace tensorlift::codemod
