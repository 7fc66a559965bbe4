#include "verify/Compare.h"

#include "support/Words.h"
#include "verify/CompareEffects.h"

namespace tensorlift::codemod {
namespace {

/// Whether `To` holds every value of `From`. Both are numbers.
bool holds(const TypeFacts &To, const TypeFacts &From) {
  if (To.isInteger() &&
      (!From.isInteger() || (To.Kind == TypeFacts::Unsigned && From.Kind == TypeFacts::Signed)))
    return false;
  return To.Digits >= From.Digits;
}

/// A rule says that the old and the new code give the same quantity. That can hold only if the new
/// type is at least as wide, and both are integers or neither is. A `bool` can also stand for the
/// `int` that C used for one.
bool canStandFor(const TypeFacts &New, const TypeFacts &Old) {
  auto Width = [](const TypeFacts &Type) { return Type.Digits + (Type.Kind == TypeFacts::Signed); };
  return !New.isNumber() || !Old.isNumber() ||
         (New.isInteger() == Old.isInteger() && (Width(New) >= Width(Old) || New.Name == "bool"));
}

/// Signed arithmetic that did not overflow gives the same in a wider type.
bool isWiderSigned(const TypeFacts &New, const TypeFacts &Old) {
  return New.Kind == TypeFacts::Signed && Old.Kind == TypeFacts::Signed && New.Digits >= Old.Digits;
}

/// An expression and a statement can take each other's place. A declaration has to stay one, and so
/// does code that a macro without parentheses has split.
bool keepsShape(TreeShape Before, TreeShape After) {
  auto IsCode = [](TreeShape Shape) {
    return Shape == TreeShape::Expression || Shape == TreeShape::Statements;
  };
  return Before == TreeShape::Absent || After == TreeShape::Absent || Before == After ||
         (IsCode(Before) && IsCode(After));
}

/// Whether the new code passes the operand in a way that the old code did not. What becomes of the
/// object of a member is judged with the result.
bool becomes(bool Evaluation::*Way, const OperandFacts &Before, const OperandFacts &After) {
  return !Before.Evaluations.empty() && llvm::none_of(Before.Evaluations, std::mem_fn(Way)) &&
         llvm::any_of(After.Evaluations, [&](const Evaluation &Now) {
           return Now.*Way && Now.Conversion != Evaluation::Written;
         });
}

StringRef findChangeOfPassing(const OperandFacts &Before, const OperandFacts &After) {
  if (becomes(&Evaluation::IsShared, Before, After))
    return "an argument that was only read would be passed by a reference through which it can "
           "change";
  if (becomes(&Evaluation::IsMovedFrom, Before, After))
    return "an argument that was only read would be moved from";
  if (becomes(&Evaluation::IsKept, Before, After))
    return "an argument that was copied would be passed by a reference, which the result can keep";
  if (becomes(&Evaluation::IsWholeArray, Before, After))
    return "an array that was passed as a pointer would be passed as a whole, with its size";
  return "";
}

/// A literal 0 is also a null pointer, which no other integer is.
bool changesToOrFromNull(const SiteFacts &Before, const SiteFacts &After) {
  if (!Before.Value.Type.isInteger() || Before.Consumers.empty() || After.Consumers.empty())
    return false;
  const ConsumerFacts &Old = Before.Consumers.front(), &New = After.Consumers.front();
  return !Old.Operation.empty() && !New.Operation.empty() &&
         Old.Received.Name.ends_with('*') != New.Received.Name.ends_with('*');
}

constexpr StringRef ChangesEffects = "the replacement would drop, repeat or reorder a side effect";

} // namespace

bool Comparison::isSameName(StringRef Before, StringRef After) const {
  return Before == After ||
         llvm::any_of(Superseded, [&](StringRef Name) { return containsWord(Before, Name); });
}

bool Comparison::isSame(const TypeFacts &Before, const TypeFacts &After) const {
  return Before.Kind == TypeFacts::Dependent || After.Kind == TypeFacts::Dependent ||
         isSameName(Before.Name, After.Name);
}

bool Comparison::isSame(const Referent &Before, const Referent &After) const {
  // A helper puts the members of a library's old class into the project.
  auto IsItsClass = [&](StringRef Name) {
    StringRef Rest = Before.Description;
    return Rest.consume_front(Name) && (Rest.starts_with("::") || Rest.starts_with("<"));
  };
  if (Before.DeclaredIn.empty() && llvm::any_of(Superseded, IsItsClass))
    return true;
  return Before.DeclaredIn == After.DeclaredIn && Before.DeclaredAt == After.DeclaredAt &&
         isSameName(Before.Description, After.Description);
}

bool Comparison::convertsAlike(const OperandFacts &Before, const OperandFacts &After,
                               const Evaluation &Now) const {
  const TypeFacts &Own = Before.Type, &New = Now.ConvertedTo;
  // If another edit has changed the operand's type, that edit answers for its consumer.
  if (Before.Evaluations.empty() || !isSame(Own, After.Type))
    return true;
  auto KeepsValue = [&](const TypeFacts &To) {
    return Own.isNumber() && To.isNumber() ? holds(To, Before.Range)
                                           : !To.isNumber() || isSame(Own, To);
  };
  return llvm::any_of(Before.Evaluations, [&](const Evaluation &Then) {
    const TypeFacts &Old = Then.ConvertedTo;
    if (isSame(Old, New) || Old == Now.Constructs)
      return true;
    // A rule that casts to a narrower integer, or tests for zero, means to cut off at least what
    // the old code did.
    if (Now.Conversion == Evaluation::Written && Own.isInteger() && Old.isInteger() &&
        New.isInteger() && New.Digits < Old.Digits)
      return true;
    // If the old code converted the operand, its own type may now select another overload.
    return KeepsValue(Old) && KeepsValue(New) &&
           (isSame(Own, Old) || Now.Conversion != Evaluation::Chosen);
  });
}

/// Follows the two values from consumer to consumer, until they are the same again.
bool Comparison::isConsumedAlike(const SiteFacts &Before, const SiteFacts &After) const {
  const TypeFacts *OldType = &Before.Value.Type, *NewType = &After.Value.Type;
  // Whether only the bits that the old type has are known to agree.
  bool MayHaveWrapped = false;
  for (auto [Old, New] : llvm::zip(Before.Consumers, After.Consumers)) {
    if (Old.Kind != New.Kind || Old.Kind == ConsumerFacts::Unknown ||
        !isSameName(Old.Operation, New.Operation))
      return false;
    if (Old.Kind == ConsumerFacts::Discards)
      return true;
    bool AreIntegers = OldType->isInteger() && NewType->isInteger() && Old.Received.isInteger() &&
                       New.Received.isInteger();
    bool ReceivesSame = isSame(Old.Received, New.Received);
    if (AreIntegers && !MayHaveWrapped && ReceivesSame && Old.Received.Name == "bool")
      return true;
    if (Old.Kind != ConsumerFacts::Selects && !canStandFor(*NewType, *OldType))
      return false;
    bool IsExact =
        !MayHaveWrapped &&
        (ReceivesSame || (isWiderSigned(New.Received, Old.Received) && Old.Operation != "<<"));
    if (Old.Kind == ConsumerFacts::Receives)
      return ReceivesSame && (!MayHaveWrapped || (AreIntegers && Old.Received.Name != "bool" &&
                                                  canStandFor(*OldType, Old.Received)));
    if (Old.Kind == ConsumerFacts::Compares)
      return IsExact || (AreIntegers && Old.IgnoresSign && OldType == &Before.Value.Type);
    if (Old.Kind == ConsumerFacts::Computes && !IsExact) {
      if (!AreIntegers || !llvm::is_contained({"+", "-", "*", "+=", "-=", "*="}, Old.Operation) ||
          !canStandFor(*OldType, Old.Result.Type))
        return false;
      MayHaveWrapped = true;
    }
    if (isSame(Old.Result.Type, New.Result.Type))
      return true;
    OldType = &Old.Result.Type;
    NewType = &New.Result.Type;
  }
  return false;
}

std::string Comparison::findChangeOfResult(const SiteFacts &Before, const SiteFacts &After) const {
  const ValueFacts &Old = Before.Value, &New = After.Value;
  if (Old.Type.Kind == TypeFacts::Dependent || New.Type.Kind == TypeFacts::Dependent)
    return "";
  bool KeepsType = isSame(Old.Type, New.Type);
  if (!KeepsType && !isConsumedAlike(Before, After))
    return "the result would change from '" + Old.Spelling + "' to '" + New.Spelling +
           "', which matters here";
  if (KeepsType && changesToOrFromNull(Before, After))
    return "the result would go to '" + After.Consumers.front().Operation +
           "', since only a literal 0 is a null pointer";
  if (Old.Category == New.Category)
    return "";
  if (KeepsType && !Before.Consumers.empty() && !After.Consumers.empty() &&
      !isSameName(Before.Consumers.front().Operation, After.Consumers.front().Operation))
    return "the result would change its value category, and so the function that takes it";
  // A copy of an object that is about to expire is a move.
  if (After.IsUsedUp && (New.Category != ValueFacts::XValue || New.Type.isNumber()))
    return "";

  if (New.Category == ValueFacts::PRValue)
    return "the new result is a temporary, and this code relies on a reference";
  return Old.Category == ValueFacts::PRValue
             ? "the old result was a copy, and this code would now use the object itself"
             : "the new result is another kind of reference, which matters here";
}

std::string Comparison::findChangeOfOperands(const Rule &R, const SiteFacts &Before,
                                             const SiteFacts &After) const {
  const auto *New = R.action<Replace>();
  // A helper and a format are written to take every type that the old code did.
  bool ChecksConversions = !R.Unsafe && R.Helper.empty() && (!New || New->Format.empty());
  for (auto [Then, Now] : llvm::zip_equal(Before.Operands, After.Operands)) {
    if (!keepsShape(Then.Shape, Now.Shape))
      return "the old and the new code would not group an argument in the same way";
    if (Now.IsCaptured != Then.IsCaptured && Then.Shape != TreeShape::Absent &&
        Now.Shape != TreeShape::Absent)
      return "a name or a 'break' in an argument would come to mean something else";
    if (StringRef Why = findChangeOfPassing(Then, Now); !R.Unsafe && !Why.empty())
      return Why.str();
    if (!runsAsOften(Then, Now))
      return ChangesEffects.str();
    for (const Evaluation &Each : Now.Evaluations)
      if (ChecksConversions && !convertsAlike(Then, Now, Each))
        return "the result would change, since an argument would be passed as '" +
               Each.ConvertedTo.Name + "' and no longer as '" +
               Then.Evaluations.front().ConvertedTo.Name + "'";
  }
  for (auto [Then, Now] : llvm::zip(Before.Defaults, After.Defaults))
    if (!R.Unsafe && !Then.empty() && !Now.empty() && Then != Now)
      return ("a default argument would change from " + Twine(Then) + " to " + Now).str();
  return keepsOrder(Before, After) ? "" : ChangesEffects.str();
}

std::string Comparison::findDifference(const Rule &R, const SiteFacts &Before,
                                       const SiteFacts &After) const {
  // Other operators in a split expression would take other parts of it. A member is always a part.
  bool IsSplitExpression = Before.Shape == TreeShape::Split &&
                           !llvm::is_contained({".", "->"}, Before.TokenBefore) &&
                           Before.Value.Type != TypeFacts();
  if (!keepsShape(Before.Shape, After.Shape) || (IsSplitExpression && R.action<Replace>()))
    return "the old and the new code would not group in the same way with the code around them";
  // The names that other rules write are checked against their declarations.
  for (const std::string &Name : After.Hiding)
    if (R.matcher<MacroMatcher>() && !llvm::is_contained(Before.Hiding, Name))
      return "the new code would reach '" + Name + "' here, and not the global of that name";
  // An appended call, for one, leaves the arguments of the old call out of the new site.
  if (Before.Operands.size() == After.Operands.size())
    if (std::string Why = findChangeOfOperands(R, Before, After); !Why.empty())
      return Why;
  // A rule that names the consumer has answered for it.
  bool AreValues = Before.Shape == TreeShape::Expression && After.Shape == TreeShape::Expression;
  return AreValues && !R.Unsafe && R.usage() == Usage() ? findChangeOfResult(Before, After) : "";
}

std::string Comparison::findDifference(const Rule &R, ArrayRef<SiteFacts> Before,
                                       ArrayRef<SiteFacts> After) const {
  // The new macro expands to nothing.
  if (After.empty())
    for (const SiteFacts &Old : Before)
      if (llvm::any_of(Old.Operands,
                       [](const OperandFacts &Operand) { return !runsAsOften(Operand, {}); }))
        return ChangesEffects.str();

  auto Unmatched = [&](ArrayRef<SiteFacts> These, ArrayRef<SiteFacts> Those,
                       bool AreOld) -> std::string {
    for (const SiteFacts &This : These) {
      std::string Why;
      for (const SiteFacts &That : Those) {
        if (That.InTemplate != This.InTemplate)
          continue;
        Why = AreOld ? findDifference(R, This, That) : findDifference(R, That, This);
        if (Why.empty())
          break;
      }
      if (!Why.empty())
        return Why;
    }
    return "";
  };
  std::string Why = Unmatched(Before, After, /*AreOld=*/true);
  return Why.empty() ? Unmatched(After, Before, /*AreOld=*/false) : Why;
}

} // namespace tensorlift::codemod
