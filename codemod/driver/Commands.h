// The commands that read rules. Each has a file of its own, and gives its exit status.
#pragma once

#include "driver/Pipeline.h"
#include "report/Formats.h"

namespace tensorlift::codemod {

/// What `--compile` asks for.
struct CompileSettings {
  bool IsOn = false;
  /// As `CompileContext` takes it.
  unsigned Gpu = 0;
};

/// `check` and `fix`. `Print` writes the findings.
Expected<int> runCheckOrFix(const Settings &Options, const RuleSet &Rules, RunMode Mode,
                            CompileSettings Compiling,
                            function_ref<void(const Report &, raw_ostream &)> Print);

/// `rules`: lists them all or those of one pack, or explains one.
Expected<int> runRules(const RuleSet &Rules, StringRef PackOrId, bool AsJson);

/// `test-rules`: fixes each example of the pack in a scratch folder, and checks the result.
Expected<int> runTestRules(StringRef PackPath, Settings Options);

} // namespace tensorlift::codemod
