// A setting in a build script that no longer works.
#pragma once

#include "replace/Edit.h"

namespace tensorlift::codemod {

struct OutdatedSetting {
  unsigned Offset, Length;
  /// As messages show them. `New` is empty for a setting that goes.
  std::string Old, New = {};
  std::vector<Edit> Edits = {};
  /// If there are no edits, why.
  std::string Obstacle = {};
};

} // namespace tensorlift::codemod
