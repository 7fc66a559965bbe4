// Defines the functions that <TH/TH.h> declares, and with TENSORLIFT_TH_CUDA those of <THC/THC.h>.
// Their linkage is C, so here all of TH's tensor types can be one.
#include "Elements.h"

#include <tensorlift/legacy/th_blas.h>
#ifdef TENSORLIFT_TH_CUDA
#include <tensorlift/legacy/thc.h>
#undef THCudaCheck
#undef THCublasCheck
#undef THCAssertSameGPU
#undef THError
#undef THArgCheck
#undef THAssert
#undef THAssertMsg
#endif

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace tensorlift::th {

#define DEFINE_TYPES(prefix, Name, device)                                                         \
  using prefix##Tensor = Tensor;                                                                   \
  using prefix##Storage = Storage;                                                                 \
  static at::TensorOptions prefix##Tensor_options() {                                              \
    return at::TensorOptions(device).dtype(at::k##Name);                                           \
  }                                                                                                \
  static constexpr auto prefix##Storage_options = prefix##Tensor_options;
#define DEFINE(result, name, parameters, ...)                                                      \
  extern "C" result name parameters { return __VA_ARGS__; }

#define DEFINE_CPU_TYPES(prefix, Name, real, accreal) DEFINE_TYPES(prefix, Name, at::kCPU)
#define DEFINE_CPU(T, result, name, parameters, ...)                                               \
  DEFINE(result, T##_##name, parameters, __VA_ARGS__)
// One more level, so that `T` is a whole name before the tables paste to it.
#define DEFINE_FUNCTIONS(F, T, S, real, accreal, ...)                                              \
  DEFINE(Storage *, S##_new, (__VA_ARGS__), newStorage(S##_options(), 0))                          \
  DEFINE(Tensor *, T##_new, (__VA_ARGS__), newTensor(T##_options()))                               \
  TENSORLIFT_TH_STORAGE_FUNCTIONS(F, S, real)                                                      \
  TENSORLIFT_TH_TENSOR_FUNCTIONS(F, T, S, real)                                                    \
  TENSORLIFT_TH_MATH_FUNCTIONS(F, T, real, accreal, Tensor, Tensor)
#define DEFINE_CPU_FUNCTIONS(prefix, Name, real, accreal)                                          \
  DEFINE_FUNCTIONS(DEFINE_CPU, prefix##Tensor, prefix##Storage, real, accreal, void)

TENSORLIFT_TH_CPU_TYPES(DEFINE_CPU_TYPES)
TENSORLIFT_TH_CPU_TYPES(DEFINE_CPU_FUNCTIONS)
TENSORLIFT_TH_BLAS_FUNCTIONS(DEFINE, THFloatBlas, float)
TENSORLIFT_TH_BLAS_FUNCTIONS(DEFINE, THDoubleBlas, double)

#ifdef TENSORLIFT_TH_CUDA

/// It is passed as CUDA's own is.
using half = THHalf;

static bool areOnCurrentGpu(unsigned count, va_list tensors) {
  for (; count != 0; --count)
    if (const Tensor *t = va_arg(tensors, Tensor *);
        t && deviceOf(t) != -1 && deviceOf(t) != c10::cuda::current_device())
      return false;
  return true;
}

#define DEFINE_CUDA_TYPES(prefix, Name, real, accreal) DEFINE_TYPES(prefix, Name, at::kCUDA)
#define DEFINE_CUDA(T, result, name, parameters, ...)                                              \
  DEFINE(result, T##_##name, (THCState *, TENSORLIFT_TH_UNWRAP parameters), __VA_ARGS__)
#define DEFINE_CUDA_FUNCTIONS(prefix, Name, real, accreal)                                         \
  DEFINE_FUNCTIONS(DEFINE_CUDA, prefix##Tensor, prefix##Storage, real, accreal, THCState *)        \
  TENSORLIFT_TH_CUDA_FUNCTIONS(DEFINE_CUDA, prefix##Tensor, TH##Name##Tensor)                      \
  extern "C" int prefix##Tensor_checkGPU(THCState *, unsigned count, ...) {                        \
    va_list tensors;                                                                               \
    va_start(tensors, count);                                                                      \
    const bool same = areOnCurrentGpu(count, tensors);                                             \
    va_end(tensors);                                                                               \
    return same;                                                                                   \
  }

TENSORLIFT_TH_CUDA_TYPES(DEFINE_CUDA_TYPES)
TENSORLIFT_TH_CUDA_TYPES(DEFINE_CUDA_FUNCTIONS)
TENSORLIFT_TH_STATE_FUNCTIONS(DEFINE)

/// What C's `extern THCState *state;` finds, unless the project defines it.
extern "C" {
__attribute__((weak)) void *state = &tensorlift_thc_identity;
}

#endif

#define THROW_FORMATTED(prefix, format)                                                            \
  char message[2048];                                                                              \
  va_list values;                                                                                  \
  va_start(values, format);                                                                        \
  std::vsnprintf(message, sizeof message, format, values);                                         \
  va_end(values);                                                                                  \
  throw std::runtime_error(prefix + std::string(message))

extern "C" {

void THError(const char *format, ...) { THROW_FORMATTED("", format); }

void THArgCheck(bool valid, int position, const char *format, ...) {
  if (!valid) {
    THROW_FORMATTED("invalid argument " + std::to_string(position) + ": ", format);
  }
}

void THAssert(bool holds) { require(holds, "Assertion failed."); }

void THAssertMsg(bool holds, const char *format, ...) {
  if (!holds) {
    THROW_FORMATTED("Assertion failed. ", format);
  }
}

void *THRealloc(void *memory, ptrdiff_t bytes) {
  if (bytes == 0) {
    std::free(memory);
    return nullptr;
  }
  void *moved = std::realloc(memory, bytes);
  require(moved, "not enough memory");
  return moved;
}

void *THAlloc(ptrdiff_t bytes) { return THRealloc(nullptr, bytes); }
void THFree(void *memory) { std::free(memory); }

THDescBuff _THSizeDesc(const int64_t *size, int64_t rank) {
  std::string text;
  for (const int64_t n : Longs(size, rank))
    text += (text.empty() ? "" : " x ") + std::to_string(n);
  THDescBuff result;
  std::snprintf(result.str, sizeof result.str, "[%s]", text.c_str());
  return result;
}

THHalf TH_float2half(float value) { return {at::Half(value).x}; }
float TH_half2float(THHalf value) { return scalar(value).toFloat(); }

} // extern "C"

} // namespace tensorlift::th
