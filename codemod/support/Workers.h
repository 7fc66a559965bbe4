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

  auto fields() { return std::tie(Output, Failure, TimedOut); }
};

/// Calls `Job(0)` to `Job(Count - 1)`, each in a fork of this process, and returns what each
/// returned. A fork inherits the rules and the project, so only results have to be serialised; in
/// return no other thread of the caller may be running. Shows progress on a terminal under `Label`,
/// if there is one. A job may call this in turn, and the wait does not count against its own time.
std::vector<WorkerResult> runInWorkers(size_t Count, function_ref<std::string(size_t)> Job,
                                       WorkerLimits Limits, StringRef Label);

/// As many jobs as these cores and this memory allow.
unsigned jobsFor(unsigned Cores, uint64_t MemoryBytes);

/// Reads a file that, like those of `/sys`, gives its size as zero. Empty if it is absent.
std::string readKernelFile(StringRef Path);

/// How many of the cores a container may keep busy, given its `cpu.max`: "150000 100000".
unsigned coresWithin(StringRef CpuLimit, unsigned Cores);

/// The number of jobs for this machine or container.
unsigned defaultJobs();

} // namespace tensorlift::codemod
