// What becomes of the GPUs that a toolkit has dropped, in build scripts and command lines alike.
#pragma once

#include "flags/GpuFlags.h"

namespace tensorlift::codemod {

/// A flag, and what is known of the place where it stands.
struct PlacedGpuFlag : GpuFlag {
  /// Set if the flag can be taken out. Flags with the same number always reach nvcc together.
  std::optional<int> List = {};
  /// Whether that list must not become empty.
  bool ListNeedsEntry = false;
};

enum class GpuChange {
  None,
  /// Each GPU in it that is too old becomes the oldest one left. nvcc accepts that in any flag, and
  /// builds only once what is then asked for twice.
  Raise,
  Remove,
  /// It names a dropped GPU, and others that are not known.
  Unknown,
};

/// The change to each flag, for a toolkit whose oldest GPU is `Oldest`: 75 for sm_75. No GPU that
/// is left loses code that ran on it, unless all flags go, and the builder then chooses for itself.
std::vector<GpuChange> planGpuChanges(ArrayRef<PlacedGpuFlag> Flags, unsigned Oldest);

/// For each flag, whether it is an `-arch` or a `-code` that has to change along with the other.
std::vector<bool> findArchAndCode(ArrayRef<PlacedGpuFlag> Flags);

struct WithoutDroppedGpus {
  Strings Arguments;
  /// "sm_52"
  Strings Dropped;
};

/// nvcc's arguments, with PTX for `Oldest` in place of older GPUs. That runs on all later ones.
WithoutDroppedGpus replaceDroppedGpus(ArrayRef<std::string> Arguments, unsigned Oldest);

} // namespace tensorlift::codemod
