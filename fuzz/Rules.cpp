// Reads a pack with its patterns, and asks each rule what the later stages ask.
#include "Target.h"
#include "rules/PackReader.h"
#include "rules/RuleSet.h"
#include "rules/Shape.h"

namespace tensorlift::codemod {

void fuzz(StringRef Input) {
  Expected<Pack> Read = parsePack(Input, "pack.yaml");
  if (!accepted(Read, "pack.yaml"))
    return;
  Expected<RuleSet> Rules = RuleSet::create({*Read}, {});
  if (!accepted(Rules, "pack.yaml"))
    return;
  for (const Rule *R : Rules->active()) {
    REQUIRE(Rules->find(R->Id) == R && !R->oldSpelling().empty());
    REQUIRE(R->Result || (R->newSpelling().empty() && !R->Advice.empty()));
    REQUIRE(!R->renames() || !Rules->afterRenamedScopes(R->target()).empty());
    if (R->Kind != RuleKind::Build && R->Kind != RuleKind::Prefix)
      REQUIRE(llvm::is_contained(Rules->triggeredBy(R->trigger()), R));
    plausibleRule(R, [](int Distance) { return Distance > 0 ? "(" : "."; });
    if (const std::optional<ExpressionPattern> &P = R->Pattern) {
      bindingOf(P->Replace);
      for (auto [Old, New] : llvm::zip_equal(P->Match, P->Kept))
        REQUIRE(!New || Old.sameAs(P->Replace[*New]));
    }
  }
}

} // namespace tensorlift::codemod
