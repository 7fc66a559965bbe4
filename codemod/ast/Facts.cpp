#include "ast/Facts.h"

#include "ast/Functions.h"
#include "ast/Lifetime.h"
#include "ast/NameLookup.h"
#include "ast/SideEffects.h"
#include "ast/ValueUse.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Analysis/Analyses/ExprMutationAnalyzer.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// A difference that takes more steps to vanish counts as one that does not.
constexpr size_t MaxConsumers = 4;

PrintingPolicy policyFor(const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  // An edit moves the lambdas after it.
  Policy.AnonymousTagLocations = false;
  // By default it is left out only where no other declaration has the name, which includes change.
  Policy.SuppressInlineNamespace =
      llvm::to_underlying(PrintingPolicy::SuppressInlineNamespaceMode::All);
  return Policy;
}

ValueFacts describeValue(const Expr &E, const ASTContext &Context) {
  ValueFacts Value{describeType(E.getType(), Context)};
  if (E.isLValue())
    Value.Category = E.getType().isConstQualified() ? ValueFacts::ConstLValue : ValueFacts::LValue;
  else if (E.isXValue())
    Value.Category = ValueFacts::XValue;
  return Value;
}

bool copies(const FunctionDecl &Callee) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee);
  return (Constructor && Constructor->isCopyOrMoveConstructor()) || isCopyOrMoveAssignment(Callee);
}

/// The overloads and instances of a library's function differ in how they pass a value on, and
/// not in what they do. So do copying and moving.
std::string describeCallee(const FunctionDecl &Callee) {
  if (copies(Callee) ||
      Callee.getASTContext().getSourceManager().isInSystemHeader(Callee.getLocation())) {
    std::string Name;
    llvm::raw_string_ostream Out(Name);
    Callee.printQualifiedName(Out, policyFor(Callee.getASTContext()));
    return Name;
  }
  return describeDecl(Callee, /*WithParameters=*/true);
}

bool isLogical(const Expr *E) {
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(E);
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(E);
  return (Unary && Unary->getOpcode() == UO_LNot) || (Binary && Binary->isLogicalOp());
}

bool ignoresSign(const BinaryOperator &Comparison, const Expr *Value, const ASTContext &Context) {
  const Expr *Other = (Comparison.getLHS() == Value ? Comparison.getRHS() : Comparison.getLHS())
                          ->IgnoreParenImpCasts();
  Expr::EvalResult Constant;
  return Comparison.isEqualityOp() || Other->getType()->isUnsignedIntegerType() ||
         (!Other->isValueDependent() && Other->EvaluateAsInt(Constant, Context) &&
          Constant.Val.getInt().isNonNegative());
}

/// A forwarding reference is mutable without any intent to write, so the body has to show one.
bool mayWrite(const Argument &Passed) {
  const FunctionDecl *Definition = nullptr;
  if (!Passed.Callee->getPrimaryTemplate())
    return true;
  return Passed.Callee->hasBody(Definition) && Definition->getBody() &&
         ExprMutationAnalyzer(*Definition->getBody(), Definition->getASTContext())
             .isMutated(Definition->getParamDecl(Passed.Parameter->getFunctionScopeIndex()));
}

/// Whether the member takes the place of a base's, and is no override of it.
bool hidesBaseMember(const ValueDecl &Member) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Member);
  const auto *Class = dyn_cast<CXXRecordDecl>(Member.getDeclContext());
  return Class && (!Method || Method->size_overridden_methods() == 0) &&
         !Class->forallBases(
             [&](const CXXRecordDecl *Base) { return Base->lookup(Member.getDeclName()).empty(); });
}

bool isShared(const ValueUse &Use, const std::optional<Argument> &Passed) {
  const Expr *Object = Use.Value->IgnoreImpCasts();
  if (!Use.Value->isLValue() || isa<MaterializeTemporaryExpr>(Object) || !Object->isLValue())
    return false;

  if (!Passed || !Passed->Parameter)
    return !Use.Value->getType().isConstQualified();
  if (!Use.Value->getType().isConstQualified() && mayWrite(*Passed))
    return true;
  return llvm::any_of(Passed->All, [&](const Expr *Other) {
    const ValueDecl *Root = rootOf(*Other);
    return Other != Use.Value && (Other->isLValue() || Other->getType()->isPointerType()) &&
           !objectType(*Other).isConstQualified() && Root && Root == rootOf(*Object);
  });
}

bool isMovedFrom(const ValueUse &Use, const std::optional<Argument> &Passed) {
  const Expr *Written = withoutParens(Use.Value), *Bound = Use.Value;
  if (!Written->isXValue() || !Written->getType()->isRecordType())
    return false;
  // For a parameter that is no reference, it is a constructor that takes the object.
  while (const auto *Made = dyn_cast<CXXConstructExpr>(Bound->IgnoreImplicit()))
    Bound = Made->getArg(0);
  return !Bound->getType().isConstQualified() &&
         (Bound != Use.Value || !Passed || !Passed->Parameter || mayWrite(*Passed));
}

/// Whether the declaration or statement is initialised with the value, and does not only name it in
/// a `decltype`.
bool isInitializer(const ValueUse &Use) {
  if (const auto *Variable = lastAs<VarDecl>(Use.Around))
    return Variable->getInit() == Use.Value;
  if (const auto *Field = lastAs<FieldDecl>(Use.Around))
    return Field->getInClassInitializer() == Use.Value;
  if (const auto *Constructor = lastAs<CXXConstructorDecl>(Use.Around))
    return std::ranges::count(Constructor->inits(), Use.Value, &CXXCtorInitializer::getInit) != 0;
  const Stmt *S = lastAs<Stmt>(Use.Around);
  return isa_and_nonnull<ReturnStmt, InitListExpr, CXXNewExpr>(S) &&
         llvm::is_contained(S->children(), Use.Value);
}

/// Also moves `Around` to the consumer's result.
ConsumerFacts describeConsumer(Ancestry &Around, const ASTContext &Context) {
  ValueUse Use = useOfValue(Around);
  ConsumerFacts Facts;
  Facts.Received = describeType(Use.Value->getType(), Context);
  Around = Use.Around;
  const auto *Binary = lastAs<BinaryOperator>(Around);
  const auto *Unary = lastAs<UnaryOperator>(Around);
  if (isDiscarded(Use)) {
    Facts.Kind = ConsumerFacts::Discards;
  } else if (const auto *Member = lastAs<MemberExpr>(Around)) {
    Facts.Kind = ConsumerFacts::Selects;
    Facts.Operation = hidesBaseMember(*Member->getMemberDecl())
                          ? describeDecl(*Member->getMemberDecl(), /*WithParameters=*/false)
                          : Member->getMemberNameInfo().getAsString();
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Member->getMemberDecl())) {
      Facts.Operation +=
          Method->getRefQualifier() == RQ_RValue && !Method->isTemplateInstantiation() ? "() &&"
                                                                                       : "";
      Around = useOfValue(Around).Around;
    }
  } else if (std::optional<Argument> Passed = asArgument(Use); Passed && Passed->Callee) {
    Facts.Kind = Passed->IsObject ? ConsumerFacts::Selects : ConsumerFacts::Receives;
    Facts.Operation =
        Passed->IsObject ? Passed->Callee->getNameAsString() : describeCallee(*Passed->Callee);
  } else if (const auto *Cast = lastAs<ExplicitCastExpr>(Around);
             Cast && Cast->getSubExpr() == Use.Value) {
    Facts.Kind = ConsumerFacts::Receives;
    Facts.Received = describeType(Cast->getType(), Context);
  } else if (isInitializer(Use) || Passed ||
             (Binary && Binary->getOpcode() == BO_Assign && Binary->getRHS() == Use.Value)) {
    Facts.Kind = ConsumerFacts::Receives;
  } else if (isCondition(Use) || lastAs<ArraySubscriptExpr>(Around) ||
             isLogical(lastAs<Expr>(Around)) || (Binary && Binary->isComparisonOp())) {
    Facts.Kind = ConsumerFacts::Compares;
    Facts.IgnoresSign =
        !Binary || !Binary->isComparisonOp() || ignoresSign(*Binary, Use.Value, Context);
  } else if ((Binary && (!Binary->isAssignmentOp() || Binary->getRHS() == Use.Value)) ||
             (Unary && Unary->isArithmeticOp()) || lastAs<ConditionalOperator>(Around)) {
    Facts.Kind = ConsumerFacts::Computes;
    Facts.Operation = Binary ? Binary->getOpcodeStr() : "";
  }
  if (const Expr *Result = lastAs<Expr>(Around);
      Result && (Facts.Kind == ConsumerFacts::Selects || Facts.Kind == ConsumerFacts::Computes))
    Facts.Result = describeValue(*Result, Context);
  return Facts;
}

/// Whether the type of the argument has a say in which function is called.
bool isChosenByArgument(const Argument &Passed) {
  if (!Passed.Callee || !Passed.Parameter || isa<CXXOperatorCallExpr>(Passed.Call))
    return true;
  const FunctionDecl *Written = patternOf(Passed.Callee);
  unsigned Position = Passed.Parameter->getFunctionScopeIndex();
  if (Passed.Callee->getPrimaryTemplate() &&
      (Position >= Written->getNumParams() ||
       Written->getParamDecl(Position)->getType()->isDependentType()))
    return true;
  return llvm::any_of(
      Passed.Callee->getDeclContext()->getRedeclContext()->lookup(Passed.Callee->getDeclName()),
      [&](const NamedDecl *D) {
        const FunctionDecl *Other = declared(D)->getAsFunction();
        return Other && Position < Other->getNumParams() && patternOf(Other) != Written &&
               !Other->getASTContext().hasSameType(Other->getParamDecl(Position)->getType(),
                                                   Passed.Parameter->getType());
      });
}

TypeFacts rangeOf(const Expr &E, TypeFacts Type, const ASTContext &Context) {
  Expr::EvalResult Constant;
  if (Type.isInteger() && !E.isValueDependent() && E.EvaluateAsInt(Constant, Context)) {
    const llvm::APSInt &Value = Constant.Val.getInt();
    Type.Kind = Value.isNegative() ? TypeFacts::Signed : TypeFacts::Unsigned;
    Type.Digits = Value.isNegative() ? Value.getSignificantBits() - 1 : Value.getActiveBits();
  }
  return Type;
}

} // namespace

TypeFacts describeType(QualType Type, const ASTContext &Context) {
  TypeFacts Facts;
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors()) {
    Facts.Kind = TypeFacts::Dependent;
    return Facts;
  }
  QualType Written = Type.getNonReferenceType();
  Type = Written.getCanonicalType().getUnqualifiedType();
  if (Type->isArrayType())
    Type = Context.getArrayDecayedType(Written).getCanonicalType();
  Facts.Name = Type.getAsString(policyFor(Context));
  if (Type->isRealFloatingType()) {
    Facts.Kind = TypeFacts::Floating;
    Facts.Digits = llvm::APFloat::semanticsPrecision(Context.getFloatTypeSemantics(Type));
  } else if (Type->isIntegerType()) {
    bool IsSigned = Type->isSignedIntegerType();
    Facts.Kind = IsSigned ? TypeFacts::Signed : TypeFacts::Unsigned;
    Facts.Digits = Context.getIntWidth(Type) - IsSigned;
  }
  return Facts;
}

std::string describeDecl(const ValueDecl &D, bool WithParameters) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  PrintingPolicy Policy = policyFor(D.getASTContext());
  D.getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  if (const auto *Function = dyn_cast<FunctionDecl>(&D); Function && WithParameters) {
    Out << '(';
    llvm::interleaveComma(Function->parameters(), Out, [&](const ParmVarDecl *Parameter) {
      Parameter->getType().getCanonicalType().getUnqualifiedType().print(Out, Policy);
    });
    Out << ')';
  }
  return Text;
}

void describeResult(Ancestry Around, const ASTContext &Context, const RecordedPP &Recorded,
                    SiteFacts &Out) {
  Out.Value = describeValue(*lastAs<Expr>(Around), Context);
  if (Out.Value.Type.Kind == TypeFacts::Dependent)
    return;
  Out.Value.Spelling =
      lastAs<Expr>(Around)->getType().getUnqualifiedType().getAsString(policyFor(Context));

  Out.IsUsedUp = isUsedUp(Around, Recorded);
  while (Out.Consumers.size() != MaxConsumers && lastAs<Expr>(Around))
    if (Out.Consumers.emplace_back(describeConsumer(Around, Context)).Result.Type.Name.empty())
      break;
}

void describeOperand(Ancestry Around, bool IsConditional, const ASTContext &Context,
                     const RecordedPP &Recorded, OperandFacts &Out) {
  const Expr &E = *asWritten(lastAs<Expr>(Around));
  ValueUse Use = useOfValue(Around);
  Out.Type = describeType(E.getType(), Context);
  Out.Range = rangeOf(E, Out.Type, Context);
  Out.Level = precedenceOf(&E);
  Out.Does = std::max(Out.Does, effectsOf(*Use.Value, Context, Recorded));

  Evaluation Here{describeType(Use.Value->getType(), Context), Evaluation::Chosen, IsConditional};
  std::optional<Argument> Passed = asArgument(Use);
  if (const auto *Cast = lastAs<ExplicitCastExpr>(Use.Around))
    Here = {describeType(Cast->getType(), Context), Evaluation::Written, IsConditional};
  else if (lastAs<MemberExpr>(Use.Around) || isDiscarded(Use) || (Passed && Passed->IsObject))
    Here = {Out.Type, Evaluation::Written, IsConditional};
  else if (isCondition(Use) || isLogical(lastAs<Expr>(Use.Around)))
    Here.Conversion = Evaluation::Written;
  else if (Passed && !isChosenByArgument(*Passed))
    Here.Conversion = Evaluation::Fixed;
  Here.IsShared = isShared(Use, Passed);
  Here.IsMovedFrom = isMovedFrom(Use, Passed);
  // A copy is the one call whose result is known to keep no reference to its argument.
  Here.IsKept =
      Passed && Passed->Callee && !copies(*Passed->Callee) && isKeptByResult(Around, Recorded);
  // Whoever takes a string literal takes it as text.
  Here.IsWholeArray = Passed && Use.Value->getType()->isArrayType() &&
                      !isa<StringLiteral, PredefinedExpr>(E.IgnoreParens());
  if (const auto *Made = lastAs<CXXConstructExpr>(Use.Around);
      Made && Made->getConstructor()->isConvertingConstructor(/*AllowExplicit=*/false) &&
      (Made->getNumArgs() == 1 || Made->getArg(1)->isDefaultArgument()))
    Here.Constructs = describeType(Made->getType(), Context);
  Out.Evaluations.push_back(std::move(Here));
}

} // namespace tensorlift::codemod
