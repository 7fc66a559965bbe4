#include "gate/Coverage.h"

#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {

Error requireSources(const Scope &Wanted, const Report &Outcome) {
  bool OnlyScripts = llvm::all_of(Wanted.Paths, isBuildScript) ||
                     (Outcome.Skipped.empty() && !Outcome.Findings.empty());
  if (Outcome.Units != 0 || OnlyScripts || Wanted.ForceExclude)
    return Error::success();
  Strings Sentences = {"no C, C++ or CUDA source in " + llvm::join(Wanted.Paths, ", ")};
  if (!Wanted.Exclude.empty())
    Sentences.back() += " that .tensorlift.yaml does not exclude";
  llvm::append_range(Sentences, describeSkipped(Outcome));
  if (llvm::any_of(Outcome.Skipped, [](const SkippedPath &S) { return isDirectory(S.Path); }))
    Sentences.emplace_back("Name a skipped folder to have it analysed");
  return failure(llvm::join(Sentences, ". "));
}

} // namespace tensorlift::codemod
