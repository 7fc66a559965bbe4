// A unit whose command we made up may fail only because of that. These are the next things to try.
#pragma once

#include "parse/Parse.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

/// The unit with an older standard, or with a macro that opens a branch about a name in its first
/// error, or that a build script sets under some condition. The most likely comes first.
std::vector<Unit> fallbackCommands(const Parse &Failed, const Project &P, const RuleSet &Rules);

/// Puts the fallback's parse in the place of `Failed`, if it went better. Returns whether it did.
bool adoptFallback(Parse &Failed, Unit Fallback, Evidence Learned);

/// For each fallback that was adopted, a sentence that names it.
Strings describeFallbacks(const ParseList &Parses);

} // namespace tensorlift::codemod
