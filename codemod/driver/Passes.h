// Fixes can clear the way for others, as when they remove the errors that hid a use. So `fix` goes
// over the edited text again, in memory, and writes what several runs would have written.
#pragma once

#include "edits/Rewrite.h"
#include "plan/ParseProject.h"
#include "report/Report.h"

namespace tensorlift::codemod {

/// What one pass over the project gives.
struct Pass {
  std::unique_ptr<ParsedProject> Parsed = std::make_unique<ParsedProject>();
  Report Outcome;
  std::vector<Rewrite> Rewrites;
  /// Whether the fixes remove an error from some unit.
  bool RemovesErrors = false;
  /// The note about the units that legacy uses keep from compiling. Empty if there are none.
  std::string BrokenUnits;

  /// The project as this pass leaves it and the pass over that, if there was one. Findings and
  /// rewrites point into them.
  std::unique_ptr<Project> Edited;
  std::unique_ptr<Pass> Next;
};

/// With `KeepsPaths`, the pass leaves out the fixes that rename, create or delete a file.
using PassRunner = function_ref<Expected<Pass>(const Project &, bool KeepsPaths)>;

/// Runs up to `Limit` more passes after `Done`, for as long as they may find more. Its findings and
/// rewrites then hold theirs too, in terms of the files of `P`.
Error runFurtherPasses(Pass &Done, const Project &P, const Toolchain &Tools, const RuleSet &Rules,
                       unsigned Limit, PassRunner RunPass);

} // namespace tensorlift::codemod
