// Edits that would make a function call itself, or reach another override. These show in the
// declarations around a use, and not in its own expression.
#pragma once

#include "ast/References.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace tensorlift::codemod {

using FunctionSet = llvm::SmallPtrSet<const clang::FunctionDecl *, 8>;

/// The function `D` and all that it may call, each as the programmer wrote it. If `Enters` is
/// given, only the bodies that it accepts are followed.
FunctionSet reachableFrom(const clang::NamedDecl *D,
                          function_ref<bool(const clang::FunctionDecl *)> Enters = nullptr);

class Hazards {
public:
  explicit Hazards(NameLookup &Lookup) : Lookup(Lookup) {}

  /// Why `R` must not rewrite this reference, for the user. Empty if nothing speaks against it.
  std::string find(const Rule &R, const Reference &Ref);

private:
  bool callsNewNameToo(const Rule &R, const Reference &Ref);
  bool wouldRecurse(StringRef NewName, std::optional<unsigned> Args, const Reference &Ref);

  NameLookup &Lookup;
  /// Everything that a call of a new name may run.
  std::map<std::pair<std::string, std::optional<unsigned>>, FunctionSet> Reachable;
};

/// The qualified names of the declarations that the rule's new code has to refer to.
Strings newNames(const Rule &R);

} // namespace tensorlift::codemod
