// What each watched token meant in a finished parse.
#pragma once

#include "ast/RecordedPP.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace tensorlift::codemod {

class NameLookup;

/// Adds a sighting of every token that is spelled like a rule's old name to the transcript's files.
void recordOccurrences(clang::ASTContext &Context, RecordedPP &Recorded, NameLookup &Lookup,
                       const RuleSet &Rules);

} // namespace tensorlift::codemod
