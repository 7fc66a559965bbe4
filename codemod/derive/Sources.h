// Each kind of thing that a library can deprecate, and the rules for it.
#pragma once

#include "derive/Draft.h"
#include "derive/Library.h"
#include "derive/Successors.h"

namespace tensorlift::codemod {

/// For a name that has deprecated functions among its `Overloads`.
std::vector<Draft> deriveFunctionRules(StringRef Name, ArrayRef<const clang::NamedDecl *> Overloads,
                                       const SuccessorFinder &Successors, const Library &L);

/// For a type, constant, field or namespace, if it is deprecated.
std::optional<Draft> deriveNameRule(StringRef Name, const clang::NamedDecl &D, const Library &L);

std::optional<Draft> deriveMacroRule(const Library::Macro &M, const Library &L);

/// For a header that warns whoever includes it.
std::optional<Draft> deriveHeaderRule(StringRef Name, const SourceFile &Header);

/// The advice that each name and header of a release will need if a later one has dropped it.
struct PossibleRemoval {
  std::string Name;
  bool IsHeader = false;
  Draft Rule;
};
std::vector<PossibleRemoval> listPossibleRemovals(const Library &Earlier);

/// The key by which a rule names such a declaration: "method", "type".
std::string keyFor(const clang::NamedDecl &D);

/// What `rename` has to be for `Old` to become `New`. Both are qualified.
std::string renameOf(StringRef Old, StringRef New);

} // namespace tensorlift::codemod
