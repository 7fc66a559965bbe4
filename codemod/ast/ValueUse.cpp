#include "ast/ValueUse.h"

#include "ast/NameLookup.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

class UsageChecker {
public:
  UsageChecker(const Usage &Wanted, const RecordedPP &Recorded, NameLookup &Lookup)
      : Wanted(Wanted), SM(Recorded.sources()), Lookup(Lookup) {}

  bool holds(Ancestry Around) {
    if (Wanted == Usage())
      return true;
    if (Around.empty())
      return false;
    if (!Wanted.Parameter.empty())
      return reachesParameter(Around);
    ValueUse Use = useOfValue(Around);
    if (const auto *Variable = lastAs<VarDecl>(Use.Around); Variable && isMacroLocal(*Variable))
      return holdsForEveryUse(*Variable, Use.Around);
    if (!Wanted.ConvertedTo.empty() && llvm::none_of(Use.ConvertedTo, [&](QualType Type) {
          return Lookup.isType(Wanted.ConvertedTo, Type);
        }))
      return false;
    return (Wanted.ArgumentOf.empty() || isArgument(Use)) &&
           (Wanted.ObjectOf.empty() || llvm::is_contained(Wanted.ObjectOf, operationOn(Use))) &&
           (!Wanted.Aliased || isAliased(Use));
  }

private:
  bool isArgument(const ValueUse &Use) {
    const auto *Call = lastAs<CallExpr>(Use.Around);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (!Callee)
      return false;
    unsigned Position = llvm::find(Call->arguments(), Use.Value) - Call->arg_begin();
    return Position < Call->getNumArgs() &&
           (Wanted.Parameter.empty() ||
            (Position < Callee->getNumParams() &&
             Callee->getParamDecl(Position)->getName() == Wanted.Parameter)) &&
           llvm::any_of(
               Wanted.ArgumentOf,
               [&](StringRef Function) { return Lookup.denotes(Function, Callee); });
  }

  /// Follows a constant through the calls that take it, or what they give, as an argument.
  bool reachesParameter(Ancestry Around) {
    while (lastAs<Expr>(Around)) {
      ValueUse Use = useOfValue(Around);
      if (const auto *Variable = lastAs<VarDecl>(Use.Around))
        return Variable->isLocalVarDecl() &&
               llvm::any_of(usesOf(*Variable, Use.Around),
                            [&](Ancestry Path) { return isArgument(useOfValue(Path)); });
      if (isArgument(Use))
        return true;
      const auto *Call = lastAs<CallExpr>(Use.Around);
      if (!Call || isa<CXXOperatorCallExpr>(Call))
        return false;
      Around = Use.Around;
    }
    return false;
  }

  /// The member or operator that is applied to the value, or "for".
  static std::string operationOn(const ValueUse &Use) {
    if (const auto *Member = lastAs<MemberExpr>(Use.Around))
      return Member->getMemberNameInfo().getAsString();
    if (const auto *Member = lastAs<CXXDependentScopeMemberExpr>(Use.Around))
      return Member->getMember().getAsString();
    if (const auto *Member = lastAs<UnresolvedMemberExpr>(Use.Around))
      return Member->getMemberName().getAsString();
    if (const auto *Call = lastAs<CXXOperatorCallExpr>(Use.Around))
      return getOperatorSpelling(Call->getOperator());
    if (const auto *Comparison = lastAs<CXXRewrittenBinaryOperator>(Use.Around))
      return Comparison->getOpcodeStr().str();
    if (const auto *Operation = lastAs<BinaryOperator>(Use.Around))
      return Operation->getOpcodeStr().str();
    if (lastAs<ArraySubscriptExpr>(Use.Around))
      return "[]";
    const auto *Variable = lastAs<VarDecl>(Use.Around);
    return Variable && Variable->isImplicit() && Variable->getName().starts_with("__range") ? "for"
                                                                                            : "";
  }

  static bool isAliased(const ValueUse &Use) {
    const auto *Variable = lastAs<VarDecl>(Use.Around);
    const auto *Call = dyn_cast<CXXMemberCallExpr>(withoutParens(Use.Value));
    if (!Variable || Variable->isImplicit() || !Variable->getType()->isReferenceType())
      return false;
    if (!Call)
      return true;
    QualType Object = Call->getImplicitObjectArgument()->IgnoreParenImpCasts()->getType();
    return !(Object->isPointerType() ? Object->getPointeeType() : Object).isConstQualified();
  }

  /// A macro parks its argument in such a variable only to evaluate it once.
  bool isMacroLocal(const VarDecl &Variable) const {
    SourceLocation Loc = Variable.getLocation();
    return Variable.isLocalVarDecl() && Variable.getType()->getContainedAutoType() &&
           SM.getFileLoc(Loc) != SM.getSpellingLoc(Loc);
  }

  bool holdsForEveryUse(const VarDecl &Variable, Ancestry Around) {
    auto Uses = usesOf(Variable, Around);
    llvm::erase_if(Uses, [](Ancestry Use) { return isDiscarded(useOfValue(Use)); });
    return !Uses.empty() && llvm::all_of(Uses, [&](Ancestry Use) { return holds(Use); });
  }

  const Usage &Wanted;
  const SourceManager &SM;
  NameLookup &Lookup;
};

} // namespace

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

const FunctionDecl *patternOf(const FunctionDecl *Function) {
  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern(/*ForDefinition=*/false);
  return (Pattern ? Pattern : Function)->getCanonicalDecl();
}

bool takes(const FunctionDecl *Function, std::optional<unsigned> Args) {
  return Function && (!Args || (Function->getMinRequiredArguments() <= *Args &&
                                (*Args <= Function->getNumParams() || Function->isVariadic())));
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

bool hasConstOverload(const CXXMethodDecl &Method) {
  return llvm::any_of(Method.getParent()->lookup(Method.getDeclName()), [&](const NamedDecl *D) {
    const auto *Other = dyn_cast_or_null<CXXMethodDecl>(declared(D)->getAsFunction());
    return Other && Other->isConst() && Other->getNumParams() == Method.getNumParams();
  });
}

Ancestry callOf(const Reference &Ref) {
  Ancestry Around = Ref.CallArgs ? Ref.Around : Ancestry();
  while (!Around.empty() && !lastAs<CallExpr>(Around))
    Around = Around.drop_back();
  return Around;
}

bool isUsedAs(const Usage &Wanted, Ancestry Around, const RecordedPP &Recorded,
              NameLookup &Lookup) {
  return UsageChecker(Wanted, Recorded, Lookup).holds(Around);
}

} // namespace tensorlift::codemod
