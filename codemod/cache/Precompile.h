// Writes one precompiled header. This runs in a worker.
#pragma once

#include "frontend/Frontend.h"

namespace tensorlift::codemod {

/// What in a project could change the meaning of a precompiled header.
struct HeaderNames {
  /// The header names that were searched for. A project's folder that holds one would shadow it.
  Strings AngledNames, QuotedNames;
  /// Every identifier that it read, each between newlines. No other macro can change its meaning.
  std::string Vocabulary = "\n";

  auto fields() { return std::tie(AngledNames, QuotedNames, Vocabulary); }
};

/// Writes `Setup.WriteHeader`. Gives nothing if the headers have errors, or the disk is full.
std::optional<HeaderNames> precompile(const FrontendSetup &Setup);

} // namespace tensorlift::codemod
