// One parse that is asked for, and the command and files that it runs with.
#pragma once

#include "frontend/Frontend.h"
#include "units/Units.h"

namespace tensorlift::codemod {

/// The project's files as a set of fixes leaves them.
struct EditedFiles {
  /// By their originals. The path differs for a file that is renamed.
  std::map<const SourceFile *, SourceFile> Changed;
  Overlay Created;
  /// The paths that no longer lead to a file.
  Strings Removed;

  const SourceFile &versionOf(const SourceFile &Original) const {
    return Changed.contains(&Original) ? Changed.at(&Original) : Original;
  }
  bool changesPaths() const { return !Created.empty() || !Removed.empty(); }
};

struct ParseJob {
  const Unit *TU;
  /// Parse the bodies of library functions too. A parse does so anyway if they can matter to it.
  bool Full = false;
  /// The targets whose shims are left out.
  std::vector<const Target *> WithoutShim = {};
  const EditedFiles *Edited = nullptr;
  /// If set, the parse makes these checks, and does not look for the rules' old names.
  const Checks *ToCheck = nullptr;
  /// What the unit read before it was edited, which may be more than it is known to reach.
  ArrayRef<FileEvidence> ReadBefore = {};

  /// The version of the file that the job parses.
  const SourceFile &versionOf(const SourceFile &Original) const;
  Strings command(const Toolchain &Tools) const;
  /// The last folders of the shims that are on.
  Strings shimDirs() const;
  bool canStartPrecompiled() const;

  /// With all that the unit may read of the project in memory, or only with `Files`.
  FrontendSetup setUp(const Project &P, const Toolchain &Tools) const;
  FrontendSetup setUp(ArrayRef<const SourceFile *> Files, const Toolchain &Tools) const;
};

} // namespace tensorlift::codemod
