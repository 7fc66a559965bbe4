#include "ast/Hazards.h"

#include "ast/NameLookup.h"
#include "ast/ValueUse.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// The function as the programmer wrote it.
const FunctionDecl *patternOf(const FunctionDecl *Function) {
  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern(/*ForDefinition=*/false);
  return (Pattern ? Pattern : Function)->getCanonicalDecl();
}

void reach(const NamedDecl *D, llvm::SmallPtrSetImpl<const FunctionDecl *> &Reached);

void reach(const Stmt *S, llvm::SmallPtrSetImpl<const FunctionDecl *> &Reached) {
  if (!S)
    return;
  if (const auto *Name = dyn_cast<DeclRefExpr>(S))
    reach(Name->getDecl(), Reached);
  else if (const auto *Member = dyn_cast<MemberExpr>(S))
    reach(Member->getMemberDecl(), Reached);
  else if (const auto *Overloads = dyn_cast<OverloadExpr>(S))
    for (const NamedDecl *Candidate : Overloads->decls())
      reach(Candidate, Reached);
  for (const Stmt *Child : S->children())
    reach(Child, Reached);
}

void reach(const NamedDecl *D, llvm::SmallPtrSetImpl<const FunctionDecl *> &Reached) {
  const FunctionDecl *Function = declared(D)->getAsFunction();
  if (Function && Reached.insert(patternOf(Function)).second)
    reach(patternOf(Function)->getBody(), Reached);
}

bool takes(const FunctionDecl *Function, std::optional<unsigned> Args) {
  return Function && (!Args || (Function->getMinRequiredArguments() <= *Args &&
                                (*Args <= Function->getNumParams() || Function->isVariadic())));
}

/// Whether every value of the integer type `Old` is one of `New`, and compares the same way.
bool widens(QualType Old, QualType New, const ASTContext &Context) {
  return Old->isIntegerType() && New->isIntegerType() && !Old->isEnumeralType() &&
         Old->isSignedIntegerType() == New->isSignedIntegerType() &&
         Context.getIntWidth(Old) <= Context.getIntWidth(New);
}

bool isVariadicArgument(const ValueUse &Use) {
  const auto *Call = lastAs<CallExpr>(Use.Around);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Callee->isVariadic() && Callee->getNumParams() < Call->getNumArgs() &&
         llvm::is_contained(llvm::drop_begin(Call->arguments(), Callee->getNumParams()), Use.Value);
}

/// Whether the value goes to one of several overloads, which its type may have chosen.
bool choosesOverload(const ValueUse &Use, bool OnlyExactMatch) {
  const auto *Call = lastAs<CallExpr>(Use.Around);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || isa<CXXOperatorCallExpr>(Call) ||
      (OnlyExactMatch && Use.Value->getType().getUnqualifiedType() !=
                             Use.Value->IgnoreParenImpCasts()->getType().getUnqualifiedType()))
    return false;
  return llvm::any_of(Callee->getDeclContext()->getRedeclContext()->lookup(Callee->getDeclName()),
                      [&](const NamedDecl *Other) {
                        const FunctionDecl *Function = declared(Other)->getAsFunction();
                        return takes(Function, Call->getNumArgs()) &&
                               patternOf(Function) != patternOf(Callee);
                      });
}

bool isMeasured(const ValueUse &Use) {
  return isa_and_nonnull<UnaryExprOrTypeTraitExpr, CXXTypeidExpr>(
      dyn_cast<const Stmt *>(Use.Around.back()));
}

/// Whether the consumer takes on the value's type.
bool followsType(const ValueUse &Use) {
  if (const auto *Variable = lastAs<VarDecl>(Use.Around))
    return !Variable->isImplicit() && Variable->getType()->getContainedDeducedType();
  const auto *Receiver = dyn_cast<const Stmt *>(Use.Around.back());
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Receiver))
    return !isa<CXXOperatorCallExpr>(Call) &&
           (!Call->getDirectCallee() || Call->getDirectCallee()->getPrimaryTemplate());
  if (isa_and_nonnull<ReturnStmt>(Receiver))
    for (Ancestor Node : llvm::reverse(Use.Around))
      if (const auto *Function = nodeAs<FunctionDecl>(Node))
        return Function->getDeclaredReturnType()->getContainedDeducedType();
  return false;
}

} // namespace

Strings newNames(const Rule &R) {
  if (R.action<Rename>())
    return {R.newName()};
  Strings Written;
  if (const auto *A = R.action<Replace>())
    for (size_t I = 0; I != A->Tokens.size(); ++I)
      if (std::string Name = R.declarationOfNew(A->Tokens, I); !Name.empty())
        appendUnique(Written, Name);
  return Written;
}

std::string Hazards::find(const Rule &R, const Reference &Ref) {
  if (R.renamesDeclaration())
    return "";
  if (Ref.IsDeclaration)
    return "it overrides the old method, and has to change together with its base and its callers";
  for (StringRef Name : newNames(R))
    if (wouldRecurse(Name, R.pattern() ? std::nullopt : Ref.CallArgs, Ref))
      return "'" + Name.str() + "' is implemented with this call, and would call itself";
  if (!R.action<Rename>())
    return "";
  if (wouldDangle(R, Ref))
    return "the new result is a temporary, and this code relies on a reference";
  return R.usage() == Usage() && R.action<Rename>()->Append.empty() ? changesResult(R, Ref) : "";
}

bool Hazards::wouldRecurse(StringRef NewName, std::optional<unsigned> Args, const Reference &Ref) {
  auto [It, IsNew] = Reachable.try_emplace({NewName.str(), Args});
  if (IsNew)
    for (const NamedDecl *Target : Lookup.lookup(NewName))
      if (takes(Target->getAsFunction(), Args))
        reach(Target, It->second);
  return llvm::any_of(Ref.Around, [&](Ancestor Node) {
    const auto *Function = nodeAs<FunctionDecl>(Node);
    return Function && (It->second.contains(patternOf(Function)) ||
                        (takes(Function, Args) && Lookup.denotes(NewName, Function)));
  });
}

bool Hazards::wouldDangle(const Rule &R, const Reference &Ref) {
  const FunctionDecl *Called = Ref.Targets.empty() ? nullptr : Ref.Targets.front()->getAsFunction();
  Ancestry Call = callOf(Ref);
  auto GivesReference = [&](const NamedDecl *D) {
    return takes(D->getAsFunction(), Ref.CallArgs) &&
           D->getAsFunction()->getReturnType()->isReferenceType();
  };
  if (!Called || Call.empty() || !Called->getReturnType()->isReferenceType() ||
      (R.action<Rename>()->Append.empty() &&
       llvm::any_of(Lookup.lookup(R.newName()), GivesReference)))
    return false;
  ValueUse Use = useOfValue(Call);
  if (Use.Value->isPRValue())
    return false;
  // What is written through the old reference would go to the temporary.
  if (!Use.Value->getType().isConstQualified() &&
      !isa_and_nonnull<CompoundStmt>(dyn_cast<const Stmt *>(Use.Around.back())))
    return true;
  // Still a reference where it arrives: returned, or kept in a member or in a new object.
  const auto *Receiver = dyn_cast<const Stmt *>(Use.Around.back());
  if (!Receiver)
    return isa<CXXConstructorDecl, FieldDecl>(cast<const Decl *>(Use.Around.back()));
  return isa<ReturnStmt, InitListExpr>(Receiver) && llvm::any_of(Use.Around, [](Ancestor Node) {
           const auto *Function = nodeAs<FunctionDecl>(Node);
           return Function &&
                  (Function->getReturnType()->isReferenceType() || !Function->isTemplated());
         });
}

std::string Hazards::changesResult(const Rule &R, const Reference &Ref) {
  const FunctionDecl *Called = Ref.Targets.empty() ? nullptr : Ref.Targets.front()->getAsFunction();
  Ancestry Call = callOf(Ref);
  if (!Called || Call.empty())
    return "";
  auto ResultOf = [](const FunctionDecl *Function) {
    return patternOf(Function)->getReturnType().getNonReferenceType().getUnqualifiedType();
  };
  QualType Old = ResultOf(Called), New;
  for (const NamedDecl *Target : Lookup.lookup(R.newName())) {
    if (!takes(Target->getAsFunction(), Ref.CallArgs))
      continue;
    New = ResultOf(Target->getAsFunction());
    if (Context.hasSameType(Old, New) || New->isDependentType() || New->isUndeducedType())
      return "";
  }
  if (New.isNull() || Old->isDependentType() || Old->isUndeducedType())
    return "";

  ValueUse Use = useOfValue(Call);
  bool Widens = widens(Old, New, Context);
  bool Differs = isVariadicArgument(Use) || isMeasured(Use) || Ref.InDecltype ||
                 choosesOverload(Use, /*OnlyExactMatch=*/Widens);
  if (!Widens)
    Differs |= Old->isArithmeticType() || followsType(Use);
  if (!Differs)
    return "";
  PrintingPolicy Policy = Context.getPrintingPolicy();
  return "the result would change from '" + Old.getAsString(Policy) + "' to '" +
         New.getAsString(Policy) + "', which matters here";
}

} // namespace tensorlift::codemod
