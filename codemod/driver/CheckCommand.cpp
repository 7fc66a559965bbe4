#include "driver/Commands.h"
#include "edits/Patch.h"
#include "support/Files.h"

namespace tensorlift::codemod {

Expected<int> runCheckOrFix(const Settings &Options, const RuleSet &Rules, RunMode Mode,
                            function_ref<void(const Report &, raw_ostream &)> Print) {
  Expected<RunResult> Run = runPipeline(Options, Rules, Mode);
  if (!Run)
    return Run.takeError();
  if (Mode == RunMode::Diff) {
    std::string Base = patchBase(Run->Rewrites, Options.Files.Paths.front());
    printPatch(Run->Rewrites, Base, llvm::outs());
    if (Base != realPath("."))
      Run->Outcome.Notes.push_back(
          "the patch is for files outside the working directory; run 'git apply' in " +
          displayPath(Base));
  }
  Print(Run->Outcome, Mode == RunMode::Diff ? llvm::errs() : llvm::outs());
  llvm::outs().flush();
  printSummary(Run->Outcome, Rules, llvm::errs());
  return Run->Outcome.exitStatus();
}

} // namespace tensorlift::codemod
