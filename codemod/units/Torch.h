// Finds an installed PyTorch, without importing it.
#pragma once

#include "support/LLVM.h"

#include "llvm/Support/VersionTuple.h"

namespace tensorlift::codemod {

struct Torch {
  /// Where its headers are.
  std::string IncludeDir;
  /// Where `Python.h` is. Empty if no Python was found.
  std::string PythonIncludeDir;
  llvm::VersionTuple Version;
  /// The oldest C++ that its headers accept: 17, 20.
  unsigned Standard = 0;
  /// Macros without which some of its headers do not parse.
  Strings ParseMacros = {};

  Strings includeDirs() const;
  /// What PyTorch's extension builder defines.
  static Strings macros(bool ForCuda);
};

/// The PyTorch that `--torch` names: a Python interpreter, a libtorch folder or "none". With an
/// empty `Choice`, that of the active Python, if it has one.
Expected<std::optional<Torch>> findTorch(StringRef Choice);

/// The flags that add what PyTorch has dropped. They go before those that name its own folders.
Strings compatFlags(bool WithLegacy);

/// Whether `Directory` is one of the include folders of some PyTorch.
bool isTorchIncludeDir(StringRef Directory);

/// Whether `#include <Name>` asks for a header that PyTorch has or had.
bool isTorchHeader(StringRef Name);

} // namespace tensorlift::codemod
