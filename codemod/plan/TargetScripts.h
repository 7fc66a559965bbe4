// The project's build scripts, and which of them build with a target.
#pragma once

#include "scripts/Variables.h"
#include "units/Units.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace tensorlift::codemod {

class TargetScripts {
public:
  /// `Units` are all that are known of the project, whether or not they use the target. Without
  /// them, a makefile or shell script is judged by what it mentions.
  TargetScripts(const Project &P, const Target &T, ArrayRef<const Unit *> Units = {});

  /// The given scripts that may pass flags to a compiler, whatever they build.
  ArrayRef<Script> all() const { return Scripts; }
  const Variables &variables() const { return *Known; }

  /// Whether the script builds against the target, or holds flags for one that does.
  bool usesTarget(const Script &S) const { return Users.contains(&S.File); }
  /// Whether that holds for the flag at this place too. A shell's command may build something else.
  bool usesTarget(const Script &S, unsigned Offset) const;
  /// Whether the script is itself known to compile a source that uses the target.
  bool buildsClient(const Script &S) const;
  /// Whether the settings of one script may reach what the other builds.
  bool areOneBuild(const Script &A, const Script &B) const;

  /// A script that may build the unit, and that has the target's builder choose the standard, or
  /// pins one that has to be raised. Null if there is none.
  const Script *raisingStandardOf(const Unit &U) const;

  /// A script that uses the target and may build the unit, or null.
  const Script *building(const Unit &U) const;

private:
  void findPythonUsers(const Target &T);
  void findOtherUsers(const Target &T);

  const Project &P;
  /// The sources that use the target.
  Strings Clients;
  std::vector<Script> Scripts;
  std::unique_ptr<Variables> Known;
  llvm::SmallPtrSet<const SourceFile *, 8> Users, Raising;
};

} // namespace tensorlift::codemod
