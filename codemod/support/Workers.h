// Runs jobs in child processes, so that a crash or a hang costs only its own job.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

struct WorkerLimits {
  unsigned Jobs = 1;
  unsigned Seconds = 600;
};

struct WorkerResult {
  std::string Output;
  /// Why the job did not finish, such as "crashed (Segmentation fault)". Empty if it did.
  std::string Failure;
  bool TimedOut = false;
};

/// Calls `Job(0)` to `Job(Count - 1)`, each in a fork of this process, and returns what each
/// returned. A fork inherits the rules and the project, so only results have to be serialised; in
/// return the caller must have no other thread. Shows progress under `Label` on a terminal.
std::vector<WorkerResult> runInWorkers(size_t Count, function_ref<std::string(size_t)> Job,
                                       WorkerLimits Limits, StringRef Label);

/// As many jobs as these cores and this memory allow.
unsigned jobsFor(unsigned Cores, uint64_t MemoryBytes);

/// The same for this machine or container.
unsigned defaultJobs();

} // namespace tensorlift::codemod
