// What each watched token meant in a finished parse.
#pragma once

#include "ast/RecordedPP.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace tensorlift::codemod {

class NameLookup;

/// Adds to the recorded files an occurrence of every token that is spelled like a rule's old name,
/// and what verification will compare its edit with.
void recordOccurrences(clang::ASTContext &Context, RecordedPP &Recorded, NameLookup &Lookup,
                       const RuleSet &Rules);

} // namespace tensorlift::codemod
