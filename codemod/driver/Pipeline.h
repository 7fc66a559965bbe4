// project -> units -> evidence -> findings -> edits -> verified edits -> files, reports
//
// Each arrow is a function over plain data, in the folder of that name. Only evidence/ sees a Clang
// AST, and only write/ touches the user's files.
#pragma once

#include "driver/Shards.h"
#include "edits/Rewrite.h"
#include "evidence/Analyzer.h"
#include "gate/Baseline.h"
#include "support/Git.h"

#include <deque>

namespace tensorlift::codemod {

struct Settings {
  Scope Files;
  /// From the configuration, and what followed `--`.
  Flags CompilerFlags;
  std::string Torch, Cuda, DatabaseDir;
  /// A git revision; only the lines changed since then count.
  std::string Since;
  std::string BaselinePath;
  bool UpdateBaseline = false;
  bool UnsafeFixes = false;
  bool FormatEdits = false;
  /// Leaves library bodies out of verification, for examples.
  bool QuickVerify = false;
  /// The oldest PyTorch that the result has to build with, besides the target.
  llvm::VersionTuple MinTorch;
  /// Verifies the edits even for `check`, whose report is going to offer them.
  bool AlwaysVerify = false;
  /// Where the evidence of shards comes from. Empty for a run that parses by itself.
  std::string MergeDir;
  AnalyzerOptions Parsing;
};

/// One run. The report and the rewrites point into it.
class Pipeline {
public:
  Pipeline(Settings Given, const RuleSet &Rules) : Given(std::move(Given)), Rules(Rules) {}

  /// Runs as far as the mode asks: to the findings, to the verified edits, or to the files.
  Error run(Report::Mode Mode);

  /// Runs only as far as the evidence of one shard, which it writes to `Folder`.
  Error runShard(Shard Which, StringRef Folder);

  Report Outcome;
  std::vector<Rewrite> Rewrites;

private:
  Error findInputs(Database &Commands);
  std::vector<Unit> unitsThatMatter(const UnitMaker &Maker);
  Error parseAll(const UnitMaker &Maker, Analyzer &Parser, StringRef MergeDir);
  bool dropUnusableToolkit(Analyzer &Parser);
  void guessAgain(Analyzer &Parser);
  void parseVariants(const UnitMaker &Maker, Analyzer &Parser);
  void findAll();
  void passOverUnwanted();
  void prepareEdits(Analyzer &Parser);
  void noteIdleRules();
  void describeRun(const Database &Commands);

  Settings Given;
  const RuleSet &Rules;
  Project Tree;
  Toolchain Tools;
  std::optional<ChangedLines> Changed;
  std::optional<Baseline> Accepted;
  std::deque<Parse> Parses;
  /// The units that need no parse.
  size_t Irrelevant = 0;
};

} // namespace tensorlift::codemod
