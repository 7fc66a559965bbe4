// From units to evidence: runs each parse in a worker process, unless the cache has its result.
#pragma once

#include "cache/PreambleCache.h"
#include "cache/ResultCache.h"
#include "parse/ForkTree.h"
#include "parse/ParseJob.h"
#include "parse/Strategy.h"

#include "llvm/ADT/DenseSet.h"

namespace tensorlift::codemod {

struct ParseOptions {
  WorkerLimits Limits;
  /// Empty for no cache.
  std::string CacheDir;
  /// Prints each command.
  bool Verbose = false;
  /// Whether evidence lists the instances of library templates, and whether every parse is full.
  bool ListsInstantiations = false, AlwaysFull = false;
  /// Whether edits are going to be verified, which may take the bodies of library functions.
  bool Verifies = false;
};

/// Offsets mean nothing unless Clang read the same bytes as the rest of the run. If it did not, `E`
/// becomes a failure.
void checkSnapshots(Evidence &E, const Project &P, const Overlay &InMemory);

class ParseScheduler {
public:
  ParseScheduler(const Project &P, const Toolchain &Tools, const RuleSet &Rules,
                 const ParseOptions &Options);

  /// The evidence of each job. `Label` names the work in the progress bar.
  std::vector<Evidence> run(ArrayRef<ParseJob> Jobs, StringRef Label);

  /// Differs between two runs in which the unit's command or the project's text differs.
  std::string identityOf(const Unit &U);

  struct Counts {
    /// The parses, and those of them that started from a precompiled header or from another parse.
    size_t Parses = 0, Precompiled = 0, Forked = 0;
    /// The parses that the cache saved.
    size_t Recalled = 0;
  } Statistics;

private:
  /// What a job needs in order to run in a worker.
  struct Task {
    const ParseJob *Job;
    Evidence *Result;
    HeaderChain Precompiled = {};
    bool WithBodies = false;
    /// Whether it shares its start with no other parse, as when it has failed in a group.
    bool Alone = false;
    /// Whether it may stop if it turns out to need bodies that its precompiled headers lack.
    bool MayWaitForBodies = false;

    /// The part of its chain that can serve a parse with or without library bodies.
    HeaderChain chainFor(bool Bodies) const {
      return ArrayRef(Precompiled).take_while([&](auto *H) { return !Bodies || H->hasBodies(); });
    }
  };

  PreambleCache::Request requestFor(const ParseJob &Job);
  /// Under which the job's evidence is kept. Empty for not at all.
  std::string keyOf(const ParseJob &Job, const HeaderChain &Precompiled);
  bool recall(const Task &T);
  std::string parse(const Task &T, StringRef Key, InputRecorder &Read, PausedParse *Begun) const;
  void deliver(const Task &T, Evidence Learned);
  JobTraits traitsOf(const Task &T) const;
  bool isFull(const ParseJob &Job) const { return Job.Full || Options.AlwaysFull; }
  Query queryFor(const ParseJob &Job) const;
  /// Chooses how each task runs, and precompiles what they start from. `Requests` go with `Jobs`.
  void prepare(std::vector<Task> &Tasks, ArrayRef<ParseJob> Jobs,
               llvm::MutableArrayRef<PreambleCache::Request> Requests);
  std::vector<WorkerResult> parseAll(ArrayRef<Task> Tasks, StringRef Label);
  /// Returns the tasks that wait for precompiled bodies.
  std::vector<Task> execute(ArrayRef<Task> Tasks, StringRef Label);

  const Project &P;
  const Toolchain &Tools;
  const RuleSet &Rules;
  ParseOptions Options;
  CacheFolder Folder;
  PreambleCache Preambles;
  ResultCache Results;
  /// As `Query` has them.
  Strings LibraryDirs, TargetDirs;
  /// Kept once each, since every fork pays for the size of this process.
  std::set<Strings> LibraryCommands;
  /// The files that are known to make a parse need library bodies.
  llvm::DenseSet<const SourceFile *> NeedingBodies;
  /// The most jobs that one call has had, which tells the size of the project.
  size_t MostJobs = 0;
};

} // namespace tensorlift::codemod
