#include "server/BackgroundJob.h"

#include "support/Programs.h"

#include "llvm/Support/Errno.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tensorlift::codemod {

[[noreturn]] static void work(function_ref<std::string()> Work, int Pipe,
                              const std::optional<TemporaryFolder> &Scratch) {
  setpgid(0, 0);
  // An editor may kill the server, and a parse that hangs must not outlive it.
  std::signal(SIGHUP, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  if (Scratch)
    setenv("TMPDIR", Scratch->path().c_str(), /*replace=*/1);
  const std::string Output = Work();
  llvm::raw_fd_ostream(Pipe, /*shouldClose=*/false, /*unbuffered=*/true) << Output;
  _exit(0);
}

BackgroundJob::BackgroundJob(function_ref<std::string()> Work)
    : Scratch(llvm::expectedToOptional(TemporaryFolder::create("tensorlift-server"))) {
  std::array<int, 2> Ends = {-1, -1};
  const pid_t Forked = pipe2(Ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (Forked == 0)
    work(Work, Ends[1], Scratch);
  if (Forked < 0)
    Result.Failure = "could not start: " + llvm::sys::StrError();
  else
    setpgid(Process = Forked, Forked);
  Pipe = Ends[0];
  close(Ends[1]);
}

BackgroundJob::~BackgroundJob() {
  if (Process != 0)
    stop();
  close(Pipe);
}

int BackgroundJob::stop() {
  int Status = 0;
  kill(-Process, SIGKILL);
  llvm::sys::RetryAfterSignal(-1, waitpid, std::exchange(Process, 0), &Status, 0);
  return Status;
}

const WorkerResult *BackgroundJob::result() {
  if (Process == 0)
    return &Result;
  // The end of the pipe does not tell, since the workers of a job that has crashed still hold it.
  siginfo_t Ended{};
  waitid(P_PID, Process, &Ended, WEXITED | WNOHANG | WNOWAIT);
  bool IsOpen = true;
  for (pollfd Watched{Pipe, POLLIN, 0}; IsOpen && poll(&Watched, 1, /*timeout=*/0) > 0;)
    IsOpen = readSome(Pipe, Result.Output);
  if (IsOpen && Ended.si_pid == 0)
    return nullptr;
  if (const int Status = stop(); Status != 0)
    Result.Failure = WIFSIGNALED(Status)
                         ? std::string("crashed (") + strsignal(WTERMSIG(Status)) + ")"
                         : "stopped with an error";
  return &Result;
}

} // namespace tensorlift::codemod
