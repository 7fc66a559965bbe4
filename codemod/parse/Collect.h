// One parse, from a command to its evidence. This runs in a worker.
#pragma once

#include "frontend/Frontend.h"
#include "project/Project.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

/// What a parse is to find out.
struct Query {
  const Project &P;
  const RuleSet &Rules;
  /// If set, the parse makes these checks, and does not look for the rules' old names.
  const Checks *ToCheck;
  bool ListsInstantiations;
  /// The folders of all libraries, and those that hold the targets' headers.
  ArrayRef<std::string> LibraryDirs, TargetDirs;
};

/// Drops those of `Setup.Precompiled` that might change the result.
Evidence collectEvidence(FrontendSetup &Setup, const Query &Asked);

} // namespace tensorlift::codemod
