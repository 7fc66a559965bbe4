// The library headers from which the parse of a unit could start. This is only a guess from its
// text: `PreambleCheck` decides.
#pragma once

#include "units/Units.h"

namespace tensorlift::codemod {

struct Preamble {
  /// For each precompiled header of a chain, the names of the headers that go into it.
  std::vector<Strings> Headers;
  /// Whether a target lists them. Such headers compile, and need no folder of the project's.
  bool IsListed = false;
};

/// The headers that the unit's targets ask to have precompiled, if it includes any, and otherwise
/// those that it starts with. `ShimDirs` are the last folders of the shims that are on. `Edited`
/// gives the version of a file that the parse will read.
Preamble findPreamble(const Unit &U, const Project &P, const Toolchain &Tools, Strings ShimDirs,
                      function_ref<const SourceFile &(const SourceFile &)> Edited);

} // namespace tensorlift::codemod
