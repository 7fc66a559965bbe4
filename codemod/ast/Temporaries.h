// Calls and temporaries as the code spells them, which is how a pattern sees them.
#pragma once

#include "support/LLVM.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"

namespace tensorlift::codemod {

/// Without the default arguments.
template <typename Range>
std::vector<const clang::Expr *> writtenArguments(const Range &All) {
  std::vector<const clang::Expr *> Written;
  llvm::copy_if(All, std::back_inserter(Written),
                [](const clang::Expr *Argument) { return !Argument->isDefaultArgument(); });
  return Written;
}

/// `T(a, b)` or `T{a, b}`, whichever of its nodes Clang has chosen for it.
struct Temporary {
  clang::TypeLoc Type;
  std::vector<const clang::Expr *> Arguments = {};
  const clang::CXXConstructorDecl *Constructor = nullptr;
  bool HasBraces = false;
};

std::optional<Temporary> asTemporary(const clang::Expr *E);

} // namespace tensorlift::codemod
