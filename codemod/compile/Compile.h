// --compile: the user's own compilers judge each unit.
//
// parses -> built units -> invocations -> compiler errors -> blamed errors -> report
#pragma once

#include "compile/BuiltUnits.h"
#include "edits/Rewrite.h"
#include "report/Report.h"

namespace tensorlift::codemod {

struct CompileContext {
  const Project &P;
  const Toolchain &Tools;
  const ParseOptions &Options;
  /// The GPU to compile for if the build names none: 80 for sm_80. Zero for a common one.
  unsigned Gpu = 0;
};

/// Compiles the units as `Rewrites` leave them. An error that a finding explains becomes a remark
/// in the report, and any other a mistake. A unit that compiles is no longer a failure.
Error compileUnits(BuiltUnits Built, ArrayRef<Rewrite> Rewrites, const CompileContext &Context,
                   Report &R);

/// Asks the compilers about the units that Clang may have refused for its dialect alone. One that
/// they accept is no longer a failure. Their errors are not reported, nor is their absence.
void confirmFailures(const ParseList &Parses, function_ref<BuiltUnits()> Built,
                     ArrayRef<Rewrite> Rewrites, const CompileContext &Context, Report &R);

} // namespace tensorlift::codemod
