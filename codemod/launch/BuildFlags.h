// The flags that build old code. GCC, Clang and nvcc all accept every one of them.
#pragma once

#include "target/Toolchain.h"
#include "target/Torch.h"

namespace tensorlift::codemod {

/// What using an old name does.
enum class Legacy { Warn, Quiet, Error, Absent };

/// Flags for a compiler, by where they go among the build's own.
struct CompileFlags {
  Strings Before, After;
};

/// What a build compiles and links against.
struct BuildLibraries {
  Toolchain Tools;
  /// Without one, the bundled runtime takes its place.
  std::optional<Torch> PyTorch;

  /// The toolkit in the usual places, and the built-in packs' target with no installation yet.
  static Expected<BuildLibraries> find();
  void use(std::optional<Torch> Installed);
  const Target &target() const { return Tools.Targets.front(); }
};

/// The oldest C++ that works: 17, 20.
unsigned oldestStandard(const BuildLibraries &Libraries);

/// The compat layer, and with `AddLibrary` the headers of PyTorch or else the runtime.
CompileFlags compileFlags(const BuildLibraries &Libraries, Legacy Names, bool AddLibrary);

/// The libraries of PyTorch or else the runtime. With `OnlyIfUsed`, a program that refers to
/// none of PyTorch does not come to depend on it.
Expected<Strings> linkFlags(const BuildLibraries &Libraries, bool OnlyIfUsed);

/// The words as a shell would have to be given them.
std::string shellJoin(ArrayRef<std::string> Words);

} // namespace tensorlift::codemod
