// Stage 2: units -> evidence, with one worker process for each parse.
#pragma once

#include "evidence/Families.h"
#include "evidence/HeaderCache.h"
#include "evidence/ResultCache.h"

#include "llvm/ADT/DenseSet.h"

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
  /// What the unit read before it was edited, which may be more than it is known to reach.
  ArrayRef<FileEvidence> ReadBefore = {};
};

struct AnalyzerOptions {
  WorkerLimits Limits;
  /// Empty for no cache.
  std::string CacheDir;
  /// Prints each command.
  bool Verbose = false;
};

/// Offsets mean nothing unless Clang read the same bytes as the rest of the run. If it did not, `E`
/// becomes a failure.
void checkSnapshots(Evidence &E, const Project &P, const Overlay &InMemory);

class Analyzer {
public:
  Analyzer(const Project &P, const Toolchain &Tools, const RuleSet &Rules,
           const AnalyzerOptions &Options)
      : P(P), Tools(Tools), Rules(Rules), Options(Options), Folder(Options.CacheDir),
        Headers(Folder, Options.Limits), Results(Folder, P, Rules) {}

  /// The evidence of each job. `Label` names the work in the progress bar.
  std::vector<Evidence> run(ArrayRef<ParseJob> Jobs, StringRef Label);

  /// Differs between two runs in which the unit's command or the project's text differs.
  std::string identityOf(const Unit &U);

  /// How many parses there were, how many of them started from a precompiled header, and how many
  /// from the start of another parse.
  size_t Parses = 0, Precompiled = 0, Forked = 0;
  /// How many parses the cache saved.
  size_t Recalled = 0;

private:
  /// What a job needs in order to run in a worker.
  struct Plan {
    const ParseJob *Job;
    Evidence *Result;
    const Prefix *Start;
    HeaderCache::Header Header = {};
    /// Whether it needs library bodies, or probably does, so that a parse without would be wasted.
    bool BodiesFirst = false;
    /// Whether it has failed in company, and is to be tried by itself.
    bool Alone = false;
  };

  HeaderCache::Request requestFor(const ParseJob &Job);
  FrontendSetup setUp(const ParseJob &Job, ArrayRef<const SourceFile *> Files) const;
  FrontendSetup setUp(const ParseJob &Job) const;
  /// Under which the job's evidence is kept. Empty for not at all.
  std::string keyOf(const ParseJob &Job, const HeaderCache::Header &Header);
  bool recall(const Plan &How);
  std::string parse(const Plan &How, StringRef Key, InputRecorder &Read, PausedParse *Begun) const;
  void settle(const Plan &How, Evidence Seen);
  bool probablyNeedsBodies(const ParseJob &Job) const;
  std::vector<WorkerResult> parseAll(ArrayRef<Plan> Plans, StringRef Label);
  void carryOut(ArrayRef<Plan> Plans, StringRef Label);

  const Project &P;
  const Toolchain &Tools;
  const RuleSet &Rules;
  AnalyzerOptions Options;
  CacheFolder Folder;
  HeaderCache Headers;
  ResultCache Results;
  /// Kept once each, since every fork pays for the size of this process.
  std::set<Strings> LibraryCommands;
  /// The files that are known to hold templates which need library bodies.
  llvm::DenseSet<const SourceFile *> Varying;
};

} // namespace tensorlift::codemod
