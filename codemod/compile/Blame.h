// Puts a compiler's errors at the user's lines, and tells which of them a finding explains.
#pragma once

#include "compile/RunCompilers.h"
#include "report/Report.h"

namespace tensorlift::codemod {

struct BlamedError {
  /// In the file as it is on the disk.
  SourceLine Place;
  std::string Message;
  /// Whether it is at a finding that fails the run, or follows from one.
  bool IsExplained = false;
};

/// The first error at each place. An error in a library is put at the user's line that led to it,
/// and one with no such line at the top of the unit.
std::vector<BlamedError> blame(ArrayRef<CompilerError> Errors, const Unit &U, EditedTree Edits,
                               const Report &R, const Project &P, const Toolchain &Tools);

} // namespace tensorlift::codemod
