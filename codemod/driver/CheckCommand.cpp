#include "compile/Compile.h"
#include "driver/Commands.h"
#include "edits/Patch.h"
#include "support/Files.h"

namespace tensorlift::codemod {

static Error compile(RunResult &Run, const Settings &Options, const RuleSet &Rules,
                     CompileSettings Compiling) {
  RunInputs &In = *Run.Inputs;
  // The build has the real toolkit, even if the parses had stand-ins.
  if (!In.Tools.Cuda && Compiling.IsOn) {
    Expected<Toolchain> Real =
        findToolchain(Options.Libraries.Cuda == "none" ? "" : Options.Libraries.Cuda);
    if (!Real)
      return Real.takeError();
    In.Tools.Cuda = Real->Cuda;
  }
  const UnitMaker Maker(In.Tree, In.Commands, In.Tools, Options.CompilerFlags);
  auto Built = [&] {
    return findBuiltUnits(*Run.Parsed, Maker, In.Tree, In.Commands, In.Tools, Rules);
  };
  // --verbose is for the parses, unless the compilers were asked for.
  ParseOptions Parsing = Options.Parsing;
  Parsing.Verbose &= Compiling.IsOn;
  const CompileContext Context{In.Tree, In.Tools, Parsing, Compiling.Gpu};
  if (Compiling.IsOn)
    return compileUnits(Built(), Run.Rewrites, Context, Run.Outcome);
  confirmFailures(Run.Parsed->Parses, Built, Run.Rewrites, Context, Run.Outcome);
  return Error::success();
}

Expected<int> runCheckOrFix(const Settings &Options, const RuleSet &Rules, RunMode Mode,
                            CompileSettings Compiling,
                            function_ref<void(const Report &, raw_ostream &)> Print) {
  Expected<RunResult> Run = runPipeline(Options, Rules, Mode);
  if (!Run)
    return Run.takeError();
  if (Error Failed = compile(*Run, Options, Rules, Compiling))
    return Failed;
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
