// Finds the fixes that cause a fault, by parsing a unit with only some of them.
#pragma once

#include "verify/Trial.h"

namespace tensorlift::codemod {

/// Names the parses of verification in the progress bar.
constexpr StringRef VerifyingLabel = "Verifying edits";

class Bisector {
public:
  /// Says what is wrong with a parse of edited text. Empty if nothing is.
  using FaultFinder = function_ref<std::string(const Trial &, const Evidence &)>;

  Bisector(const Parse &Original, ArrayRef<Finding> Findings, const Project &P,
           ParseScheduler &Parser, VerifyOptions Options)
      : Original(Original), Findings(Findings), P(P), Parser(Parser), Options(Options) {}

  std::string tryAlone(ArrayRef<const Fix *> Tried, FaultFinder FindFault) const;

  /// Objects to those of `Suspects` that cause a fault by themselves. If it takes fixes from both
  /// halves, the last one goes, and the next round tells whether that was enough.
  Objections blame(ArrayRef<const Fix *> Suspects, const std::string &Why,
                   FaultFinder FindFault) const;

  /// The first fix that causes a fault together with those before it.
  const Fix &firstFaulty(ArrayRef<const Fix *> Suspects, FaultFinder FindFault) const;

  /// The fix's first use in the unit, or else its last.
  const Use &useToBlame(const Fix &Culprit) const;

private:
  const Parse &Original;
  ArrayRef<Finding> Findings;
  const Project &P;
  ParseScheduler &Parser;
  VerifyOptions Options;
};

} // namespace tensorlift::codemod
