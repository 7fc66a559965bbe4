#include "verify/Bisector.h"

namespace tensorlift::codemod {

std::string Bisector::tryAlone(ArrayRef<const Fix *> Tried, FaultFinder FindFault) const {
  Trial Edits(Tried, P, Options);
  return FindFault(Edits,
                   Parser.run(Edits.jobFor(Original, /*WithoutShim=*/{}), VerifyingLabel).front());
}

Objections Bisector::blame(ArrayRef<const Fix *> Suspects, const std::string &Why,
                           FaultFinder FindFault) const {
  Objections Raised;
  if (size_t Middle = Suspects.size() / 2; Middle != 0)
    for (ArrayRef<const Fix *> Half : {Suspects.take_front(Middle), Suspects.drop_front(Middle)})
      if (std::string Fault = tryAlone(Half, FindFault); !Fault.empty())
        llvm::append_range(Raised, blame(Half, Fault, FindFault));
  if (Raised.empty())
    Raised.push_back({useToBlame(*Suspects.back()), {Reason::FailedVerification, Why}});
  return Raised;
}

const Fix &Bisector::firstFaulty(ArrayRef<const Fix *> Suspects, FaultFinder FindFault) const {
  auto IsInnocent = [&](const Fix *const &Last) {
    return tryAlone({Suspects.begin(), &Last + 1}, FindFault).empty();
  };
  return **llvm::partition_point(Suspects.drop_back(), IsInnocent);
}

const Use &Bisector::useToBlame(const Fix &Culprit) const {
  return *llvm::find_if(ArrayRef(Culprit.Uses).drop_back(), [&](const Use &At) {
    return llvm::is_contained(findingAt(Findings, At)->Witnesses, &Original);
  });
}

} // namespace tensorlift::codemod
