// From C to C++. What this misses and C++ refuses is found by parsing the result, so the care here
// is for what both accept and compute differently.
#include "extensions/Source.h"

#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace tensorlift::codemod::extensions {
namespace {

void castTo(Source &S, const ImplicitCastExpr &Cast, StringRef Kind) {
  S.Edits.wrap(S.Edits.spanOf(Cast, S.userOf(Cast)),
               (Kind + "<" + spell(Cast.getType(), S.Context) + ">(").str(), ")",
               Cast.getExprLoc());
}

/// C computes with an enum that has no negative value as `unsigned`, and C++ as `int`.
bool isUnsignedOperand(const Source &S, const ImplicitCastExpr &Cast) {
  if (!Cast.getSubExpr()->getType()->isEnumeralType() || !Cast.getType()->isUnsignedIntegerType())
    return false;
  const Stmt *User = S.userOf(Cast);
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
  if (!Binary)
    return llvm::isa_and_nonnull<UnaryOperator>(User) &&
           cast<UnaryOperator>(User)->getOpcode() != UO_LNot;
  auto IsNatural = [&](const Expr *E) {
    const std::optional<llvm::APSInt> Value =
        E->IgnoreImpCasts()->getIntegerConstantExpr(S.Context);
    return Value && Value->isNonNegative();
  };
  if (Binary->isRelationalOp())
    return !IsNatural(Binary->getLHS()) && !IsNatural(Binary->getRHS());
  return !Binary->isEqualityOp() && !Binary->isLogicalOp() && !Binary->isAssignmentOp();
}

void portConversion(Source &S, const ImplicitCastExpr &Cast) {
  const QualType From = Cast.getSubExpr()->getType(), To = Cast.getType();
  if (S.isHandle(Cast) || S.isContext(To) || S.isNull(Cast))
    return;
  if (From->isPointerType() && To->isPointerType()) {
    const QualType Old = From->getPointeeType(), New = To->getPointeeType();
    if (S.Context.hasSameUnqualifiedType(Old, New)) {
      if (!New.isAtLeastAsQualifiedAs(Old, S.Context))
        castTo(S, Cast, "const_cast");
    } else if (!New->isVoidType() && !New->isFunctionType()) {
      castTo(S, Cast, Old->isVoidType() ? "static_cast" : "reinterpret_cast");
    }
    return;
  }
  if (!From->isArithmeticType() || S.Context.hasSameUnqualifiedType(From, To))
    return;
  // In C an enumerator is an `int`, and in C++ it needs no cast.
  const auto *Name = dyn_cast<DeclRefExpr>(Cast.getSubExpr()->IgnoreParens());
  const bool Narrows =
      llvm::isa_and_nonnull<InitListExpr>(S.parentOf(Cast)) &&
      (!Cast.isEvaluatable(S.Context) || (From->isFloatingType() && To->isIntegerType()));
  if (Narrows || isUnsignedOperand(S, Cast) ||
      (To->isEnumeralType() && !(Name && isa<EnumConstantDecl>(Name->getDecl()))))
    castTo(S, Cast, "static_cast");
}

/// C's `exp` and `abs` convert their arguments, where C++ has an overload for each type.
void portMathCall(Source &S, const CallExpr &Call) {
  const unsigned Id = Call.getBuiltinCallee();
  if (!Id || !S.Context.BuiltinInfo.isPredefinedLibFunction(Id))
    return;
  const FunctionDecl &F = *Call.getDirectCallee();
  const bool IsAbs = F.getName() == "abs";
  // These give the same number either way, which is enough if nothing is computed with it.
  const auto *Result = dyn_cast_or_null<CastExpr>(S.userOf(Call));
  for (const Stmt *Node = S.parentOf(Call); Node != S.userOf(Call); Node = S.parentOf(*Node))
    Result = isa<CastExpr>(Node) ? cast<CastExpr>(Node) : Result;
  if (Result &&
      (Result->getType()->isIntegerType() ||
       S.Context.hasSameType(Result->getType(), S.Context.FloatTy)) &&
      llvm::is_contained({"floor", "ceil", "round", "trunc", "rint", "fabs", "fmin", "fmax"},
                         F.getName()))
    return;
  const std::optional<WrittenCall> Written =
      S.Edits.callAt(Call.getCallee()->getExprLoc(), Call.getNumArgs());
  for (unsigned I = 0; I != std::min(Call.getNumArgs(), F.getNumParams()); ++I) {
    const QualType From = Call.getArg(I)->IgnoreImpCasts()->getType();
    const QualType To = F.getParamDecl(I)->getType();
    const bool Differs = IsAbs ? From->isFloatingType() || S.Context.getTypeSize(From) > 32
                               : From->isFloatingType() &&
                                     S.Context.hasSameType(To, S.Context.DoubleTy) &&
                                     !S.Context.hasSameUnqualifiedType(From, To);
    if (Differs)
      S.Edits.wrap(Written ? Written->Arguments[I] : Span(),
                   "static_cast<" + spell(To, S.Context) + ">(", ")", Call.getExprLoc());
  }
}

void checkSize(Source &S, const UnaryExprOrTypeTraitExpr &Size) {
  const Expr *E = Size.isArgumentType() ? nullptr : Size.getArgumentExpr()->IgnoreParens();
  if (E && (isa<CharacterLiteral>(E) || (E->isKnownToHaveBooleanValue() && !E->isLValue())))
    S.Edits.refuse(Size.getExprLoc(), "this has another size in C++");
}

/// Whether only the difference between zero and other values counts.
bool isOnlyTested(const Source &S, const Expr &E) {
  const Stmt *User = S.userOf(E);
  if (const auto *Unary = dyn_cast_or_null<UnaryOperator>(User))
    return Unary->getOpcode() == UO_LNot;
  if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(User))
    return Binary->isLogicalOp() ||
           (Binary->isEqualityOp() && (S.isNull(*Binary->getLHS()) || S.isNull(*Binary->getRHS())));
  if (const auto *Choice = dyn_cast_or_null<ConditionalOperator>(User))
    return Choice->getCond()->IgnoreParenImpCasts() == &E;
  return llvm::isa_and_nonnull<IfStmt, WhileStmt, DoStmt, ForStmt>(User);
}

void checkClassification(Source &S, const CallExpr &Call) {
  const FunctionDecl *F = Call.getDirectCallee();
  const StringRef Name = F && F->getIdentifier() ? F->getName() : "";
  for (const StringRef Macro : {"isinf", "signbit"})
    if (Call.getBuiltinCallee() && Name.contains(Macro) && !isOnlyTested(S, Call))
      S.Edits.refuse(Call.getExprLoc(),
                     "'" + Macro + "' gives only 0 or 1 in C++, and its value is used");
}

/// Clang takes all of C's designators in C++, and GCC only those that change no order.
void checkDesignators(Source &S, const InitListExpr &List) {
  const InitListExpr *Written = List.getSyntacticForm();
  if (!Written || llvm::none_of(Written->inits(), llvm::IsaPred<DesignatedInitExpr>))
    return;
  unsigned Next = 0;
  for (const Expr *Init : Written->inits()) {
    const auto *Entry = dyn_cast<DesignatedInitExpr>(Init);
    const auto *D = Entry && Entry->size() == 1 ? Entry->getDesignator(0) : nullptr;
    if (D && D->isFieldDesignator() && D->getFieldDecl() &&
        D->getFieldDecl()->getFieldIndex() >= Next)
      Next = D->getFieldDecl()->getFieldIndex() + 1;
    else if (D && D->isArrayDesignator() &&
             Entry->getArrayIndex(*D)->EvaluateKnownConstInt(S.Context) == Next)
      ++Next;
    else
      return S.Edits.refuse(Init->getBeginLoc(),
                            "C++ has no designators that are nested, out of order, mixed with "
                            "plain values, or skip elements");
  }
}

} // namespace

void portDialect(Source &S) {
  for (const Decl *D : S.Declarations)
    if (const auto *P = dyn_cast<ParmVarDecl>(D);
        P && P->getOriginalType()->isVariablyModifiedType())
      S.Edits.refuse(P->getLocation(), "in C++ a parameter cannot be an array of variable length");
  for (const Stmt *Node : S.Statements) {
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Node))
      portConversion(S, *Cast);
    if (const auto *Call = dyn_cast<CallExpr>(Node)) {
      portMathCall(S, *Call);
      checkClassification(S, *Call);
    }
    if (const auto *List = dyn_cast<InitListExpr>(Node))
      checkDesignators(S, *List);
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Node))
      checkSize(S, *Size);
    if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Node);
        Literal && (Literal->getType()->isArrayType() ||
                    llvm::isa_and_nonnull<UnaryOperator>(S.userOf(*Literal))))
      S.Edits.refuse(Literal->getExprLoc(), "in C++ this literal would end with its statement");
  }
}

} // namespace tensorlift::codemod::extensions
