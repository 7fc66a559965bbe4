// Python environments, and where they keep their packages. No package is ever imported.
#pragma once

#include "support/LLVM.h"

#include "llvm/Support/VersionTuple.h"

namespace tensorlift::codemod {

struct Environment {
  /// Where `Python.h` should be.
  std::string IncludeDir;
  /// Its own folder, and that of the installation which a virtual environment was made from.
  Strings Prefixes;
  /// The folder of the package that was asked for. Empty if there is no such package.
  std::string Package;
};

/// Asks the interpreter, since only it can see through shims, `.pth` files, user folders and
/// editable installations.
Expected<Environment> askPython(StringRef Interpreter, StringRef Package);

/// Reads the folder of a virtual or conda environment and runs nothing, so it may be a stranger's.
/// Nothing if it is no such folder.
std::optional<Environment> readEnvironment(const std::string &Prefix, StringRef Package);

/// The first that has the package: the active virtual environment, or else this program's own and
/// those of the interpreters on the path. If none has it, the first that runs.
std::optional<Environment> activeEnvironment(StringRef Package);

/// The `.venv` at or above `Path`, which uv and Poetry use without activating it.
std::optional<Environment> projectEnvironment(StringRef Path, StringRef Package);

/// "/opt/conda" for "/opt/conda/lib/python3.12/site-packages/numpy" and for what is below that.
/// Empty for a path in no folder of packages.
std::string prefixAbove(StringRef Path);

/// The folders in which packages are installed under `Prefix`.
Strings packageFolders(StringRef Prefix);

/// 3.12 for "/opt/conda/lib/python3.12/site-packages". Empty if the path does not say.
llvm::VersionTuple pythonVersionOf(StringRef PackageFolder);

} // namespace tensorlift::codemod
