// The code in which an example calls a function.
#pragma once

#include "derive/Draft.h"
#include "derive/Library.h"

namespace tensorlift::codemod {

/// Functions that have a variable for each of the first `Count` parameters, and one named `Object`
/// unless that is empty. For a template there are several guesses at its arguments.
std::vector<ExampleFrame> framesForCall(const clang::FunctionDecl &F, unsigned Count,
                                        StringRef Object, const Library &L);

} // namespace tensorlift::codemod
