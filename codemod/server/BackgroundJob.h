// Work in a fork, which the server does not wait for. A crash or a hang costs only that work.
#pragma once

#include "support/TemporaryFolder.h"
#include "support/Workers.h"

#include <chrono>
#include <sys/types.h>

namespace tensorlift::codemod {

class BackgroundJob {
public:
  explicit BackgroundJob(function_ref<std::string()> Work);
  BackgroundJob(const BackgroundJob &) = delete;
  /// Stops the work and every process that it has started, and removes their temporary files.
  ~BackgroundJob();

  /// Becomes readable when `result` has news.
  int descriptor() const { return Pipe; }
  /// What the work returned, or why it did not. Null while it is running.
  const WorkerResult *result();
  std::chrono::steady_clock::duration age() const {
    return std::chrono::steady_clock::now() - Start;
  }

private:
  /// Returns the status that `waitpid` gives.
  int stop();

  std::chrono::steady_clock::time_point Start = std::chrono::steady_clock::now();
  std::optional<TemporaryFolder> Scratch;
  /// Also the id of its process group. Zero once it has ended.
  pid_t Process = 0;
  int Pipe = -1;
  WorkerResult Result;
};

} // namespace tensorlift::codemod
