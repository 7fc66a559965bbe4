// The library templates that a parse had to instantiate.
#pragma once

#include "ast/RecordedPP.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace tensorlift::codemod {

/// The names of those of `Instances` whose body is in a library header, sorted. They hold
/// no position, so that those of two versions of a file can be compared.
Strings describeLibraryInstances(ArrayRef<const clang::FunctionDecl *> Instances,
                                 const RecordedPP &Recorded);

} // namespace tensorlift::codemod
