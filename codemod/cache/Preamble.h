// The library headers that a unit includes before any code of its own. Exactly these can be
// precompiled: one more would hide a missing include.
#pragma once

#include "frontend/Frontend.h"
#include "rules/RuleSet.h"
#include "units/Units.h"

namespace tensorlift::codemod {

struct Preamble {
  struct Line {
    const SourceFile *File;
    const Directive *Include;
    /// Whether it is a header of a shim. Its line stays, since a rule looks for it.
    bool InShim;
  };

  std::vector<Line> Includes;
  /// The macros that the project defines before the last of them, include guards among them.
  Strings MacrosBefore;

  /// The includes as a header of their own.
  std::string text() const;

  /// Overwrites the include lines with spaces, for a parse that starts from the precompiled header.
  /// Offsets stay as they are.
  void blankOut(Overlay &Files) const;
};

/// `ShimDirs` are the last folders of the shims that are on. `Edited` gives the version of a
/// file that the parse will read.
Preamble findPreamble(const Unit &U, const Project &P, const Toolchain &Tools, const RuleSet &Rules,
                      Strings ShimDirs,
                      function_ref<const SourceFile &(const SourceFile &)> Edited);

} // namespace tensorlift::codemod
