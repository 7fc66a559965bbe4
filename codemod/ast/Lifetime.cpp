#include "ast/Lifetime.h"

#include "ast/Functions.h"
#include "ast/NameLookup.h"
#include "ast/ValueUse.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

constexpr unsigned MaxAliases = 8;

const Type *plain(QualType T) { return T.getNonReferenceType().getCanonicalType().getTypePtr(); }

std::vector<QualType> typeArgumentsOf(const CXXRecordDecl *Class) {
  std::vector<QualType> Types;
  for (const TemplateArgument &Argument : templateArgumentsOf(Class))
    if (Argument.getKind() == TemplateArgument::Type)
      Types.push_back(Argument.getAsType());
  return Types;
}

/// The object that a member or a method's result is taken from, or null.
const Expr *objectOf(const Expr *E) {
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E))
    E = Call->getCallee()->IgnoreParens();
  const auto *Member = dyn_cast<MemberExpr>(E);
  const Expr *Object = Member ? Member->getBase()->IgnoreParenImpCasts() : nullptr;
  // In `t.sizes().vec()`, the view only leads to `t`.
  bool IsView = isa_and_nonnull<CXXMemberCallExpr>(Object) && Object->isPRValue() &&
                Object->getType()->isRecordType();
  return IsView ? objectOf(Object) : Object;
}

/// Whether the expression comes from an object of this type that is not const, as `as_const(x)` and
/// a const reference to `x` do.
bool comesFromMutable(const Stmt &S, QualType Owner, unsigned Depth = 0) {
  const auto *E = dyn_cast<Expr>(&S);
  if (E && !E->getType().isNull() && plain(objectType(*E)) == plain(Owner) &&
      !objectType(*E).isConstQualified())
    return true;
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  const auto *Alias = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  // A reference can be initialised with itself.
  if (Alias && Alias->isLocalVarDecl() && Alias->hasInit() &&
      Alias->getType()->isPointerOrReferenceType())
    return Depth == MaxAliases || comesFromMutable(*Alias->getInit(), Owner, Depth + 1);
  return llvm::any_of(S.children(), [&](const Stmt *Child) {
    return Child && comesFromMutable(*Child, Owner, Depth);
  });
}

/// Two variables of one class are taken to be two objects, even if they are references.
bool areDistinct(const Expr &A, const Expr &B) {
  return rootOf(A) && rootOf(B) && rootOf(A) != rootOf(B);
}

/// Whether the code, or a function of the project that it calls, can change `Root`.
bool mayChange(const Stmt *S, const ValueDecl &Root, const RecordedPP &Recorded,
               llvm::SmallPtrSetImpl<const Stmt *> &Bodies) {
  if (!S)
    return false;
  // Reading it, or calling a const method, goes through one of these casts.
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
      Cast && rootOf(*Cast) == &Root &&
      ((Cast->getCastKind() == CK_LValueToRValue && !Cast->getType()->isPointerType()) ||
       objectType(*Cast).isConstQualified()))
    return false;
  if (isa<DeclRefExpr, MemberExpr>(S) && rootOf(*cast<Expr>(S)) == &Root &&
      !objectType(*cast<Expr>(S)).isConstQualified() && !cast<Expr>(S)->hasPlaceholderType())
    return true;
  const auto *Call = dyn_cast<CallExpr>(S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (Callee && Recorded.isInProject(Callee->getLocation()) &&
      Bodies.insert(Callee->getBody()).second &&
      mayChange(Callee->getBody(), Root, Recorded, Bodies))
    return true;
  return llvm::any_of(S->children(),
                      [&](const Stmt *Child) { return mayChange(Child, Root, Recorded, Bodies); });
}

/// Follows a value through the code that reads it. Whatever it does not know is an escape.
class EscapeFinder {
public:
  EscapeFinder(const Expr &Value, const RecordedPP &Recorded)
      : Recorded(Recorded), Start(Value), Object(objectOf(&Value)),
        Owner(Object ? objectType(*Object) : QualType()), IsTemporary(Value.isPRValue()),
        IsConst(Value.getType().isConstQualified()) {
    addParts(Value.getType());
  }

  /// For an expression that is the object, a part of it, or a pointer or view into it. `IsNamed`
  /// tells that it comes from a variable, so that two such pointers lead to the same object.
  bool escapes(Ancestry Around, bool IsNamed) {
    ValueUse Use = useOfValue(Around);
    // A conversion or a copy that is bound to a reference is still a value of its own.
    const Expr *Received = Use.Value->IgnoreImplicit();
    bool IsCopied = Use.Value->isPRValue() ||
                    (Received->isPRValue() && Received->IgnoreParens() != withoutParens(Use.Value));
    // These hand on the temporary itself, to which a view can then be made.
    bool IsHandedOn = Use.Value->getType()->isRecordType() &&
                      Parts.contains(plain(Use.Value->getType())) &&
                      isa_and_nonnull<ConditionalOperator, BinaryOperator, ExplicitCastExpr>(
                          lastAs<Stmt>(Use.Around));
    if (isDiscarded(Use) || (IsCopied && !IsHandedOn && !mayRefer(Use.Value->getType())))
      return false;
    if (const auto *Variable = lastAs<VarDecl>(Use.Around))
      return escapesThrough(*Variable, Use, IsNamed);
    if (const auto *Member = lastAs<MemberExpr>(Use.Around))
      return escapesThrough(*Member, Use.Around, IsNamed);
    if (std::optional<Argument> Passed = asArgument(Use))
      return escapesThrough(*Passed, Use, IsNamed);
    const auto *Unary = lastAs<UnaryOperator>(Use.Around);
    const auto *Binary = lastAs<BinaryOperator>(Use.Around);
    if (Binary && IsNamed && Binary->isComparisonOp())
      return false;
    bool PassesOn =
        isa_and_nonnull<ConditionalOperator, ArraySubscriptExpr, ExplicitCastExpr>(
            lastAs<Stmt>(Use.Around)) ||
        (Unary && (Unary->getOpcode() == UO_Deref || (IsNamed && Unary->isIncrementDecrementOp() &&
                                                      Unary->getType()->isPointerType()))) ||
        (Binary && (Binary->isCommaOp() ||
                    (Binary->isAdditiveOp() && (IsNamed || Binary->getType()->isPointerType()))));
    return !PassesOn || escapes(Use.Around, IsNamed);
  }

  bool escapesFromResult(Ancestry Call, bool IsNamed) {
    const Expr *Result = lastAs<Expr>(Call);
    bool IsPart = Result->isGLValue() && Parts.contains(plain(Result->getType())) &&
                  (!IsConst || Result->getType().isConstQualified());
    return (IsPart || mayRefer(Result->getType())) && escapes(Call, IsNamed);
  }

private:
  void addParts(QualType T) {
    if (!Parts.insert(plain(T)).second)
      return;
    const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
    for (QualType Element : typeArgumentsOf(Class))
      addParts(Element);
    if (Class && Class->hasDefinition() && !Class->isInStdNamespace())
      for (const FieldDecl *Field : Class->fields())
        addParts(Field->getASTContext().getBaseElementType(Field->getType()));
  }

  /// Whether a value of this type can point into the object.
  bool mayRefer(QualType T) {
    llvm::SmallPtrSet<const Type *, 16> Visited;
    // A class such as `std::function` does not show what it holds.
    bool HoldsClosure = llvm::any_of(typeArgumentsOf(T->getAsCXXRecordDecl()),
                                     [](QualType Argument) { return Argument->isFunctionType(); });
    return T->isVoidPointerType() || HoldsClosure || mayRefer(T, Visited);
  }

  bool mayRefer(QualType T, llvm::SmallPtrSetImpl<const Type *> &Visited) {
    T = T.getCanonicalType();
    if (T->isPointerOrReferenceType()) {
      QualType Pointee = T->getPointeeType();
      return (Parts.contains(plain(Pointee)) && (!IsConst || Pointee.isConstQualified())) ||
             mayRefer(Pointee, Visited);
    }
    const CXXRecordDecl *Class = T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (!Class || !Visited.insert(T.getTypePtr()).second)
      return T->isDependentType();
    auto Refers = [&](QualType Inner) { return mayRefer(Inner, Visited); };
    // The pointers in the standard library's containers are to what they own.
    if (!Class->hasDefinition() || (Class->isInStdNamespace() && !Class->hasTrivialDestructor()))
      return llvm::any_of(typeArgumentsOf(Class), Refers);
    return llvm::any_of(Class->fields(),
                        [&](const FieldDecl *Field) { return Refers(Field->getType()); }) ||
           llvm::any_of(Class->bases(),
                        [&](const CXXBaseSpecifier &Base) { return Refers(Base.getType()); });
  }

  bool escapesFromUses(const VarDecl &Variable, Ancestry Around) {
    return Followed.insert(&Variable).second &&
           llvm::any_of(usesOf(Variable, Around),
                        [&](Ancestry Use) { return escapes(Use, /*IsNamed=*/true); });
  }

  bool escapesThrough(const VarDecl &Variable, const ValueUse &Use, bool IsNamed) {
    if (!Variable.hasLocalStorage() || Variable.isInitCapture() || isa<ParmVarDecl>(Variable))
      return true;
    if (IsNamed)
      return !Variable.isImplicit() && escapesFromUses(Variable, Use.Around);

    // A reference keeps a temporary alive, but only if it binds the temporary itself. It then does
    // not see changes to the object, so nothing here may be able to make one.
    bool BindsValue = Variable.getType()->isReferenceType() &&
                      Use.Value->IgnoreImplicit()->IgnoreParens()->IgnoreImplicit() == &Start;
    bool IsReadOnly =
        Variable.getType().getNonReferenceType().isConstQualified() || Variable.isImplicit();
    return (!IsTemporary && !Variable.isImplicit()) || !BindsValue || !IsReadOnly || !Object ||
           comesFromMutable(*Object, Owner) ||
           (!Variable.isImplicit() && escapesFromUses(Variable, Use.Around));
  }

  /// Stepping an iterator changes only the iterator.
  bool onlyReads(const CXXMethodDecl *Method) const {
    if (!Method)
      return false;
    bool Steps = llvm::is_contained({OO_PlusPlus, OO_MinusMinus, OO_PlusEqual, OO_MinusEqual},
                                    Method->getOverloadedOperator()) &&
                 !Parts.contains(plain(Method->getFunctionObjectParameterType()));
    return Steps || Method->isConst() || hasConstOverload(*Method);
  }

  bool escapesThrough(const MemberExpr &Member, Ancestry Around, bool IsNamed) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Member.getMemberDecl());
    if (!Method)
      return escapes(Around, IsNamed);
    Ancestry Call = useOfValue(Around).Around;
    return !onlyReads(Method) || !lastAs<CXXMemberCallExpr>(Call) ||
           escapesFromResult(Call, IsNamed);
  }

  /// Whether the callee can keep a reference in this argument, or change the object through it.
  bool canBeWrittenTo(const Expr &Other) {
    QualType Target = objectType(Other);
    if ((!Other.getType()->isPointerType() && !Other.isLValue()) || Target.isConstQualified())
      return false;
    return mayRefer(Target) ||
           (Object && plain(Target) == plain(Owner) && !areDistinct(Other, *Object));
  }

  bool escapesThrough(const Argument &Passed, const ValueUse &Use, bool IsNamed) {
    if (!Passed.Callee)
      return true;
    if (Passed.IsObject)
      return !onlyReads(dyn_cast<CXXMethodDecl>(Passed.Callee)) ||
             escapesFromResult(Use.Around, IsNamed);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Passed.Callee);
        Constructor && Constructor->isCopyOrMoveConstructor())
      return escapesFromResult(Use.Around, IsNamed);
    bool IsPointer = Use.Value->isPRValue();
    QualType Received = objectType(*Use.Value);
    // What is written to a temporary, or moved from it, is not missed.
    if (Parts.contains(plain(Received)) && !Received.isConstQualified() &&
        !isCopyOrMoveAssignment(*Passed.Callee))
      return true;
    for (const Expr *Other : Passed.All) {
      // Two iterators have to come from the same object.
      bool IsPartner = IsPointer && !IsNamed &&
                       plain(Other->getType()) == plain(Use.Value->getType()) &&
                       !isa<StringLiteral>(Other->IgnoreParenImpCasts());
      if (Other != Use.Value && (IsPartner || canBeWrittenTo(*Other)))
        return true;
    }
    llvm::SmallPtrSet<const Stmt *, 16> Bodies;
    const ValueDecl *Root = Object ? rootOf(*Object) : nullptr;
    if (Root && !Root->getDeclContext()->isFunctionOrMethod() &&
        Recorded.isInProject(Passed.Callee->getLocation()) &&
        mayChange(Passed.Callee->getBody(), *Root, Recorded, Bodies))
      return true;
    const FunctionDecl *Definition = nullptr;
    if (Passed.Parameter && !isCopyOrMoveAssignment(*Passed.Callee) &&
        Recorded.isInProject(Passed.Callee->getLocation()) && Passed.Callee->hasBody(Definition) &&
        escapesFromUses(*Definition->getParamDecl(Passed.Parameter->getFunctionScopeIndex()), {}))
      return true;
    return escapesFromResult(Use.Around, IsNamed);
  }

  const RecordedPP &Recorded;
  const Expr &Start;
  const Expr *Object;
  QualType Owner;
  bool IsTemporary, IsConst;
  /// The object's type, and the types of what it holds.
  llvm::SmallPtrSet<const Type *, 8> Parts;
  llvm::SmallPtrSet<const VarDecl *, 8> Followed;
};

} // namespace

bool isUsedUp(Ancestry Around, const RecordedPP &Recorded) {
  return !EscapeFinder(*lastAs<Expr>(Around), Recorded).escapes(Around, /*IsNamed=*/false);
}

bool isKeptByResult(Ancestry Around, const RecordedPP &Recorded) {
  ValueUse Use = useOfValue(Around);
  std::optional<Argument> Passed = asArgument(Use);
  if (!Passed || !Use.Value->isGLValue() || Passed->Call->isTypeDependent())
    return false;
  // What has a destructor owns what it points to.
  return (Passed->Call->isGLValue() || !Passed->Call->getType().isDestructedType()) &&
         EscapeFinder(*Use.Value, Recorded).escapesFromResult(Use.Around, /*IsNamed=*/false);
}

} // namespace tensorlift::codemod
