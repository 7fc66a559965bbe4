// One parse, from a command to its evidence. This runs in a worker.
#pragma once

#include "evidence/Frontend.h"
#include "rules/RuleSet.h"
#include "units/Project.h"

namespace tensorlift::codemod {

/// Looks for the rules' old names or, given `Probes`, checks those new names instead.
Evidence collectEvidence(const FrontendSetup &Setup, const Project &P, const RuleSet &Rules,
                         std::optional<ArrayRef<Probe>> Probes);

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
