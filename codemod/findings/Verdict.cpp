#include "findings/Verdict.h"

#include "plan/Conditions.h"
#include "support/Files.h"

namespace tensorlift::codemod {

/// Whether a legacy use stays in the code, or may.
static bool remains(const Finding &F) {
  if (F.is(Status::Unresolved))
    return !isDisabled(*F.File, F.Offset);
  return !F.isFixable() && (!F.Witnesses.empty() || F.Proposed || F.is(Status::Manual));
}

/// Empty if it is met.
static std::string whyUnmet(const Prerequisite &Needed, ArrayRef<Finding> Findings) {
  const Finding *Other = findingAt(Findings, Needed.Other);
  if (Other && !remains(*Other))
    return "";
  switch (Needed.Kind) {
  case Prerequisite::ChangesTogether:
    return "all uses have to change together, and the one at " + Needed.Other.place() + " cannot";
  case Prerequisite::NeedsHeader:
    internalAssert(Other, "only a finding can need a header");
    return "it is still needed for '" + Other->OldSpelling + "' at " + Other->place();
  case Prerequisite::ReadsVariable:
    return "the variable is still used in " + displayPath(Needed.Other.File->Path);
  }
  llvm_unreachable("unknown kind of prerequisite");
}

static Objections findUnmetPrerequisites(ArrayRef<Finding> Findings) {
  Objections Raised;
  for (const Fix *Candidate : acceptedFixes(Findings))
    for (const Prerequisite &Needed : Candidate->Prerequisites) {
      std::string Why = whyUnmet(Needed, Findings);
      if (Why.empty())
        continue;
      for (const Use &At : Candidate->Uses)
        if (findingAt(Findings, At)->isFixable())
          Raised.push_back({At, {Reason::UnmetPrerequisite, Why}});
      break;
    }
  return Raised;
}

std::vector<Finding> decide(std::vector<Finding> Findings, ArrayRef<Objection> Raised) {
  internalAssert(std::ranges::is_sorted(Findings, {}, &Use::key), "the findings are not sorted");
  Objections Pending = Raised;
  do {
    for (const Objection &Next : Pending) {
      auto Matching = std::ranges::equal_range(Findings, Next.At.key(), {}, &Use::key);
      internalAssert(!Matching.empty(), "an objection has no finding");
      for (Finding &F : Matching)
        if (!F.Verdict || Next.Why.outranks(*F.Verdict))
          F.Verdict = Next.Why;
    }
    Pending = findUnmetPrerequisites(Findings);
  } while (!Pending.empty());
  return Findings;
}

} // namespace tensorlift::codemod
