// The library headers that a unit includes before any code of its own. Exactly these can be
// precompiled: one more would hide a missing include.
#pragma once

#include "evidence/Frontend.h"
#include "rules/RuleSet.h"
#include "units/Units.h"

namespace tensorlift::codemod {

struct Prefix {
  struct Line {
    const SourceFile *File;
    const Directive *Include;
    /// Whether it is a header of the legacy layer. Its line stays, since a rule looks for it.
    bool InLayer;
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

/// `LayerDirs` are the folders of the legacy layer, if it is on. `Edited` gives the version of a
/// file that the parse will read.
Prefix findPrefix(const Unit &U, const Project &P, const Toolchain &Tools, const RuleSet &Rules,
                  Strings LayerDirs, function_ref<const SourceFile &(const SourceFile &)> Edited);

} // namespace tensorlift::codemod
