// What a new nvcc needs to accept a command written for an old one.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

struct NvccAbilities {
  /// 75 if it compiles for nothing below sm_75. Zero if it did not say.
  unsigned OldestGpu = 0;
  /// Whether, as from CUDA 13, a kernel is by default private to its shared library, and a kernel
  /// template to its file.
  bool HidesKernels = false;
};

NvccAbilities askNvcc(StringRef Nvcc);

/// Replaces the GPUs that nvcc has dropped by PTX for its oldest, which runs on all the later ones,
/// and keeps kernels visible. A command that loses a GPU gets its options files written out.
void adaptToNvcc(Strings &Arguments, const NvccAbilities &Nvcc, raw_ostream &Notes);

/// PyTorch's builder asks the machine's GPUs what to build for, and fails obscurely if there is
/// none.
void chooseGpuIfNoneIsHere(raw_ostream &Notes);

} // namespace tensorlift::codemod
