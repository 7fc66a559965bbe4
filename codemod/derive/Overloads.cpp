#include "derive/Overloads.h"

#include "ast/NameLookup.h"
#include "derive/PublicNames.h"
#include "frontend/DeprecationMarks.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace tensorlift::codemod {

Strings parameterTypesOf(const FunctionDecl &F) {
  Strings Types;
  for (const ParmVarDecl *P : F.parameters())
    Types.push_back(P->getType()->isDependentType() ? "_"
                                                    : printType(P->getType(), F.getASTContext()));
  return Types;
}

bool lookAlike(const FunctionDecl &A, const FunctionDecl &B) {
  return llvm::equal(
      A.parameters(), B.parameters(), [&](const ParmVarDecl *X, const ParmVarDecl *Y) {
        return X->getType()->isDependentType() || Y->getType()->isDependentType() ||
               A.getASTContext().hasSameUnqualifiedType(X->getType().getNonReferenceType(),
                                                        Y->getType().getNonReferenceType());
      });
}

bool differsInParameters(const FunctionDecl &Old, ArrayRef<const FunctionDecl *> Current,
                         const Library &L) {
  // A pack may expand to any list of types.
  auto HasPack = [](const FunctionDecl *F) {
    return llvm::any_of(F->parameters(), [](const ParmVarDecl *P) { return P->isParameterPack(); });
  };
  NameLookup Lookup(L.sema());
  auto Fits = [&](StringRef Type, const ParmVarDecl *Parameter) {
    return Type == "_" || Lookup.isExactType(Type, Parameter->getType());
  };
  return !HasPack(&Old) && llvm::equal(parameterTypesOf(Old), Old.parameters(), Fits) &&
         llvm::none_of(Current,
                       [&](const FunctionDecl *F) { return HasPack(F) || lookAlike(Old, *F); });
}

bool isAlwaysMarked(const FunctionDecl &F, const Library &L) {
  const DeprecatedAttr *Mark = deprecationOf(F);
  if (!Mark)
    return false;
  const SourceManager &SM = L.context().getSourceManager();
  for (SourceLocation Loc = Mark->getLocation(); Loc.isMacroID();
       Loc = SM.getImmediateExpansionRange(Loc).getBegin()) {
    SourceLocation InDefinition = SM.getSpellingLoc(Loc);
    const SourceFile *File = L.fileAt(InDefinition);
    if (!File)
      return false;
    const Outline &O = File->outline();
    if (unsigned Index = O.branchAt(SM.getFileOffset(InDefinition));
        Index != WholeFile && !O.Branches[Index].IsIncludeGuard)
      return false;
  }
  return true;
}

} // namespace tensorlift::codemod
