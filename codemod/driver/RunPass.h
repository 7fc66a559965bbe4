// One pass over the project: parse, find, select, report and verify.
#pragma once

#include "driver/Pipeline.h"

namespace tensorlift::codemod {

/// Goes from the text of `Tree` to the findings, and to new text unless the mode is to check.
Expected<Pass> runPass(const Project &Tree, RunInputs &In, const Settings &Options,
                       const RuleSet &Rules, RunMode Mode, bool KeepsPaths);

/// Goes only as far as the evidence of one shard, which it writes to `Folder`.
Error runPassForShard(RunInputs &In, const Settings &Options, const RuleSet &Rules, Shard Which,
                      StringRef Folder);

} // namespace tensorlift::codemod
