#include "ast/Usage.h"

#include "ast/NameLookup.h"
#include "ast/ValueUse.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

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
    return !objectType(*Call->getImplicitObjectArgument()->IgnoreParenImpCasts())
                .isConstQualified();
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

bool isUsedAs(const Usage &Wanted, Ancestry Around, const RecordedPP &Recorded,
              NameLookup &Lookup) {
  return UsageChecker(Wanted, Recorded, Lookup).holds(Around);
}

} // namespace tensorlift::codemod
