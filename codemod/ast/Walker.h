// A walk over the project's part of a syntax tree, template instantiations included.
#pragma once

#include "ast/RecordedPP.h"

#include "clang/AST/DeclBase.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Expr.h"

namespace tensorlift::codemod {

using Ancestor = llvm::PointerUnion<const clang::Stmt *, const clang::Decl *>;
/// The nodes around a place, the outermost first.
using Ancestry = ArrayRef<Ancestor>;

/// The node if it is a `T`, which is a kind of statement or declaration.
template <typename T>
const T *nodeAs(Ancestor Node) {
  using Base = std::conditional_t<std::is_base_of_v<clang::Decl, T>, clang::Decl, clang::Stmt>;
  return dyn_cast_or_null<T>(dyn_cast<const Base *>(Node));
}

template <typename T>
const T *lastAs(Ancestry Around) {
  return Around.empty() ? nullptr : nodeAs<T>(Around.back());
}

/// The elements of the list as the code spells them, with designators and without conversions.
inline ArrayRef<clang::Expr *> writtenInits(const clang::InitListExpr &List) {
  return (List.getSyntacticForm() ? List.getSyntacticForm() : &List)->inits();
}

/// The top-level declarations outside library headers.
std::vector<clang::Decl *> projectDecls(clang::ASTContext &Context, const RecordedPP &Recorded);

/// The innermost declaration around the place, or null.
const clang::Decl *enclosingDecl(Ancestry Around);

/// Whether the place is in a template's own text, and not in an instantiation.
bool isInTemplate(Ancestry Around);

/// Visits each expression once for each instantiation, with its conversions, and keeps the nodes
/// around it.
class Walker : public clang::DynamicRecursiveASTVisitor {
public:
  explicit Walker(const RecordedPP &Recorded);
  void walk(clang::ASTContext &Context);

  bool TraverseDecl(clang::Decl *D) override;
  bool TraverseStmt(clang::Stmt *S) override;
  bool TraverseInitListExpr(clang::InitListExpr *E) override;
  bool TraverseCXXRewrittenBinaryOperator(clang::CXXRewrittenBinaryOperator *E) override;
  bool VisitClassTemplatePartialSpecializationDecl(
      clang::ClassTemplatePartialSpecializationDecl *Partial) override;
  // These repeat an expression that is visited where it is written.
  bool TraverseCXXDefaultArgExpr(clang::CXXDefaultArgExpr *) override { return true; }
  bool TraverseCXXDefaultInitExpr(clang::CXXDefaultInitExpr *) override { return true; }

protected:
  const RecordedPP &Recorded;
  /// Ends with the node that is being visited.
  std::vector<Ancestor> Stack;
};

/// The ancestry of each use of a variable or parameter, from the block or function that declares
/// it. `Around` is that of the declaration, or of any place in its scope.
std::vector<std::vector<Ancestor>> usesOf(const clang::VarDecl &Variable, Ancestry Around);

} // namespace tensorlift::codemod
