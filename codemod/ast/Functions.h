// Questions about a function's declaration that Clang has no method for.
#pragma once

#include <optional>

namespace clang {
class CXXMethodDecl;
class FunctionDecl;
} // namespace clang

namespace tensorlift::codemod {

/// The function as the programmer wrote it, of which this one may be an instantiation.
const clang::FunctionDecl *patternOf(const clang::FunctionDecl *Function);

/// Whether `Function` is one that can be called with this many arguments, or with any if that is
/// not known.
bool takes(const clang::FunctionDecl *Function, std::optional<unsigned> Args);

/// Whether the method is one of a pair such as `begin()` and `begin() const`, and so only gives
/// access.
bool hasConstOverload(const clang::CXXMethodDecl &Method);

bool isCopyOrMoveAssignment(const clang::FunctionDecl &Function);

} // namespace tensorlift::codemod
