// What a list may hold, as far as the literals that go into it tell.
#pragma once

#include "python/Syntax.h"

namespace tensorlift::codemod::python {

/// The elements in the order of the text. Follows sums, choices and variables, and what is added to
/// a variable with `+=`, `append`, `insert` or `extend`.
std::vector<Node> elementsOf(Node List);

} // namespace tensorlift::codemod::python
