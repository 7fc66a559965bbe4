#include "ast/Sequencing.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// -1 if the operator evaluates its right side first, 1 if its left, and 0 if either.
int directionOf(OverloadedOperatorKind Operator) {
  if (CXXOperatorCallExpr::isAssignmentOp(Operator))
    return -1;
  return llvm::is_contained({OO_AmpAmp, OO_PipePipe, OO_Comma, OO_LessLess, OO_GreaterGreater,
                             OO_Subscript, OO_ArrowStar},
                            Operator);
}

/// The innermost node around both places, if it is a statement.
const Stmt *commonParent(Ancestry A, Ancestry B) {
  return lastAs<Stmt>(A.take_front(std::ranges::mismatch(A, B).in1 - A.begin()));
}

/// Whether the language has the expression at `A` evaluated before that at `B`.
bool isSequencedBefore(Ancestry A, Ancestry B) {
  auto [InA, InB] = std::ranges::mismatch(A, B);
  if (InA == A.begin() || InA == A.end() || InB == B.end())
    return false;
  const auto *Parent = nodeAs<Stmt>(InA[-1]);
  if (!Parent)
    return false;
  auto PositionOf = [&](Ancestor Child) {
    return std::distance(Parent->child_begin(),
                         llvm::find(Parent->children(), nodeAs<Stmt>(Child)));
  };
  int Direction = PositionOf(*InA) < PositionOf(*InB) ? 1 : -1;
  if (const auto *Operation = dyn_cast<BinaryOperator>(Parent))
    return Direction == directionOf(BinaryOperator::getOverloadedOperator(Operation->getOpcode()));
  if (const auto *Operation = dyn_cast<CXXOperatorCallExpr>(Parent))
    return Operation->getOperator() == OO_Call ? nodeAs<Stmt>(*InA) == Operation->getArg(0)
                                               : Direction == directionOf(Operation->getOperator());
  if (const auto *Call = dyn_cast<CallExpr>(Parent))
    return nodeAs<Stmt>(*InA) == Call->getCallee();
  const auto *Construction = dyn_cast<CXXConstructExpr>(Parent);
  return Direction == 1 &&
         (!isa<Expr>(Parent) ||
          isa<InitListExpr, ArraySubscriptExpr, AbstractConditionalOperator>(Parent) ||
          (Construction && Construction->isListInitialization()));
}

/// Unlike a call's arguments, the operands of most operators may be evaluated at the same time.
bool areUnsequenced(Ancestry A, Ancestry B) {
  const Stmt *Parent = commonParent(A, B);
  const auto *Overloaded = dyn_cast_or_null<CXXOperatorCallExpr>(Parent);
  return (isa_and_nonnull<BinaryOperator, CXXRewrittenBinaryOperator>(Parent) ||
          (Overloaded && Overloaded->getOperator() != OO_Call)) &&
         !isSequencedBefore(A, B) && !isSequencedBefore(B, A);
}

bool anySubStmt(const Stmt *S, function_ref<bool(const Stmt &)> Holds) {
  return S && (Holds(*S) || llvm::any_of(S->children(), [&](const Stmt *Child) {
                 return anySubStmt(Child, Holds);
               }));
}

/// What a built-in assignment, increment or decrement writes to. Null for other code.
const Expr *writtenBy(const Stmt &S) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S); Binary && Binary->isAssignmentOp())
    return Binary->getLHS();
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  return Unary && Unary->isIncrementDecrementOp() ? Unary->getSubExpr() : nullptr;
}

/// Only two variables that are no references are known to be two objects.
bool mayAlias(const Expr &A, const Expr &B) {
  auto VariableOf = [](const Expr &E) -> const ValueDecl * {
    const auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
    return Name && !isa<BindingDecl>(Name->getDecl()) &&
                   !Name->getDecl()->getType()->isReferenceType()
               ? Name->getDecl()
               : nullptr;
  };
  return !VariableOf(A) || !VariableOf(B) || declaresSameEntity(VariableOf(A), VariableOf(B));
}

/// Whether `Writer` writes to an object that `User` may use. The functions that they call do not
/// count, since a call never overlaps with its caller's code.
bool writesToObjectOf(const Stmt *Writer, const Stmt *User) {
  return anySubStmt(Writer, [&](const Stmt &Write) {
    const Expr *Target = writtenBy(Write);
    return Target && anySubStmt(User, [&](const Stmt &Use) {
             const auto *Object = dyn_cast<Expr>(&Use);
             return Object && Object->isGLValue() && mayAlias(*Target, *Object);
           });
  });
}

bool haveUnsequencedWrite(ArrayRef<OperandPlace> These, ArrayRef<OperandPlace> Those) {
  for (const OperandPlace &This : These)
    for (const OperandPlace &That : Those)
      if (const Stmt *A = lastAs<Stmt>(This.Around), *B = lastAs<Stmt>(That.Around);
          areUnsequenced(This.Around, That.Around) &&
          (writesToObjectOf(A, B) || writesToObjectOf(B, A)))
        return true;
  return false;
}

} // namespace

std::vector<Sequence> describeOrder(ArrayRef<OperandFacts> Operands,
                                    ArrayRef<std::vector<OperandPlace>> Places) {
  std::vector<Sequence> Order;
  for (unsigned I = 0; I != Places.size(); ++I)
    for (unsigned J = I + 1; J != Places.size(); ++J) {
      auto [Weaker, Stronger] = std::minmax(Operands[I].Does, Operands[J].Does);
      if (Places[I].empty() || Places[J].empty() || Stronger <= Effects::MayTrap)
        continue;
      const OperandPlace &A = Places[I].front(), &B = Places[J].front();
      bool Forward = isSequencedBefore(A.Around, B.Around),
           Backward = isSequencedBefore(B.Around, A.Around);
      // GCC evaluates a call's arguments from the right, and an operator's from the left.
      bool IsFromRight = Weaker == Effects::Likely && isa_and_nonnull<CallExpr, CXXConstructExpr>(
                                                          commonParent(A.Around, B.Around));
      bool IsFirst = Forward || (!Backward && (A.FirstToken < B.FirstToken) != IsFromRight);
      Order.push_back({IsFirst ? I : J, IsFirst ? J : I, Forward || Backward,
                       haveUnsequencedWrite(Places[I], Places[J])});
    }
  return Order;
}

bool evaluatesConditionally(const Stmt &Parent, Ancestor Child, const ASTContext &Context) {
  const auto *S = nodeAs<Stmt>(Child);
  if (const auto *Operation = dyn_cast<BinaryOperator>(&Parent))
    return Operation->isLogicalOp() && S == Operation->getRHS();
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Parent))
    return S == Choice->getTrueExpr() || S == Choice->getFalseExpr();
  if (const auto *If = dyn_cast<IfStmt>(&Parent)) {
    bool Holds = false;
    if (!If->getCond() || If->getCond()->isValueDependent() ||
        !If->getCond()->EvaluateAsBooleanCondition(Holds, Context))
      return S && (S == If->getThen() || S == If->getElse());
    return S && S == (Holds ? If->getElse() : If->getThen());
  }
  if (const auto *Loop = dyn_cast<DoStmt>(&Parent)) {
    bool Repeats = true;
    return Loop->getCond()->isValueDependent() ||
           !Loop->getCond()->EvaluateAsBooleanCondition(Repeats, Context) || Repeats;
  }
  if (const auto *Switch = dyn_cast<SwitchStmt>(&Parent))
    return S == Switch->getBody();
  return isa<WhileStmt, ForStmt, CXXForRangeStmt, CXXCatchStmt, LambdaExpr>(Parent);
}

} // namespace tensorlift::codemod
