// `THCState`, and the streams, handles and memory that were reached through it. PyTorch now keeps
// all of these itself, so the state is empty, and a null one works too.
#pragma once

#include "thc_errors.h"

#include <ATen/Context.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDACachingAllocator.h>

struct __attribute__((abi_tag("thc"))) THCState;

// PyTorch used to define the variable behind `extern THCState *state;`. A definition here would
// collide with a project's own, so the assembler is given an alias, which a definition replaces.
// The tag above is part of that symbol, so no `state` of another type is touched.
extern "C" {
__attribute__((weak, visibility("hidden"))) char tensorlift_thc_identity = 0;
__attribute__((weak, used, visibility("hidden"))) void *tensorlift_thc_state =
    &tensorlift_thc_identity;
}
#if defined(__ELF__) && !defined(__CUDA_ARCH__)
asm(".set _Z5stateB3thc, tensorlift_thc_state");
#endif

namespace tensorlift {
namespace legacy {

template <typename Context>
auto initCuda(Context &context, int /*preferred*/) -> decltype(context.lazyInitDevice(at::kCUDA)) {
  context.lazyInitDevice(at::kCUDA);
}

/// For PyTorch before 2.6.
template <typename Context>
void initCuda(Context &context, long) {
  context.lazyInitCUDA();
}

/// Turns `context.hasCUDA()` into the state. Of the operators that could, this one binds tightest.
struct ThenState {
  bool startsCuda;

  friend THCState *operator->*(bool, ThenState then) {
    if (then.startsCuda)
      initCuda(at::globalContext(), 0);
    return reinterpret_cast<THCState *>(&tensorlift_thc_identity);
  }
};

} // namespace legacy
} // namespace tensorlift

// These two were methods of at::Context, and only a macro can change what a method returns.
#ifndef lazyInitCUDA
#define lazyInitCUDA()                                                                             \
  TENSORLIFT_OLD_MACRO(                                                                            \
      "use lazyInitDevice(at::kCUDA), which returns no state [thc/lazy-init-cuda]")                \
  hasCUDA()->*::tensorlift::legacy::ThenState { true }
#endif

#ifndef getTHCState
#define getTHCState()                                                                              \
  TENSORLIFT_OLD_MACRO("delete it; nothing takes a state any more [thc/get-state]")                \
  hasCUDA()->*::tensorlift::legacy::ThenState { false }
#endif

#ifndef THCState_getCurrentStream
TENSORLIFT_OLD_NAME("use at::cuda::getCurrentCUDAStream().stream() [thc/get-current-stream]")
inline cudaStream_t THCState_getCurrentStream(THCState *) {
  return at::cuda::getCurrentCUDAStream().stream();
}
#endif

#ifndef THCState_getCurrentStreamOnDevice
TENSORLIFT_OLD_NAME(
    "use at::cuda::getCurrentCUDAStream(device).stream() [thc/get-current-stream-on-device]")
inline cudaStream_t THCState_getCurrentStreamOnDevice(THCState *, int device) {
  return at::cuda::getCurrentCUDAStream(static_cast<c10::DeviceIndex>(device)).stream();
}
#endif

#ifndef THCState_getCurrentBlasHandle
TENSORLIFT_OLD_NAME("use at::cuda::getCurrentCUDABlasHandle() [thc/get-current-blas-handle]")
inline cublasHandle_t THCState_getCurrentBlasHandle(THCState *) {
  return at::cuda::getCurrentCUDABlasHandle();
}
#endif

#ifndef THCState_getCurrentSparseHandle
TENSORLIFT_OLD_NAME("use at::cuda::getCurrentCUDASparseHandle() [thc/get-current-sparse-handle]")
inline cusparseHandle_t THCState_getCurrentSparseHandle(THCState *) {
  return at::cuda::getCurrentCUDASparseHandle();
}
#endif

#ifndef THCState_getCurrentDeviceProperties
TENSORLIFT_OLD_NAME(
    "use at::cuda::getCurrentDeviceProperties() [thc/get-current-device-properties]")
inline cudaDeviceProp *THCState_getCurrentDeviceProperties(THCState *) {
  return at::cuda::getCurrentDeviceProperties();
}
#endif

#ifndef THCudaMalloc
TENSORLIFT_OLD_NAME("use c10::cuda::CUDACachingAllocator::raw_alloc [thc/cuda-malloc]")
inline void *THCudaMalloc(THCState *, size_t bytes) {
  tensorlift::legacy::checkCuda(cudaGetLastError(), __FILE__, __LINE__);
  return c10::cuda::CUDACachingAllocator::raw_alloc(bytes);
}
#endif

#ifndef THCudaFree
TENSORLIFT_OLD_NAME("use c10::cuda::CUDACachingAllocator::raw_delete [thc/cuda-free]")
inline void THCudaFree(THCState *, void *memory) {
  c10::cuda::CUDACachingAllocator::raw_delete(memory);
}
#endif

struct TENSORLIFT_OLD_NAME("delete it; nothing takes a state any more [thc/state]") THCState {};
