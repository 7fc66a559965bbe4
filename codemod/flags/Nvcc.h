// nvcc's options in gcc's spelling.
#pragma once

#include "support/LLVM.h"

#include "llvm/Support/VersionTuple.h"

namespace tensorlift::codemod {

/// Keeps includes, macros, the language and what is forwarded to the host compiler.
Strings nvccToGcc(ArrayRef<std::string> Arguments);

/// Whether this is an option such as `-Xptxas`, whose value is the next word even if that looks
/// like an option too.
bool takesNextWord(StringRef Word);

/// 12.9 for the `CUDA_VERSION` 12090.
inline llvm::VersionTuple cudaRelease(unsigned Version) {
  return llvm::VersionTuple(Version / 1000, Version % 1000 / 10);
}

} // namespace tensorlift::codemod
