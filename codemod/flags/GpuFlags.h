// The ways in which a build names its GPUs: nvcc's flags, and lists of architectures.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

struct GpuName {
  /// The part that changes with the GPU: "70", "7.0" or "Volta".
  StringRef Text;
  /// 70 for sm_70.
  unsigned Gpu = 0;
  /// What is built for it. Neither, for the `arch=` of `-gencode`.
  bool HasBinary = false, HasPtx = false;

  /// `Text` for another GPU.
  std::string spell(unsigned Other) const;
};

struct GpuFlag {
  enum KindTy {
    /// `-gencode arch=compute_70,code=sm_70`
    Gencode,
    /// The same without its option, which a script adds elsewhere.
    GencodeValue,
    /// `-arch=sm_70`
    Arch,
    /// `-code=sm_70`, which needs an `-arch=compute_70`.
    Code,
    /// `70-real`, `7.0+PTX` or `Volta`
    ListEntry,
  } Kind;
  StringRef Text;
  std::vector<GpuName> Names = {};
  /// Whether it stands for GPUs that it does not spell, as `sm_${GPU}` and `native` do.
  bool IsComputed = false;

  /// The first GPU below `Oldest`, or null.
  const GpuName *firstBelow(unsigned Oldest) const;
};

/// Whether the word is `-gencode` or one of its kin, without a value.
bool isGpuOption(StringRef Word);

/// The flag that `Text` starts with, and points into. The option and its value may be two elements
/// of a list.
std::optional<GpuFlag> gpuFlagAt(StringRef Text);

std::vector<GpuFlag> findGpuFlags(StringRef Text);

/// The entries of "60;70-real", as CMake's CUDA_ARCHITECTURES has them, or of "6.0 7.0+PTX", as the
/// CUDA_ARCH_LIST of its FindCUDA module does.
std::vector<GpuFlag> parseGpuList(StringRef List);

} // namespace tensorlift::codemod
