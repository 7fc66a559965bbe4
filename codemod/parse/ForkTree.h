// Units that start with the same headers share the parse of those. A worker reads them once, and
// forks wherever the units part.
#pragma once

#include "parse/PausedParse.h"
#include "support/Workers.h"

namespace tensorlift::codemod {

/// What the caller does for the parse with a given index. All of it runs in workers.
struct ForkCallbacks {
  /// Starts a parse with its command, and calls back with that paused.
  function_ref<void(size_t, function_ref<void(PausedParse &)>)> Begin;
  /// The files that it reads from memory.
  function_ref<Overlay(size_t)> Files;
  /// Its output. It starts afresh if it is given null.
  function_ref<std::string(size_t, PausedParse *)> Finish;
};

/// As `runInWorkers`, with one parse for each entry of `Includes`. Two parses that start with the
/// same `GuardedHeader` must begin with the same command.
std::vector<WorkerResult> runInForkGroups(ArrayRef<LeadingIncludes> Includes,
                                          const ForkCallbacks &Work, WorkerLimits Limits,
                                          StringRef Label);

} // namespace tensorlift::codemod
