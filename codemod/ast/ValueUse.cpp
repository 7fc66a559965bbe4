#include "ast/ValueUse.h"

#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace clang;

namespace tensorlift::codemod {

const Expr *asWritten(const Expr *E) {
  for (const Expr *Last = nullptr; E != Last;) {
    Last = std::exchange(E, E->IgnoreImplicit());
    if (const auto *Copy = dyn_cast<CXXConstructExpr>(E);
        Copy && Copy->getNumArgs() != 0 && Copy->getParenOrBraceRange().isInvalid())
      E = Copy->getArg(0);
    else if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E);
             Call && isa_and_nonnull<CXXConversionDecl>(Call->getMethodDecl()) &&
             Call->getEndLoc() == Call->getImplicitObjectArgument()->getEndLoc())
      E = Call->getImplicitObjectArgument();
  }
  return E;
}

const Expr *withoutParens(const Expr *E) {
  while (const auto *Parens = dyn_cast<ParenExpr>(E = asWritten(E)))
    E = Parens->getSubExpr();
  return E;
}

QualType objectType(const Expr &E) {
  return E.getType()->isPointerType() ? E.getType()->getPointeeType() : E.getType();
}

ValueUse useOfValue(Ancestry Around) {
  ValueUse Use;
  const Expr *Written = withoutParens(lastAs<Expr>(Around));
  for (Use.Around = Around; const auto *E = lastAs<Expr>(Use.Around);
       Use.Around = Use.Around.drop_back()) {
    // The member access of a conversion operator is a step on the way to its call.
    const auto *Member = dyn_cast<MemberExpr>(E);
    if (Member && isa<CXXConversionDecl>(Member->getMemberDecl()))
      continue;
    if (withoutParens(E) != Written)
      break;
    if (Use.Value && isa<CXXConstructExpr, CXXMemberCallExpr, ImplicitCastExpr>(E))
      Use.ConvertedTo.push_back(E->getType());
    Use.Value = E;
  }
  return Use;
}

std::optional<Argument> asArgument(const ValueUse &Use) {
  Argument Found{lastAs<Expr>(Use.Around), nullptr, nullptr, {}, false};
  if (const auto *Call = lastAs<CallExpr>(Use.Around)) {
    Found.Callee = Call->getDirectCallee();
    if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call))
      Found.All.push_back(Member->getImplicitObjectArgument());
    llvm::append_range(Found.All, Call->arguments());
  } else if (const auto *Construction = lastAs<CXXConstructExpr>(Use.Around)) {
    Found.Callee = Construction->getConstructor();
    llvm::append_range(Found.All, Construction->arguments());
  } else if (const auto *Comparison = lastAs<CXXRewrittenBinaryOperator>(Use.Around)) {
    Found.All = {Comparison->getLHS(), Comparison->getRHS()};
    const auto *Inner = dyn_cast<CallExpr>(Comparison->getDecomposedForm().InnerBinOp);
    Found.Callee = Inner ? Inner->getDirectCallee() : nullptr;
  }
  unsigned Position = llvm::find(Found.All, Use.Value) - Found.All.begin();
  if (Position == Found.All.size())
    return std::nullopt;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Found.Callee);
  bool HasObject =
      Method && Method->isImplicitObjectMemberFunction() && !isa<CXXConstructorDecl>(Method);
  Found.IsObject = HasObject && Position == 0;
  if (Found.Callee && !Found.IsObject && Position - HasObject < Found.Callee->getNumParams())
    Found.Parameter = Found.Callee->getParamDecl(Position - HasObject);
  return Found;
}

bool isCondition(const ValueUse &Use) {
  const Stmt *S = lastAs<Stmt>(Use.Around);
  return S && Use.Value ==
                  llvm::TypeSwitch<const Stmt *, const Expr *>(S)
                      .Case<IfStmt, WhileStmt, DoStmt, ForStmt, SwitchStmt, ConditionalOperator>(
                          [](const auto *Test) { return Test->getCond(); })
                      .Default(nullptr);
}

const ValueDecl *rootOf(const Expr &E) {
  const Expr *Bare = E.IgnoreParenCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Bare))
    return Name->getDecl();
  if (const auto *Member = dyn_cast<MemberExpr>(Bare))
    return isa<CXXThisExpr>(Member->getBase()->IgnoreParenCasts()) ? Member->getMemberDecl()
                                                                   : rootOf(*Member->getBase());
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Bare))
    return rootOf(*Operator->getArg(0));
  return isa<ArraySubscriptExpr, UnaryOperator, CXXMemberCallExpr>(Bare)
             ? rootOf(*cast<Expr>(*Bare->child_begin()))
             : nullptr;
}

bool isDiscarded(const ValueUse &Use) {
  if (const auto *Cast = lastAs<CastExpr>(Use.Around))
    return Cast->getCastKind() == CK_ToVoid;
  if (const auto *Comma = lastAs<BinaryOperator>(Use.Around); Comma && Comma->isCommaOp())
    return Comma->getLHS() == Use.Value || isDiscarded(useOfValue(Use.Around));
  // The last statement in `({ ... })` is its value.
  if (const auto *Block = lastAs<CompoundStmt>(Use.Around))
    return !lastAs<StmtExpr>(Use.Around.drop_back()) || Block->body_back() != Use.Value;
  return isa_and_nonnull<IfStmt, WhileStmt, DoStmt, ForStmt, CXXForRangeStmt, SwitchStmt,
                         DefaultStmt, CaseStmt, LabelStmt, AttributedStmt>(
             lastAs<Stmt>(Use.Around)) &&
         !isCondition(Use) &&
         !(lastAs<CaseStmt>(Use.Around) && lastAs<CaseStmt>(Use.Around)->getSubStmt() != Use.Value);
}

Precedence precedenceOf(const Expr *E) {
  if (const auto *Operation = dyn_cast<BinaryOperator>(E); Operation && Operation->isCommaOp())
    return Precedence::Comma;
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E)) {
    if (Call->isInfixBinaryOp())
      return Precedence::Binary;
    return Call->getOperatorLoc() == Call->getBeginLoc() ? Precedence::Unary : Precedence::Postfix;
  }
  if (isa<BinaryOperator, AbstractConditionalOperator, CXXRewrittenBinaryOperator, CXXThrowExpr>(E))
    return Precedence::Binary;
  if (isa<UnaryOperator, CStyleCastExpr, CXXNewExpr, UnaryExprOrTypeTraitExpr>(E))
    return Precedence::Unary;
  return Precedence::Postfix;
}

Ancestry callOf(const Reference &Ref) {
  Ancestry Around = Ref.CallArgs ? Ref.Around : Ancestry();
  while (!Around.empty() && !lastAs<CallExpr>(Around))
    Around = Around.drop_back();
  return Around;
}

} // namespace tensorlift::codemod
