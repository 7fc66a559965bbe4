// The errors in what GCC, Clang, nvcc and ptxas print.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

struct SourceLine {
  std::string Path;
  unsigned Line = 0;

  auto fields() { return std::tie(Path, Line); }
  auto operator<=>(const SourceLine &) const = default;
};

struct CompilerError {
  std::string Message;
  /// Its own place, and then the macro calls, instantiations and includes that led there. Empty if
  /// the compiler named none.
  std::vector<SourceLine> Trail;

  /// The header that was not found, if that is the error.
  StringRef missingHeader() const;
  auto fields() { return std::tie(Message, Trail); }
};

/// `Ptx` is what ptxas was given, if it ran. It tells which source line an instruction came from.
std::vector<CompilerError> readCompilerErrors(StringRef Output, StringRef Ptx = "");

} // namespace tensorlift::codemod
