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
    REQUIRE(R->edits() || (R->newSpelling().empty() && !R->Advice.empty()));
    REQUIRE(!R->action<Rename>() || !Rules->afterRenamedScopes(R->newName()).empty());
    if (!R->trigger().empty() && !R->matcher<PrefixMatcher>())
      REQUIRE(llvm::is_contained(Rules->triggeredBy(R->trigger()), R));
    plausibleRule(R, [](int Distance) { return Distance > 0 ? "(" : "."; });
    if (const auto *A = R->action<Replace>()) {
      precedenceOf(A->Tokens);
      ArrayRef<PatternToken> From = R->pattern()->Tokens;
      for (auto [Old, New] : llvm::zip_equal(From, survivors(From, A->Tokens)))
        REQUIRE(!New || Old.sameAs(A->Tokens[*New]));
    }
  }
}

} // namespace tensorlift::codemod
