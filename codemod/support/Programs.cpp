#include "support/Programs.h"

#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace tensorlift::codemod {

namespace sys = llvm::sys;

std::string environment(StringRef Name) { return sys::Process::GetEnv(Name).value_or(""); }

Expected<std::string> outputOf(ArrayRef<StringRef> Command, unsigned Seconds) {
  llvm::ErrorOr<std::string> Program = sys::findProgramByName(Command.front());
  if (!Program)
    return failure(Command.front() + " was not found");
  llvm::SmallString<128> Output, Errors;
  std::error_code Failed = sys::fs::createTemporaryFile("tensorlift", "out", Output);
  llvm::FileRemover OutputRemover(Output);
  if (!Failed)
    Failed = sys::fs::createTemporaryFile("tensorlift", "err", Errors);
  llvm::FileRemover ErrorsRemover(Errors);
  if (Failed)
    return failure("cannot create a temporary file: " + Failed.message());

  std::string Cause;
  if (sys::ExecuteAndWait(*Program, Command, std::nullopt, {"", Output.str(), Errors.str()},
                          Seconds, 0, &Cause) != 0)
    return failure(Cause + StringRef(readFileOrEmpty(Errors)).split('\n').first);
  auto Text = llvm::MemoryBuffer::getFile(Output);
  if (!Text)
    return llvm::errorCodeToError(Text.getError());
  return (*Text)->getBuffer().str();
}

} // namespace tensorlift::codemod
