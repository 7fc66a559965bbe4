// A unit whose command we made up may fail only because of that. These are the next things to try.
#pragma once

#include "findings/Finding.h"
#include "rules/RuleSet.h"

#include <deque>

namespace tensorlift::codemod {

/// The unit with an older standard, or with a macro that opens a branch about a name in its first
/// error. The most likely comes first.
std::vector<Unit> secondGuesses(const Parse &Failed, const Project &P, const RuleSet &Rules);

/// Puts a guess in the place of `Failed`, if it went better. Returns whether it did.
bool adoptGuess(Parse &Failed, Unit Guess, Evidence Seen);

/// For each adopted guess, a sentence that names it.
Strings describeGuesses(const std::deque<Parse> &Parses);

/// A manual finding of `R` for each unit with code that the target's standard refuses, and an older
/// one accepts.
std::vector<Finding> findCodeThatIsTooOld(const std::deque<Parse> &Parses, const Rule &R,
                                          unsigned Needed);

} // namespace tensorlift::codemod
