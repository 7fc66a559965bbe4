// Two sets of rewrites, one after the other, as one.
#pragma once

#include "edits/Rewrite.h"
#include "project/Project.h"

namespace tensorlift::codemod {

/// `First` edits files of `P`, and `Second` starts from the text that it leaves, at the old paths.
/// The result starts from the files of `P`, and is sorted by path.
std::vector<Rewrite> compose(std::vector<Rewrite> First, std::vector<Rewrite> Second,
                             const Project &P);

} // namespace tensorlift::codemod
