// Runs the real compilers, each in a temporary folder of its own.
#pragma once

#include "compile/BuiltUnits.h"
#include "compile/CompilerErrors.h"
#include "edits/Rewrite.h"

namespace tensorlift::codemod {

struct Compilation {
  /// Their paths are real, and their lines are those of the edited text.
  std::vector<CompilerError> Errors;
  /// Why the compiler gave no verdict, as when it is missing or was killed.
  std::string Failure;

  auto fields() { return std::tie(Errors, Failure); }
};

struct EditedTree {
  ArrayRef<Rewrite> Rewrites;
  /// Whether they are on the disk already.
  bool IsWritten = false;

  /// Where the file is after the edits. Empty if they delete it.
  std::string pathOf(const SourceFile &File) const;
};

Expected<std::vector<Compilation>> runCompilers(ArrayRef<BuiltUnit> Units, EditedTree Edits,
                                                const Toolchain &Tools, const ParseOptions &Options,
                                                StringRef Label);

} // namespace tensorlift::codemod
