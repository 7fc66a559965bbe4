// What each watched token meant in a finished parse.
#pragma once

#include "evidence/Transcript.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace tensorlift::codemod {

class Names;

/// Adds a sighting of every token that is spelled like a rule's old name to the transcript's files.
void recordSightings(clang::ASTContext &Context, Transcript &Script, Names &Lookup,
                     const RuleSet &Rules);

} // namespace tensorlift::codemod
