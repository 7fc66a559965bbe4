// project -> units -> evidence -> findings -> edits -> verified edits -> files, reports
//
// Each arrow is a function over plain data, in the folder of that name. Only evidence/ sees a Clang
// AST, and only write/ touches the user's files.
#pragma once

#include "edits/Rewrite.h"
#include "evidence/Analyzer.h"
#include "report/Report.h"

#include <deque>

namespace tensorlift::codemod {

struct Settings {
  Strings Paths;
  /// What followed `--`.
  Strings CompilerFlags;
  std::string Torch, Cuda, DatabaseDir;
  bool UnsafeFixes = false;
  AnalyzerOptions Parsing;
};

/// One run. The report and the rewrites point into it.
class Pipeline {
public:
  Pipeline(Settings Given, const RuleSet &Rules) : Given(std::move(Given)), Rules(Rules) {}

  /// Runs as far as the mode asks: to the findings, to the verified edits, or to the files.
  Error run(Report::Mode Mode);

  Report Outcome;
  std::vector<Rewrite> Rewrites;

private:
  Error findTarget(const Database &Commands);
  bool dropUnusableToolkit(Analyzer &Parser);
  void parseVariants(const UnitMaker &Maker, Analyzer &Parser);
  void findAll();
  void describeRun(const Database &Commands);

  Settings Given;
  const RuleSet &Rules;
  Project Tree;
  Toolchain Tools;
  std::deque<Parse> Parses;
};

} // namespace tensorlift::codemod
