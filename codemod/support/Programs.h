// The environment, and other programs.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// The value of an environment variable. Empty if it is not set.
std::string environment(StringRef Name);

struct ProgramResult {
  bool Succeeded;
  /// Its standard output and its standard error.
  std::string Output, Errors;
};

/// Runs `Command`, whose first word is looked up on the path. It is stopped after `Seconds`, unless
/// that is 0. It does not see the environment variables in `Unset`.
Expected<ProgramResult> runProgram(ArrayRef<StringRef> Command, unsigned Seconds = 0,
                                   ArrayRef<StringRef> Unset = {});

/// The standard output of the same. If it fails, the error is the first line of its standard error.
Expected<std::string> outputOf(ArrayRef<StringRef> Command, unsigned Seconds = 0,
                               ArrayRef<StringRef> Unset = {});

/// Appends what has been written to a pipe. Returns false at its end.
bool readSome(int Descriptor, std::string &Output);

} // namespace tensorlift::codemod
