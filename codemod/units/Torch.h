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
  /// Where its libraries are. Empty if it has only headers.
  std::string LibraryDir = {};

  Strings includeDirs() const;
  /// The macros that code must be built with, to link with its libraries.
  Strings abiMacros() const;
  /// Those of its libraries that register operators when loaded, and so must be linked even though
  /// nothing refers to them; and the others. By name, as `-l` takes them.
  Strings coreLibraries() const;
  Strings optionalLibraries() const;
  /// What PyTorch's extension builder defines.
  static Strings macros(bool ForCuda);
};

/// The PyTorch that `--torch` names: a Python interpreter, a libtorch folder or "none". With an
/// empty `Choice`, that of the active Python, if it has one.
Expected<std::optional<Torch>> findTorch(StringRef Choice);

/// The PyTorch whose headers are in `Directory`, if there is one.
std::optional<Torch> torchInIncludeDir(StringRef Directory);

/// Whether a linker's argument names one of PyTorch's libraries.
bool isTorchLibrary(StringRef Argument);

/// What stands in for PyTorch under `--torch none`.
struct BundledRuntime {
  static constexpr unsigned Standard = 17;
  /// These must come before any PyTorch that the compiler finds by itself.
  static Strings includeDirs();
  /// DLPack, pybind11 and the active Python.
  static Strings dependencyDirs();
};

/// What adds the names and headers that PyTorch has dropped.
struct CompatLayer {
  explicit CompatLayer(bool WithLegacy);

  /// Flags that go before all include folders.
  Strings Flags;
  /// Folders that go after all others, so that a real header always wins.
  Strings LateDirs;
};

/// Whether `Directory` is one of the include folders of some PyTorch.
bool isTorchIncludeDir(StringRef Directory);

/// Whether `#include <Name>` asks for a header of PyTorch's C++ API.
bool isAtenHeader(StringRef Name);

/// Whether it asks for any header that PyTorch has or had.
bool isTorchHeader(StringRef Name);

} // namespace tensorlift::codemod
