// The lists of architectures in a build script, from which CMake or a builder makes nvcc's flags.
#pragma once

#include "flags/DroppedGpus.h"
#include "scripts/Removal.h"

namespace tensorlift::codemod {

/// Its entries point into the script's text.
struct GpuList {
  std::vector<PlacedGpuFlag> Entries;
  /// Whether the entries are known to end up as they are written. If not, a script computes flags
  /// from them, and may use them for anything else too.
  bool IsVerbatim = true;
};

/// The values of CUDA_ARCHITECTURES, of CUDA_ARCH_LIST and of the names that end in those, and the
/// GPUs that go into the flags which are computed at the offsets in `Computed`.
std::vector<GpuList> findGpuLists(const Script &S, const Variables &Known,
                                  ArrayRef<unsigned> Computed, RemovalFinder &Removals);

} // namespace tensorlift::codemod
