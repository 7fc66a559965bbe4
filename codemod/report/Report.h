// The outcome of a run as plain data, and the wording that all formats share.
#pragma once

#include "findings/Finding.h"
#include "rules/RuleSet.h"

#include "llvm/ADT/DenseSet.h"

namespace tensorlift::codemod {

/// A file that could not be fully analysed.
struct Failure {
  std::string Path;
  /// Each a line such as "src/op.cpp:3:10: 'a.h' file not found".
  Strings Causes;
};

/// The id of the mistakes and remarks that come from `--compile`.
constexpr StringRef CompilerErrorId = "tensorlift/compiler-error";

enum class RunMode { Check, Diff, Fix };

struct Report {
  RunMode Mode = RunMode::Check;
  std::vector<Finding> Findings;
  /// The fixes that have been verified, and so can be exported. It may be empty for `check`.
  llvm::DenseSet<const Fix *> VerifiedFixes;
  std::vector<Failure> Failures;
  /// What is written wrongly and fails the run, and what only needs tidying.
  std::vector<Remark> Mistakes, Remarks;
  std::vector<SkippedPath> Skipped;
  /// What the user should know about how the run went.
  Strings Notes;
  /// The next step if the findings leave nothing to do. It may be empty.
  std::string NextIfClean;
  /// "Acme 2.1 (/opt/acme/include) and CUDA 13.0"
  std::string Libraries;
  size_t Units = 0;
  /// The project's roots.
  Strings Roots;
  /// Whether the paths cover only part of them.
  bool IsPartial = false;

  /// Whether the finding is part of the counts, as it is unless the baseline has accepted it.
  bool tallies(const Finding &F) const;
  size_t count(Status S) const;
  size_t accepted() const;
  /// Whether the reader still has to know about the finding.
  bool lists(const Finding &F) const;
  /// Whether the finding makes the exit status 1.
  bool fails(const Finding &F) const;
  bool hasErrors() const { return !Failures.empty() || !Mistakes.empty(); }
  /// 0, 1 or 2, as docs/command-line.md defines them.
  int exitStatus() const;
};

/// The folder at which the paths start that a code host reads: the top of the repository, and
/// outside one the working directory.
std::string sourceRoot(const Report &R);

/// One sentence about the finding, without its place or reason.
std::string messageOf(const Finding &F);

/// The same with its status and reason.
std::string fullMessageOf(const Finding &F);

/// What its fix does, for a menu: "Replace 'a' with 'b'".
std::string actionOf(const Finding &F);

/// "Skipped 1 folder: out (build output)", and the same for files.
Strings describeSkipped(const Report &R);

/// The failures, the counts and what to do next.
void printSummary(const Report &R, const RuleSet &Rules, bool CountsByRule, raw_ostream &Out);

} // namespace tensorlift::codemod
