// The packages that pip installs when it builds a project.
#pragma once

#include "source/SourceFile.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <set>

namespace tensorlift::codemod {

struct Requirement {
  const SourceFile *File;
  unsigned Offset;
  /// "acme>=1.2,<2"
  StringRef Text;

  auto operator<=>(const Requirement &Other) const {
    return std::tie(File->Path, Offset) <=> std::tie(Other.File->Path, Other.Offset);
  }
};

/// Those that the scripts among `Paths` give to setuptools, and those in the files that they read
/// for it. A requirements.txt that no script reads has no part in the build.
std::set<Requirement> findRequirements(ArrayRef<std::string> Paths,
                                       llvm::function_ref<const SourceFile &(StringRef)> Open);

} // namespace tensorlift::codemod
