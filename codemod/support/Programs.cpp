#include "support/Programs.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <array>
#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tensorlift::codemod {
namespace {

namespace sys = llvm::sys;

/// A program's output goes through pipes, since a full disk would cut a temporary file short.
struct Pipe {
  Pipe() = default;
  Pipe(const Pipe &) = delete;
  ~Pipe() {
    for (int End : Ends)
      if (End >= 0)
        close(End);
  }

  std::array<int, 2> Ends = {-1, -1};
  std::string Text;
};

/// For the standard output and the standard error.
using Pipes = std::array<Pipe, 2>;

Expected<pid_t> spawn(const std::string &Program, Strings Command, ArrayRef<StringRef> Unset,
                      Pipes &Outputs) {
  std::vector<char *> Arguments, Variables;
  for (std::string &Word : Command)
    Arguments.push_back(Word.data());
  for (char **Variable = environ; *Variable; ++Variable)
    if (!llvm::is_contained(Unset, StringRef(*Variable).split('=').first))
      Variables.push_back(*Variable);
  Arguments.push_back(nullptr);
  Variables.push_back(nullptr);

  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  llvm::scope_exit Destroy([&] { posix_spawn_file_actions_destroy(&Actions); });
  for (auto [Index, P] : llvm::enumerate(Outputs)) {
    if (pipe2(P.Ends.data(), O_CLOEXEC) != 0)
      return failure(sys::StrError());
    posix_spawn_file_actions_adddup2(&Actions, P.Ends[1], STDOUT_FILENO + Index);
  }
  posix_spawn_file_actions_addopen(&Actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t Process = 0;
  if (int Failed = posix_spawn(&Process, Program.c_str(), &Actions, nullptr, Arguments.data(),
                               Variables.data()))
    return failure(Program + ": " + sys::StrError(Failed));
  for (Pipe &P : Outputs)
    close(std::exchange(P.Ends[1], -1));
  return Process;
}

/// Returns false if the time runs out first.
bool readToEnd(Pipes &Outputs, unsigned Seconds) {
  using Clock = std::chrono::steady_clock;
  constexpr int MillisecondsPerWait = 100;
  Clock::time_point Deadline = Clock::now() + std::chrono::seconds(Seconds);
  std::array<pollfd, 2> Open = {{{Outputs[0].Ends[0], POLLIN, 0}, {Outputs[1].Ends[0], POLLIN, 0}}};
  while (Open[0].fd >= 0 || Open[1].fd >= 0) {
    if (Seconds != 0 && Clock::now() > Deadline)
      return false;
    if (poll(Open.data(), Open.size(), MillisecondsPerWait) > 0)
      for (auto [State, P] : llvm::zip_equal(Open, Outputs))
        if (State.revents != 0 && !readSome(State.fd, P.Text))
          State.fd = -1;
  }
  return true;
}

} // namespace

std::string environment(StringRef Name) { return sys::Process::GetEnv(Name).value_or(""); }

bool readSome(int Descriptor, std::string &Output) {
  std::array<char, 65536> Buffer;
  ssize_t Size = sys::RetryAfterSignal(-1, read, Descriptor, Buffer.data(), Buffer.size());
  if (Size > 0)
    Output.append(Buffer.data(), Size);
  return Size > 0;
}

Expected<ProgramResult> runProgram(ArrayRef<StringRef> Command, unsigned Seconds,
                                   ArrayRef<StringRef> Unset) {
  llvm::ErrorOr<std::string> Program = sys::findProgramByName(Command.front());
  if (!Program)
    return failure(Command.front() + " was not found");
  Pipes Outputs;
  Expected<pid_t> Process = spawn(*Program, {Command.begin(), Command.end()}, Unset, Outputs);
  if (!Process)
    return Process.takeError();
  bool Finished = readToEnd(Outputs, Seconds);
  if (!Finished)
    kill(*Process, SIGKILL);
  int Status = -1;
  sys::RetryAfterSignal(-1, waitpid, *Process, &Status, 0);
  if (!Finished)
    return failure(Command.front() + " timed out");
  return ProgramResult{Status == 0, std::move(Outputs[0].Text), std::move(Outputs[1].Text)};
}

Expected<std::string> outputOf(ArrayRef<StringRef> Command, unsigned Seconds,
                               ArrayRef<StringRef> Unset) {
  Expected<ProgramResult> Result = runProgram(Command, Seconds, Unset);
  if (!Result)
    return Result.takeError();
  if (!Result->Succeeded)
    return failure(StringRef(Result->Errors).split('\n').first);
  return std::move(Result->Output);
}

} // namespace tensorlift::codemod
