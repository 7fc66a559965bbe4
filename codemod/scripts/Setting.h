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
  /// The Python statements that the edits need: "import os".
  Strings Imports = {};
};

/// The setting `Whole`, in which `Part` becomes `NewPart`. Both point into `Text`.
inline OutdatedSetting changedSetting(StringRef Text, StringRef Whole, StringRef Part,
                                      StringRef NewPart) {
  auto OffsetOf = [&](StringRef Inner) -> unsigned { return Inner.begin() - Text.begin(); };
  return {OffsetOf(Whole),
          static_cast<unsigned>(Whole.size()),
          Whole.str(),
          Whole.str().replace(Part.begin() - Whole.begin(), Part.size(), NewPart),
          {{OffsetOf(Part), static_cast<unsigned>(Part.size()), {{NewPart.str()}}}}};
}

/// A setting that is the user's to change.
inline OutdatedSetting refusedSetting(OutdatedSetting Setting, const Twine &Why) {
  Setting.Edits.clear();
  Setting.Obstacle = Why.str();
  return Setting;
}

} // namespace tensorlift::codemod
