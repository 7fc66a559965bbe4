// What the `#if` around a piece of code is for, and how to get inside.
#pragma once

#include "rules/RuleSet.h"
#include "source/SourceFile.h"

namespace tensorlift::codemod {

/// Whether the code at `Offset` is kept for other versions of the library. A branch that the target
/// takes (`Active`) because it is new enough is not.
bool isInVersionGuard(const SourceFile &File, unsigned Offset, bool Active, const RuleSet &Rules);

/// Whether the code at `Offset` is kept for older versions of CUDA, Python or the compiler.
bool isForOlderToolchain(const SourceFile &File, unsigned Offset, const RuleSet &Rules);

/// Whether the code at `Offset` is compiled only by HIP, which has kept names that CUDA has
/// dropped.
bool isForHip(const SourceFile &File, unsigned Offset);

/// The innermost branch around `Offset` that only GPUs before `Oldest`, such as 75, take. That is
/// `WholeFile` if there is none.
unsigned branchForDroppedGpus(const SourceFile &File, unsigned Offset, unsigned Oldest);

/// Whether the code at `Offset` is under `#if 0`, or the `#else` of `#if 1`.
bool isDisabled(const SourceFile &File, unsigned Offset);

/// Whether the file defines `Macro` under a test of `Macro` itself.
bool definesFallback(const SourceFile &File, StringRef Macro);

struct BranchFlags {
  /// "-DWITH_CUDA=1", "-UNDEBUG"
  Strings Flags;
  bool DeviceSide = false;
};

/// A best guess at how to enter a branch whose parent is active. There is none for `#if 0`, nor for
/// macros that describe the platform or a version.
std::optional<BranchFlags> flagsToEnter(const SourceFile &File, unsigned BranchIndex,
                                        const RuleSet &Rules);

/// The `-D` flags that make the branch's own condition fail. There are none unless it only asks
/// whether macros are set, and none of them describes the platform or a version.
Strings flagsToSkip(const SourceFile &File, unsigned BranchIndex, const RuleSet &Rules);

} // namespace tensorlift::codemod
