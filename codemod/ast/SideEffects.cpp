#include "ast/SideEffects.h"

#include "ast/Functions.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

bool mayTrap(const Stmt &S) {
  if (const auto *Division = dyn_cast<BinaryOperator>(&S))
    return (Division->getOpcode() == BO_Div || Division->getOpcode() == BO_Rem) &&
           !isa<IntegerLiteral>(Division->getRHS()->IgnoreParenCasts());
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return Member->isArrow() && !isa<CXXThisExpr>(Member->getBase()->IgnoreParenCasts());
  return isa<ArraySubscriptExpr>(S) ||
         (isa<UnaryOperator>(S) && cast<UnaryOperator>(S).getOpcode() == UO_Deref);
}

class EffectFinder {
public:
  explicit EffectFinder(const RecordedPP &Recorded) : Recorded(Recorded) {}

  /// `InCallee` tells that `S` is in the body of a called function, whose locals nobody else sees.
  Effects of(const Stmt *S, bool InCallee) {
    if (!S || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S))
      return Effects::Constant;
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S))
      return of(Default->getExpr(), InCallee);
    Effects Most = own(S, InCallee);
    for (const Stmt *Child : S->children())
      if (const auto *Lambda = dyn_cast<LambdaExpr>(S); !Lambda || Child != Lambda->getBody())
        Most = std::max(Most, of(Child, InCallee));
    return Most;
  }

private:
  static Effects ofWrite(const Expr *Target, bool InCallee) {
    const auto *Name = dyn_cast<DeclRefExpr>(Target->IgnoreParenImpCasts());
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    bool IsPrivate = InCallee && Variable && Variable->hasLocalStorage() &&
                     !Variable->getType()->isReferenceType() &&
                     !Name->refersToEnclosingVariableOrCapture();
    return IsPrivate ? Effects::Reads : Effects::Likely;
  }

  /// Without those of its children.
  Effects own(const Stmt *S, bool InCallee) {
    if (const auto *Operation = dyn_cast<BinaryOperator>(S);
        Operation && Operation->isAssignmentOp())
      return ofWrite(Operation->getLHS(), InCallee);
    if (const auto *Operation = dyn_cast<UnaryOperator>(S);
        Operation && Operation->isIncrementDecrementOp())
      return ofWrite(Operation->getSubExpr(), InCallee);
    if (const auto *Call = dyn_cast<CallExpr>(S))
      return ofCall(Call->getDirectCallee());
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(S))
      return ofCall(Construction->getConstructor());
    if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(S))
      return ofCall(Temporary->getTemporary()->getDestructor());
    if (const auto *Cast = dyn_cast<CastExpr>(S); Cast && Cast->getCastKind() == CK_LValueToRValue)
      return Cast->getSubExpr()->getType().isVolatileQualified() ? Effects::Likely : Effects::Reads;
    if (isa<CXXNewExpr, CXXDeleteExpr, CXXThrowExpr, AtomicExpr, VAArgExpr, AsmStmt,
            CoroutineSuspendExpr>(S))
      return Effects::Likely;
    if (mayTrap(*S))
      return Effects::MayTrap;
    const auto *E = dyn_cast<Expr>(S);
    return E && E->isTypeDependent() ? Effects::Reads : Effects::Constant;
  }

  static Effects ofLibraryCall(const FunctionDecl &Callee) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
    QualType Result = Callee.getReturnType();
    auto IsMutable = [](const ParmVarDecl *Parameter) {
      QualType Type = Parameter->getType();
      return Type->isLValueReferenceType() && !Type.getNonReferenceType().isConstQualified();
    };
    if (llvm::any_of(Callee.parameters(), IsMutable))
      return Effects::Likely;
    if (!Method || Method->isStatic())
      return Callee.isConstexpr() ? Effects::Queries : Effects::Possible;
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(Method))
      return Effects::Queries;
    // A method that gives nothing, or its own object, is called for what it does.
    bool GivesItself =
        Result->isReferenceType() && Result->getPointeeCXXRecordDecl() == Method->getParent();
    return (Method->isConst() || hasConstOverload(*Method)) && !Result->isVoidType() && !GivesItself
               ? Effects::Queries
               : Effects::Likely;
  }

  Effects ofCall(const FunctionDecl *Callee) {
    if (!Callee)
      return Effects::Likely;
    if (Callee->isTrivial() || Callee->hasAttr<ConstAttr>() || Callee->hasAttr<PureAttr>())
      return Effects::Reads;
    if (!Recorded.isInProject(Callee->getLocation()))
      return ofLibraryCall(*Callee);
    const FunctionDecl *Definition = nullptr;
    if (!Callee->hasBody(Definition) || Callee->isVirtualAsWritten())
      return Effects::Likely;
    // A recursive call adds nothing to the one around it.
    if (auto [It, IsNew] = Known.try_emplace(Definition, Effects::Reads); !IsNew)
      return It->second;
    Effects Most = std::max(Effects::Reads, of(Definition->getBody(), /*InCallee=*/true));
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        Most = std::max(Most, of(Initializer->getInit(), /*InCallee=*/true));
    return Known[Definition] = Most;
  }

  const RecordedPP &Recorded;
  llvm::DenseMap<const FunctionDecl *, Effects> Known;
};

} // namespace

Effects effectsOf(const Expr &E, const ASTContext &Context, const RecordedPP &Recorded) {
  if (!E.isValueDependent() && E.isPRValue() && E.isEvaluatable(Context))
    return Effects::Constant;
  return EffectFinder(Recorded).of(&E, /*InCallee=*/false);
}

} // namespace tensorlift::codemod
