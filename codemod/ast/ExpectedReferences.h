// Whether the new names in edited text reach what they have to, and nothing else changes meaning.
#pragma once

#include "ast/References.h"

namespace tensorlift::codemod {

/// An outcome for each expected reference that the parse came to.
std::vector<CheckedReference> checkReferences(clang::ASTContext &Context,
                                              const RecordedPP &Recorded, NameLookup &Lookup,
                                              const RuleSet &Rules,
                                              ArrayRef<ExpectedReference> References);

} // namespace tensorlift::codemod
