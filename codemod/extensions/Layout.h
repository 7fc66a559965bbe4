// From edits that lie inside each other to plain ones, laid out as a person would.
#pragma once

#include "extensions/Editor.h"

namespace tensorlift::codemod::extensions {

/// Keeps every comment, and the alignment of arguments. Adds an obstacle for each token that had to
/// go and has not.
std::vector<Edit> layOut(const SourceFile &File, Editor::Pending &Work,
                         std::vector<Obstacle> &Obstacles);

} // namespace tensorlift::codemod::extensions
