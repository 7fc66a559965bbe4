#include "launch/Gpus.h"

#include "support/Programs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

/// CUDA 13 both dropped the GPUs below this one and hid kernel templates.
constexpr unsigned OldestGpuOfCuda13 = 75;

/// The first GPU named in "arch=compute_52,code=sm_52" or "sm_52". Zero for "native".
unsigned gpuIn(StringRef Text) {
  static const llvm::Regex Name("(compute|sm)_([0-9]+)");
  llvm::SmallVector<StringRef> Parts;
  unsigned Number = 0;
  if (Name.match(Text, &Parts))
    Parts[2].getAsInteger(10, Number);
  return Number;
}

} // namespace

NvccAbilities askNvcc(StringRef Nvcc) {
  const std::string List =
      llvm::expectedToOptional(outputOf({Nvcc, "--list-gpu-arch"})).value_or("");
  unsigned Oldest = 0;
  for (StringRef Line : llvm::split(List, '\n'))
    if (unsigned Gpu = gpuIn(Line); Gpu != 0 && (Oldest == 0 || Gpu < Oldest))
      Oldest = Gpu;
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
  Notes << "tensorlift: there is no GPU, so kernels are built for " << Variable << "=" << Portable
        << "; set that to choose others\n";
}

void adaptToNvcc(Strings &Arguments, const NvccAbilities &Nvcc, raw_ostream &Notes) {
  Strings Kept, Dropped;
  for (size_t I = 0; I != Arguments.size(); ++I) {
    auto [Option, Value] = StringRef(Arguments[I]).split('=');
    bool NamesGpu = llvm::is_contained(
        {"-gencode", "--generate-code", "-arch", "--gpu-architecture", "-code", "--gpu-code"},
        Option);
    bool IsSeparate = NamesGpu && Value.empty() && I + 1 != Arguments.size();
    unsigned Gpu = NamesGpu ? gpuIn(IsSeparate ? Arguments[I + 1] : Value) : 0;
    if (Gpu == 0 || Gpu >= Nvcc.OldestGpu) {
      Kept.push_back(Arguments[I]);
      continue;
    }
    appendUnique(Dropped, "sm_" + std::to_string(Gpu));
    I += IsSeparate;
  }
  if (!Dropped.empty()) {
    const std::string Oldest = "compute_" + std::to_string(Nvcc.OldestGpu);
    appendUnique(Kept, "-gencode=arch=" + Oldest + ",code=" + Oldest);
    Notes << "tensorlift: this nvcc has dropped " << llvm::join(Dropped, ", ") << "; building "
          << Oldest << " instead\n";
  }
  constexpr StringRef Stubs = "-static-global-template-stub";
  if (Nvcc.HidesKernelTemplates &&
      llvm::none_of(Kept, [&](StringRef Word) { return Word.contains(Stubs); }))
    Kept.push_back((Stubs + "=false").str());
  Arguments = std::move(Kept);
}

} // namespace tensorlift::codemod
