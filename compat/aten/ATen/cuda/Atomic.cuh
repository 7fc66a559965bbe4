// Atomic addition for the element types that CUDA leaves out.
#pragma once

#include <c10/core/ScalarType.h>

#include <cuda_runtime.h>

#include <type_traits>

namespace at::cuda {
inline namespace without_pytorch {

/// Adds to an element of one or two bytes by swapping the word around it. Returns the old value.
template <typename T>
__device__ T atomicAddWithinWord(T *address, T value) {
  const size_t offset = reinterpret_cast<uintptr_t>(address) % sizeof(unsigned);
  auto *word = reinterpret_cast<unsigned *>(reinterpret_cast<char *>(address) - offset);
  // Shifts, since copying a half's bytes gave wrong sums with nvcc 13.0, though the PTX was right.
  using Bits = std::conditional_t<sizeof(T) == 1, uint8_t, uint16_t>;
  static_assert(sizeof(Bits) == sizeof(T));
  const unsigned shift = 8 * offset;
  const unsigned mask = unsigned{static_cast<Bits>(~0U)} << shift;
  for (unsigned seen = *word;;) {
    const unsigned expected = seen;
    const T before = tensorlift::detail::bitCast<T>(static_cast<Bits>(expected >> shift));
    const unsigned sum = tensorlift::detail::bitCast<Bits>(static_cast<T>(before + value));
    const unsigned desired = (expected & ~mask) | (sum << shift);
    seen = atomicCAS(word, expected, desired);
    if (seen == expected)
      return before;
  }
}

} // namespace without_pytorch
} // namespace at::cuda

static inline __device__ at::Half atomicAdd(at::Half *address, at::Half value) {
  return at::cuda::atomicAddWithinWord(address, value);
}
static inline __device__ at::BFloat16 atomicAdd(at::BFloat16 *address, at::BFloat16 value) {
  return at::cuda::atomicAddWithinWord(address, value);
}
static inline __device__ bool atomicAdd(bool *address, bool value) {
  return at::cuda::atomicAddWithinWord(address, value);
}
static inline __device__ uint8_t atomicAdd(uint8_t *address, uint8_t value) {
  return at::cuda::atomicAddWithinWord(address, value);
}
static inline __device__ int8_t atomicAdd(int8_t *address, int8_t value) {
  return at::cuda::atomicAddWithinWord(address, value);
}
static inline __device__ int16_t atomicAdd(int16_t *address, int16_t value) {
  return at::cuda::atomicAddWithinWord(address, value);
}
static inline __device__ int64_t atomicAdd(int64_t *address, int64_t value) {
  return static_cast<int64_t>(atomicAdd(reinterpret_cast<unsigned long long *>(address),
                                        static_cast<unsigned long long>(value)));
}

// CUDA has this from sm_60 on, and nvcc 11 and 12 default to sm_52. It is a template so that it
// yields to a project's own.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
template <typename = void>
__device__ double atomicAdd(double *address, double value) {
  auto *word = reinterpret_cast<unsigned long long *>(address);
  for (unsigned long long seen = *word;;) {
    const unsigned long long expected = seen;
    const double before = __longlong_as_double(expected);
    seen = atomicCAS(word, expected, __double_as_longlong(before + value));
    if (seen == expected)
      return before;
  }
}
#endif

template <typename T>
__device__ T gpuAtomicAdd(T *address, std::common_type_t<T> value) {
  return atomicAdd(address, value);
}

template <typename T>
__device__ void gpuAtomicAddNoReturn(T *address, std::common_type_t<T> value) {
  atomicAdd(address, value);
}
