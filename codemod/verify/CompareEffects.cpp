#include "verify/CompareEffects.h"

namespace tensorlift::codemod {

bool runsAsOften(const OperandFacts &Before, const OperandFacts &After) {
  auto Always = [](const OperandFacts &Operand) {
    return std::ranges::count(Operand.Evaluations, false, &Evaluation::IsConditional);
  };
  bool StaysGuarded = (Always(Before) != 0 || Always(After) == 0) &&
                      (!Before.Evaluations.empty() || After.Evaluations.empty());
  switch (Before.Evaluations.empty() ? After.Does : Before.Does) {
  case Effects::Constant:
  case Effects::Reads:
    return true;
  case Effects::MayTrap:
    return StaysGuarded;
  case Effects::Queries:
    return StaysGuarded && Always(After) <= Always(Before);
  case Effects::Possible:
    return StaysGuarded && Always(After) == Always(Before) && !After.Evaluations.empty();
  case Effects::Likely:
    return Always(After) == Always(Before) && After.Evaluations.size() == Before.Evaluations.size();
  }
  llvm_unreachable("a level of effects is not handled");
}

/// `Old` and `New` are about the same two operands.
static bool keepsOrder(const Sequence &Old, const Sequence &New, const SiteFacts &Before,
                       const SiteFacts &After) {
  if (New.HasUnsequencedWrite && !Old.HasUnsequencedWrite)
    return false;
  // A callee reads through a reference only after all arguments have been evaluated.
  auto IsReadEarlier = [&](unsigned Reader, unsigned Writer) {
    return Before.Operands[Reader].Does == Effects::Constant &&
           After.Operands[Reader].Does != Effects::Constant &&
           Before.Operands[Writer].Does == Effects::Likely &&
           !(New.IsGuaranteed && New.First == Writer);
  };
  if (IsReadEarlier(Old.First, Old.Second) || IsReadEarlier(Old.Second, Old.First))
    return false;

  auto [Weaker, Stronger] =
      std::minmax(Before.Operands[Old.First].Does, Before.Operands[Old.Second].Does);
  if (Weaker == Effects::Constant ||
      Stronger < (Old.IsGuaranteed ? Effects::Possible : Effects::Likely))
    return true;
  // Where the compiler chooses the order, programs still come to rely on its choice.
  bool MayBecomeGuaranteed = !Old.IsGuaranteed && Weaker != Effects::Likely;
  return New.First == Old.First && (New.IsGuaranteed == Old.IsGuaranteed || MayBecomeGuaranteed);
}

bool keepsOrder(const SiteFacts &Before, const SiteFacts &After) {
  for (const Sequence &Old : Before.Order)
    for (const Sequence &New : After.Order)
      if (std::minmax(New.First, New.Second) == std::minmax(Old.First, Old.Second) &&
          !keepsOrder(Old, New, Before, After))
        return false;
  return true;
}

} // namespace tensorlift::codemod
