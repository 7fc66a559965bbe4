// What a new nvcc needs to accept a command written for an old one.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

struct NvccAbilities {
  /// 75 if it compiles for nothing below sm_75. Zero if it did not say.
  unsigned OldestGpu = 0;
  /// Whether, as from CUDA 13, a kernel template is by default private to its file.
  bool HidesKernelTemplates = false;
};

NvccAbilities askNvcc(StringRef Nvcc);

/// Replaces the GPUs that nvcc has dropped by PTX for its oldest, which runs on all the later ones.
void adaptToNvcc(Strings &Arguments, const NvccAbilities &Nvcc, raw_ostream &Notes);

/// PyTorch's builder asks the machine's GPUs what to build for, and fails obscurely if there is
/// none.
void chooseGpuIfNoneIsHere(raw_ostream &Notes);

} // namespace tensorlift::codemod
