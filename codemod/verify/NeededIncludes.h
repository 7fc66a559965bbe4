// The includes that edited code needs, since a header that went or a shim had brought them in.
#pragma once

#include "plan/HeaderIndex.h"
#include "verify/Trial.h"

#include <set>

namespace tensorlift::codemod {

class NeededIncludes {
public:
  NeededIncludes(HeaderIndex &Index, const Toolchain &Tools) : Index(Index), Tools(Tools) {}

  /// Looks for headers that would remove these new errors. Returns whether any is worth a try.
  bool find(ArrayRef<const Diagnostic *> Errors, const Trial &Edits, const Parse &Original);

  /// Replaces each fix for which a header was found by one that also adds the header.
  void addTo(llvm::MutableArrayRef<Finding> Findings);

private:
  HeaderIndex &Index;
  const Toolchain &Tools;
  /// Each file and name gets one guess, so that a wrong one does not lead to a pile of includes.
  std::set<std::pair<const SourceFile *, std::string>> Settled, Guessed;
  std::map<const UseEdits *, Strings> Pending;
  /// The fixes that were replaced. Their addresses must not come to mean others.
  std::vector<std::shared_ptr<const Fix>> Replaced;
};

} // namespace tensorlift::codemod
