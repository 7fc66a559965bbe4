// What the code outside all edits refers to, for edits that can change that.
#pragma once

#include "ast/Sites.h"

namespace tensorlift::codemod {

/// Adds the referent of each call, construction and operation on numbers to the recorded files,
/// apart from the calls that hold one of `Sites`: what an edit does to its consumer is judged with
/// the edit.
void recordReferents(ArrayRef<TokenRun> Sites, clang::ASTContext &Context, RecordedPP &Recorded);

/// A hash of the tree of each function and the pattern of each class instance, in libraries too,
/// and of what they refer to. It holds no name, so renaming a declaration and its uses leaves it as
/// it is unless some code comes to find something else.
uint64_t hashStructure(clang::ASTContext &Context);

} // namespace tensorlift::codemod
