// Atomic arithmetic for the element types that CUDA leaves out.
#pragma once

#include <ATen/OpMathType.h>
#include <c10/core/ScalarType.h>

#include <cuda_runtime.h>

#include <type_traits>

namespace at::cuda {
inline namespace without_pytorch {

/// Updates an element of one or two bytes by swapping the word around it. Returns the old value.
template <typename T, typename Update>
__device__ T atomicUpdateWithinWord(T *address, Update update) {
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
    const unsigned after = tensorlift::detail::bitCast<Bits>(static_cast<T>(update(before)));
    const unsigned desired = (expected & ~mask) | (after << shift);
    seen = atomicCAS(word, expected, desired);
    if (seen == expected)
      return before;
  }
}

/// Replaces an element with `update` of it. Returns the old value.
template <typename T, typename Update>
__device__ T atomicUpdate(T *address, Update update) {
  if constexpr (sizeof(T) < sizeof(unsigned)) {
    return atomicUpdateWithinWord(address, update);
  } else {
    using Word = std::conditional_t<sizeof(T) == sizeof(unsigned), unsigned, unsigned long long>;
    auto *word = reinterpret_cast<Word *>(address);
    for (Word seen = *word;;) {
      const Word expected = seen;
      const T before = tensorlift::detail::bitCast<T>(expected);
      seen = atomicCAS(word, expected, tensorlift::detail::bitCast<Word>(T(update(before))));
      if (seen == expected)
        return before;
    }
  }
}

template <typename T>
__device__ T atomicAddBySwapping(T *address, T value) {
  return atomicUpdate(address, [value](T old) { return old + value; });
}

} // namespace without_pytorch
} // namespace at::cuda

static inline __device__ at::Half atomicAdd(at::Half *address, at::Half value) {
  return at::cuda::atomicAddBySwapping(address, value);
}
static inline __device__ at::BFloat16 atomicAdd(at::BFloat16 *address, at::BFloat16 value) {
  return at::cuda::atomicAddBySwapping(address, value);
}
static inline __device__ bool atomicAdd(bool *address, bool value) {
  return at::cuda::atomicAddBySwapping(address, value);
}
static inline __device__ uint8_t atomicAdd(uint8_t *address, uint8_t value) {
  return at::cuda::atomicAddBySwapping(address, value);
}
static inline __device__ int8_t atomicAdd(int8_t *address, int8_t value) {
  return at::cuda::atomicAddBySwapping(address, value);
}
static inline __device__ int16_t atomicAdd(int16_t *address, int16_t value) {
  return at::cuda::atomicAddBySwapping(address, value);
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
  return at::cuda::atomicAddBySwapping(address, value);
}
#endif

/// Each part is added atomically, though not both at once.
template <typename T>
__device__ c10::complex<T> atomicAdd(c10::complex<T> *address, c10::complex<T> value) {
  return {atomicAdd(&address->real_, value.real_), atomicAdd(&address->imag_, value.imag_)};
}

template <typename T>
__device__ T gpuAtomicAdd(T *address, std::common_type_t<T> value) {
  return atomicAdd(address, value);
}

template <typename T>
__device__ void gpuAtomicAddNoReturn(T *address, std::common_type_t<T> value) {
  atomicAdd(address, value);
}

template <typename T>
__device__ T gpuAtomicMul(T *address, std::common_type_t<T> value) {
  return at::cuda::atomicUpdate(address, [value](T old) { return old * value; });
}

// In these two a NaN wins, whichever side it is on. Halves are compared as floats, since `<` is
// ambiguous for them in a build that leaves CUDA's own operators on.

template <typename T>
__device__ T gpuAtomicMax(T *address, std::common_type_t<T> value) {
  return at::cuda::atomicUpdate(address, [value](T old) {
    const at::opmath_type<T> wide = value, oldWide = old;
    return wide != wide || wide > oldWide ? value : old;
  });
}

template <typename T>
__device__ T gpuAtomicMin(T *address, std::common_type_t<T> value) {
  return at::cuda::atomicUpdate(address, [value](T old) {
    const at::opmath_type<T> wide = value, oldWide = old;
    return wide != wide || wide < oldWide ? value : old;
  });
}
