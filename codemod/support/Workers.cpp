#include "support/Workers.h"

#include "support/Programs.h"
#include "support/Progress.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"

#include <array>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tensorlift::codemod {
namespace {

/// Clang recurses once per level of an expression, and generated code nests thousands deep.
constexpr unsigned WorkerStackBytes = 512U << 20;

/// About the peak of a full parse of a CUDA file that includes all of a large tensor library.
constexpr uint64_t BytesPerJob = uint64_t{3} << 29;

constexpr size_t ManyWorkers = 16;

struct Worker {
  size_t Index;
  pid_t Process;
  int Pipe;
};

[[noreturn]] void work(function_ref<std::string()> Job, int Pipe, unsigned Seconds) {
  std::signal(SIGALRM, SIG_DFL);
  alarm(Seconds);
  std::string Output;
  // A worker's own workers stay on its stack. The C library would give a new thread the stack of
  // one that a fork left behind, and that still holds the parse.
  static bool HasLargeStack = false;
  if (std::exchange(HasLargeStack, true))
    Output = Job();
  else
    llvm::thread(std::optional(WorkerStackBytes), [&] { Output = Job(); }).join();
  llvm::raw_fd_ostream Stream(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  Stream << Output;
  _exit(Stream.has_error() ? 1 : 0);
}

Expected<Worker> start(size_t Index, function_ref<std::string(size_t)> Job, unsigned Seconds) {
  std::array<int, 2> Ends{};
  if (pipe(Ends.data()) != 0)
    return failure(llvm::sys::StrError());
  pid_t Process = fork();
  if (Process == 0) {
    close(Ends[0]);
    work([&] { return Job(Index); }, Ends[1], Seconds);
  }
  std::string Cause = llvm::sys::StrError();
  close(Ends[1]);
  if (Process > 0)
    return Worker{Index, Process, Ends[0]};
  close(Ends[0]);
  return failure(Cause);
}

/// Reaps a worker whose pipe has closed, and notes what went wrong with it.
void finish(const Worker &W, unsigned Seconds, WorkerResult &Result) {
  close(W.Pipe);
  int Status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, W.Process, &Status, 0);
  int Signal = WIFSIGNALED(Status) ? WTERMSIG(Status) : 0;
  Result.TimedOut = Signal == SIGALRM;
  if (Result.TimedOut)
    Result.Failure =
        "timed out after " + std::to_string(Seconds) + " s; --timeout raises the limit";
  else if (Signal == SIGKILL)
    Result.Failure = "was killed, probably for lack of memory; try a lower -j";
  else if (Signal != 0)
    Result.Failure = std::string("crashed (") + strsignal(Signal) + ")";
  else if (Status != 0)
    Result.Failure = "stopped with status " + std::to_string(WEXITSTATUS(Status));
}

/// A fork copies an entry for each page of the heap, which grows with the project. Huge pages keep
/// the cost of each parse from growing too.
void useHugePages() {
  // Linux has MADV_COLLAPSE since 6.1. An older one refuses it, which costs only time.
  constexpr int Collapse = 25;
  const llvm::Align HugePage(size_t{2} << 20);
  char *End = static_cast<char *>(sbrk(0));
  char *Begin = End - llvm::sys::Process::GetMallocUsage();
  Begin += llvm::offsetToAlignedAddr(Begin, HugePage);
  if (Begin < End)
    madvise(Begin, llvm::alignDown(End - Begin, HugePage.value()), Collapse);
}

} // namespace

std::vector<WorkerResult> runInWorkers(size_t Count, function_ref<std::string(size_t)> Job,
                                       WorkerLimits Limits, StringRef Label) {
  std::vector<WorkerResult> Results(Count);
  std::vector<Worker> Running;
  Progress Shown(Label, Count);
  llvm::outs().flush();
  if (Count >= ManyWorkers && Limits.Jobs > 1)
    useHugePages();
  llvm::scope_exit Resume([Left = alarm(0)] { alarm(Left); });
  for (size_t Next = 0; Next != Count || !Running.empty();) {
    if (Next != Count && Running.size() < Limits.Jobs) {
      if (Expected<Worker> Started = start(Next, Job, Limits.Seconds))
        Running.push_back(*Started);
      else
        Results[Next].Failure = "could not start: " + toString(Started.takeError());
      ++Next;
      continue;
    }
    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Worker &W : Running)
      Pipes.push_back({W.Pipe, POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), Shown.tick());
    for (size_t I = Running.size(); I-- != 0;) {
      WorkerResult &Result = Results[Running[I].Index];
      if (Pipes[I].revents == 0 || readSome(Running[I].Pipe, Result.Output))
        continue;
      finish(Running[I], Limits.Seconds, Result);
      Running.erase(Running.begin() + I);
      Shown.advance();
    }
  }
  return Results;
}

unsigned jobsFor(unsigned Cores, uint64_t MemoryBytes) {
  return std::clamp<uint64_t>(MemoryBytes / BytesPerJob, 1, Cores);
}

std::string readKernelFile(StringRef Path) {
  auto Buffer = llvm::MemoryBuffer::getFileAsStream(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

unsigned coresWithin(StringRef CpuLimit, unsigned Cores) {
  auto [Quota, Period] = CpuLimit.trim().split(' ');
  uint64_t Allowed = 0, Of = 0;
  if (Quota.getAsInteger(10, Allowed) || Period.getAsInteger(10, Of) || Of == 0)
    return Cores;
  return std::clamp<uint64_t>(llvm::divideCeil(Allowed, Of), 1, Cores);
}

unsigned defaultJobs() {
  uint64_t Memory = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  uint64_t Limit = 0;
  if (!StringRef(readKernelFile("/sys/fs/cgroup/memory.max")).trim().getAsInteger(10, Limit))
    Memory = std::min(Memory, Limit);
  return jobsFor(coresWithin(readKernelFile("/sys/fs/cgroup/cpu.max"),
                             llvm::hardware_concurrency().compute_thread_count()),
                 Memory);
}

} // namespace tensorlift::codemod
