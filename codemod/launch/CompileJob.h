// A command that compiles one source file to an object.
#pragma once

#include "flags/Flags.h"

namespace tensorlift::codemod {

struct CompileJob {
  std::string Compiler, Source;
  /// Its arguments, without the source and those that choose what is written.
  Strings Options;
  /// Whether it also writes a rule for make.
  bool ListsDependencies = false;

  /// Nothing if the command does more or something else, such as precompiling a header.
  static std::optional<CompileJob> of(StringRef Compiler, ArrayRef<std::string> Arguments,
                                      ArrayRef<std::string> Sources);

  /// The files that the compiler reads when it also has the options `More`, in the order in which
  /// it first opens them. Empty if it cannot say.
  Strings inputs(ArrayRef<std::string> More) const;
};

} // namespace tensorlift::codemod
