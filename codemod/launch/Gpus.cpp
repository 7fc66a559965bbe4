#include "launch/Gpus.h"

#include "flags/DroppedGpus.h"
#include "flags/Flags.h"
#include "support/Files.h"
#include "support/Programs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace tensorlift::codemod {
namespace {

/// CUDA 13 both dropped the GPUs below this one and hid kernels.
constexpr unsigned OldestGpuOfCuda13 = 75;

/// The options that give kernels the linkage that they had before it.
constexpr StringRef HidingOptions[] = {"-static-global-template-stub",
                                       "-device-entity-has-hidden-visibility"};

} // namespace

NvccAbilities askNvcc(StringRef Nvcc) {
  const std::string List =
      llvm::expectedToOptional(outputOf({Nvcc, "--list-gpu-arch"})).value_or("");
  unsigned Oldest = 0;
  for (const GpuFlag &Line : parseGpuList(List))
    for (const GpuName &Name : Line.Names)
      if (Oldest == 0 || Name.Gpu < Oldest)
        Oldest = Name.Gpu;
  return {Oldest, Oldest >= OldestGpuOfCuda13};
}

void chooseGpuIfNoneIsHere(raw_ostream &Notes) {
  constexpr const char *Variable = "TORCH_CUDA_ARCH_LIST";
  // The devices of NVIDIA's driver, of its Jetson boards and of WSL.
  if (!environment(Variable).empty() ||
      llvm::any_of(ArrayRef<StringRef>{"/dev/nvidiactl", "/dev/nvmap", "/dev/dxg"},
                   [](StringRef Device) { return llvm::sys::fs::exists(Device); }))
    return;
  constexpr const char *Portable = "7.5+PTX";
  setenv(Variable, Portable, /*replace=*/1);
  Notes << "tensorlift: there is no GPU, so if this build has kernels, they are built for "
        << Variable << "=" << Portable << "; set that to choose others\n";
}

void adaptToNvcc(Strings &Arguments, const NvccAbilities &Nvcc, raw_ostream &Notes) {
  // What is wrong with an options file is for nvcc to say.
  const Strings Expanded =
      llvm::expectedToOptional(expandResponseFiles(Arguments, realPath("."))).value_or(Arguments);
  WithoutDroppedGpus Result = replaceDroppedGpus(Expanded, Nvcc.OldestGpu);
  if (!Result.Dropped.empty()) {
    Arguments = std::move(Result.Arguments);
    Notes << "tensorlift: this nvcc has dropped " << llvm::join(Result.Dropped, ", ")
          << "; building compute_" << Nvcc.OldestGpu << " instead\n";
  }
  for (StringRef Option : HidingOptions)
    if (Nvcc.HidesKernels &&
        llvm::none_of(Expanded, [&](StringRef Word) { return Word.contains(Option); }))
      Arguments.push_back((Option + "=false").str());
}

} // namespace tensorlift::codemod
