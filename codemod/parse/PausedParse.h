// The start of a parse, which several units can share. This runs in a worker.
#pragma once

#include "parse/Collect.h"
#include "parse/LeadingIncludes.h"

namespace tensorlift::codemod {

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
void beginParse(FrontendSetup Setup, const Query &Asked, function_ref<void(PausedParse &)> Resume);

} // namespace tensorlift::codemod
