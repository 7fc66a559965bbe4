// What binaries need of PyTorch, and whether its stable ABI has all of that.
#pragma once

#include "audit/Binaries.h"

#include "llvm/Support/VersionTuple.h"

#include <map>

namespace tensorlift::codemod {

struct Audit {
  struct Offender {
    /// As `Binary::Member`.
    std::string Member;
    /// Demangled and sorted.
    Strings Symbols;
  };
  /// The binaries that need something outside the stable ABI.
  std::vector<Offender> Offenders;
  /// The oldest release that has all the stable symbols. Empty if none is needed.
  llvm::VersionTuple Oldest;
  /// A symbol that the release before lacks. Empty if the stable ABI began with `Oldest`.
  std::string NewestSymbol;
  /// The weak symbols that `Oldest` lacks and a call may need, and the releases that added them.
  std::map<std::string, llvm::VersionTuple> Wanted;
  /// The symbols that are named like stable ones, and that no release up to `LastKnown` has.
  Strings Unknown;
  llvm::VersionTuple LastKnown;
};

/// The binaries in a file, with the symbols that may be PyTorch's.
Expected<std::vector<Binary>> readTorchSymbols(StringRef Path);

/// Judges binaries that are linked or installed together, and so can use each other's symbols.
Expected<Audit> audit(ArrayRef<Binary> Binaries);

} // namespace tensorlift::codemod
