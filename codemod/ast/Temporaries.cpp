#include "ast/Temporaries.h"

#include "ast/Walker.h"

using namespace clang;

namespace tensorlift::codemod {

std::optional<Temporary> asTemporary(const Expr *E) {
  Temporary Found;
  const Expr *Initializer = E;
  if (const auto *Object = dyn_cast<CXXTemporaryObjectExpr>(E)) {
    Found = {Object->getTypeSourceInfo()->getTypeLoc()};
    Found.HasBraces = Object->isListInitialization();
  } else if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(E)) {
    Found = {Cast->getTypeInfoAsWritten()->getTypeLoc()};
    Found.HasBraces = Cast->isListInitialization();
    Initializer = Cast->getSubExpr()->IgnoreImplicit();
  } else if (const auto *Zero = dyn_cast<CXXScalarValueInitExpr>(E);
             Zero && Zero->getTypeSourceInfo()) {
    return Temporary{Zero->getTypeSourceInfo()->getTypeLoc()};
  } else {
    return std::nullopt;
  }

  const auto *Construction = dyn_cast<CXXConstructExpr>(Initializer);
  if (Construction && (Initializer == E || !isa<CXXTemporaryObjectExpr>(Construction))) {
    // The elements of a list are not the constructor's arguments.
    if (Construction->isStdInitListInitialization())
      return std::nullopt;
    Found.Arguments = writtenArguments(Construction->arguments());
    Found.Constructor = Construction->getConstructor();
  } else if (const auto *List = dyn_cast<InitListExpr>(Initializer)) {
    llvm::append_range(Found.Arguments, writtenInits(*List));
  } else if (const auto *Members = dyn_cast<CXXParenListInitExpr>(Initializer)) {
    llvm::append_range(Found.Arguments, Members->getUserSpecifiedInitExprs());
  } else {
    Found.Arguments = {Initializer};
  }
  if (llvm::any_of(Found.Arguments, llvm::IsaPred<DesignatedInitExpr>))
    return std::nullopt;
  return Found;
}

} // namespace tensorlift::codemod
