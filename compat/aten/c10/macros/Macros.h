// The root of today's ATen spelling without PyTorch's headers.
//
// By itself this folder puts ATen over the tensorlift runtime. With compat/stable/include before
// it, which replaces the headers that know the runtime's tensor, it is over PyTorch's stable ABI.
#pragma once

#include <tensorlift/aten/back_end.h>
#include <tensorlift/support/Macros.h>

#include <cassert>
#include <cstdint>
// As in PyTorch. Without it, a plain `abs(-1.5)` would silently be that of an `int`.
#include <stdlib.h> // NOLINT(modernize-deprecated-headers)

/// Tells code that these headers are not PyTorch's.
#define TENSORLIFT_ATEN 1

// What is defined here, and not merely named, lives in an inline namespace. So its symbols are not
// libtorch's, and both can be in one process.
namespace c10 {
namespace cuda {}
} // namespace c10

namespace at {
using namespace c10;
inline namespace without_pytorch {}
namespace cuda {
using namespace c10::cuda;
} // namespace cuda
} // namespace at

namespace caffe2 {
using namespace c10;
} // namespace caffe2

#define C10_API
#define TORCH_API
#define C10_CUDA_API
#define TORCH_CUDA_CPP_API
#define TORCH_CUDA_CU_API
#define TORCH_PYTHON_API
#define C10_HIDDEN __attribute__((visibility("hidden")))
#define C10_IMPORT C10_EXPORT
#define C10_EXPORT __attribute__((visibility("default")))
#define C10_UNUSED __attribute__((unused))
#define C10_USED __attribute__((used))
#define C10_DEPRECATED [[deprecated]]
#define C10_DEPRECATED_MESSAGE(message) [[deprecated(message)]]
#define C10_ALWAYS_INLINE_ATTRIBUTE __attribute__((always_inline))
#define C10_NOINLINE __attribute__((noinline))
#define C10_ALWAYS_INLINE __attribute__((always_inline)) inline
#define C10_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)
#define C10_UNLIKELY(condition) TENSORLIFT_UNLIKELY(condition)
#define C10_RESTRICT __restrict
#define C10_HOST_DEVICE TENSORLIFT_HOST_DEVICE
#define C10_NODISCARD [[nodiscard]]
#define C10_STRINGIZE(x) C10_STRINGIZE_IMPL(x)
#define C10_STRINGIZE_IMPL(x) #x
#define C10_CONCATENATE(a, b) C10_CONCATENATE_IMPL(a, b)
#define C10_CONCATENATE_IMPL(a, b) a##b
#define C10_ANONYMOUS_VARIABLE(name) C10_CONCATENATE(name, __COUNTER__)
#define C10_WARP_SIZE 32
#define C10_COMPILE_TIME_MAX_GPUS 16
#define C10_UID __COUNTER__
#define C10_MACRO_EXPAND(...) __VA_ARGS__

// NOLINTBEGIN(bugprone-macro-parentheses)
#define C10_DISABLE_COPY_AND_ASSIGN(Class)                                                         \
  Class(const Class &) = delete;                                                                   \
  Class &operator=(const Class &) = delete
#define AT_DISALLOW_COPY_AND_ASSIGN(Class) C10_DISABLE_COPY_AND_ASSIGN(Class)

#define C10_DIAGNOSTIC_PUSH_AND_IGNORED_IF_DEFINED(warning)                                        \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wpragmas\"")                   \
      _Pragma("GCC diagnostic ignored \"-Wunknown-warning-option\"")                               \
          _Pragma(C10_STRINGIZE(GCC diagnostic ignored warning))
// NOLINTEND(bugprone-macro-parentheses)
#define C10_DIAGNOSTIC_POP() _Pragma("GCC diagnostic pop")

// As in PyTorch, NDEBUG does not turn these off, and they need no semicolon.
#if defined(NDEBUG) && defined(__GLIBC__)
#if defined(__CUDA_ARCH__) && defined(__NVCC__)
#define TENSORLIFT_ASSERT_SPACE __host__ __device__
#else
#define TENSORLIFT_ASSERT_SPACE
#endif
// NOLINTNEXTLINE(bugprone-reserved-identifier): the C library declares it only without NDEBUG.
extern "C" TENSORLIFT_ASSERT_SPACE void __assert_fail(const char *, const char *, unsigned,
                                                      const char *) noexcept
    __attribute__((noreturn));
#undef TENSORLIFT_ASSERT_SPACE
#endif
#define CUDA_KERNEL_ASSERT_MSG(condition, message)                                                 \
  if (C10_UNLIKELY(!(condition))) {                                                                \
    __assert_fail(message, __FILE__, __LINE__, __func__);                                          \
  }
#define CUDA_KERNEL_ASSERT(condition) CUDA_KERNEL_ASSERT_MSG(condition, #condition)

#ifdef __CUDACC__
#define C10_DEVICE __device__
#define C10_HOST __host__
#define C10_LAUNCH_BOUNDS_0 __launch_bounds__(256, 4)
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(threads, blocks)
#else
#define C10_DEVICE
#define C10_HOST
#endif

/// Marks a name that PyTorch still has, and deprecates.
#ifdef TENSORLIFT_LEGACY_QUIET
#define TENSORLIFT_ATEN_DEPRECATED(message)
#elif defined(TENSORLIFT_LEGACY_ERRORS) && __has_attribute(unavailable)
#define TENSORLIFT_ATEN_DEPRECATED(message) __attribute__((unavailable(message)))
#else
#define TENSORLIFT_ATEN_DEPRECATED(message) __attribute__((deprecated(message)))
#endif
