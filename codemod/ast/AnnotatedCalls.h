// Finds the calls of functions that a library has marked with `annotate("tensorlift. ...")`.
#pragma once

#include "ast/RecordedPP.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace tensorlift::codemod {

/// Sorted. There are none unless the command defines `TENSORLIFT_ANNOTATE`, which asks the library
/// for its marks.
///
/// The library can mark a namespace too. A function that the project adds to it is listed with the
/// mark "defined" where it is defined, and "declared" where it is used without a definition.
std::vector<AnnotatedCall> findAnnotatedCalls(clang::ASTContext &Context,
                                              const RecordedPP &Recorded);

} // namespace tensorlift::codemod
