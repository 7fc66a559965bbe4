// One parse, from a command to its evidence. This runs in a worker.
#pragma once

#include "evidence/Frontend.h"
#include "evidence/Openings.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

/// Looks for the rules' old names or, given `Probes`, checks those new names instead.
Evidence collectEvidence(const FrontendSetup &Setup, const Project &P, const RuleSet &Rules,
                         std::optional<ArrayRef<Probe>> Probes);

/// A parse that has not come to its main file yet. Each fork of the process can give it another.
class PausedParse {
public:
  virtual ~PausedParse() = default;

  /// Takes from `Files` what these headers may read. After false, the parse is of no more use.
  virtual bool readAhead(ArrayRef<const GuardedHeader *> Headers, const Overlay &Files) = 0;

  /// What `collectEvidence` would give, or nothing if there is any doubt of that. The command may
  /// have more `-D` flags than the one that began the parse.
  virtual std::optional<Evidence> finish(const FrontendSetup &Own) = 0;
};

/// Calls `Resume` with a parse that has read only the forced includes of `Setup`, unless Clang
/// cannot start one.
void beginParse(FrontendSetup Setup, const Project &P, const RuleSet &Rules,
                std::optional<ArrayRef<Probe>> Probes, function_ref<void(PausedParse &)> Resume);

/// What in a project could change the meaning of a precompiled header.
struct HeaderNames {
  /// The header names that were searched for. A project's folder that holds one would shadow it.
  Strings AngledNames, QuotedNames;
  /// Every identifier that it read, each between newlines. No other macro can change its meaning.
  std::string Vocabulary = "\n";

  auto fields() { return std::tie(AngledNames, QuotedNames, Vocabulary); }
};

/// Writes `Setup.WriteHeader`. Gives nothing if the headers have errors.
std::optional<HeaderNames> precompile(const FrontendSetup &Setup);

} // namespace tensorlift::codemod
