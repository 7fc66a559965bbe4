// Whether the new names in edited text reach what they have to, and nothing else changes meaning.
#pragma once

#include "evidence/References.h"

namespace tensorlift::codemod {

/// An outcome for each probe that the parse came to.
std::vector<ProbeOutcome> checkProbes(clang::ASTContext &Context, const Transcript &Script,
                                      Names &Lookup, const RuleSet &Rules, ArrayRef<Probe> Probes);

} // namespace tensorlift::codemod
