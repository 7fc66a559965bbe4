// Tells the strings that a macro makes for an error message from those that a program computes
// with.
#pragma once

#include "ast/Walker.h"

namespace tensorlift::codemod {

/// Those of the macro calls at `Calls` of which every string made with `#` is known to be only
/// thrown, or printed about a failure.
llvm::DenseSet<clang::SourceLocation>
findMessageMacros(const llvm::DenseSet<clang::SourceLocation> &Calls, clang::ASTContext &Context,
                  const RecordedPP &Recorded);

} // namespace tensorlift::codemod
