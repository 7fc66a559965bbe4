// The edits that give one use its new name. Works on text alone.
#pragma once

#include "replace/Edit.h"
#include "rules/Rule.h"
#include "source/SourceFile.h"

namespace tensorlift::codemod {

/// A name that a rule renames.
struct SpelledName {
  /// Where its qualifier begins, and where its last identifier does.
  unsigned Begin, Offset;
  unsigned TemplateArgs = 0;
};

/// Adds a new name, whose last identifier has to reach the declaration `MustReach`.
void appendName(std::vector<Piece> &Pieces, StringRef Name, std::string MustReach);

/// An error is the reason, for the user, why there is no safe edit.
Expected<std::vector<Edit>> renameEdits(const Rule &R, const SourceFile &File, SpelledName Old);

} // namespace tensorlift::codemod
