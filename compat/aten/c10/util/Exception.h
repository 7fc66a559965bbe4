#pragma once

#include <c10/macros/Macros.h>
#include <tensorlift/support/Error.h>

namespace c10 {
using ::tensorlift::Error;
using ::tensorlift::IndexError;
using ::tensorlift::NotImplementedError;
using ::tensorlift::OutOfMemoryError;
using ::tensorlift::str;
using ::tensorlift::TypeError;
using ::tensorlift::ValueError;
} // namespace c10

// As in PyTorch, a check is a bare `if`, which old code uses without a semicolon.
#define TENSORLIFT_ATEN_CHECK(Exception, condition, ...)                                           \
  if (C10_UNLIKELY(!(condition))) {                                                                \
    ::tensorlift::detail::failCheck<::c10::Exception>(                                             \
        "Expected " #condition " to be true, but got false.", ##__VA_ARGS__);                      \
  }

#define TORCH_CHECK(...) TENSORLIFT_ATEN_CHECK(Error, __VA_ARGS__)
#define TORCH_CHECK_INDEX(...) TENSORLIFT_ATEN_CHECK(IndexError, __VA_ARGS__)
#define TORCH_CHECK_VALUE(...) TENSORLIFT_ATEN_CHECK(ValueError, __VA_ARGS__)
#define TORCH_CHECK_TYPE(...) TENSORLIFT_ATEN_CHECK(TypeError, __VA_ARGS__)
#define TORCH_CHECK_NOT_IMPLEMENTED(...) TENSORLIFT_ATEN_CHECK(NotImplementedError, __VA_ARGS__)

#define STD_TORCH_CHECK(...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_CHECK_WITH(...) TENSORLIFT_ATEN_CHECK(__VA_ARGS__)
#define TORCH_CHECK_ARG(condition, number, ...)                                                    \
  TORCH_CHECK(condition, "invalid argument ", number, ": ", __VA_ARGS__)
#define C10_THROW_ERROR(Exception, message) throw ::c10::Exception(message)
#define TORCH_CHECK_NOTNULL(pointer)                                                               \
  [](auto &&checked) -> decltype(auto) {                                                           \
    TORCH_CHECK(checked != nullptr, "Check failed: '" #pointer "' must be non NULL. ")             \
    return static_cast<decltype(checked)>(checked);                                                \
  }(pointer)

/// In a handler, adds to the message of `error` and throws it on.
#define TORCH_RETHROW(error, ...)                                                                  \
  do {                                                                                             \
    static_cast<::c10::Error &>(error) =                                                           \
        ::c10::Error(::c10::str((error).what(), " (", __VA_ARGS__, ")"));                          \
    throw;                                                                                         \
  } while (false)

#define TORCH_INTERNAL_ASSERT(condition, ...)                                                      \
  TORCH_CHECK(condition, #condition " INTERNAL ASSERT FAILED at " TENSORLIFT_HERE ". ",            \
              ##__VA_ARGS__)

#ifdef NDEBUG
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY(...)                                                      \
  while (false)                                                                                    \
  TORCH_INTERNAL_ASSERT(__VA_ARGS__)
#else
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY(...) TORCH_INTERNAL_ASSERT(__VA_ARGS__)
#endif

#define TORCH_WARN(...) TENSORLIFT_ATEN_WARN(::c10::str(__VA_ARGS__).c_str());
#define TORCH_WARN_DEPRECATION(...) TORCH_WARN(__VA_ARGS__)
#define TORCH_WARN_ONCE(...)                                                                       \
  [[maybe_unused]] static const bool C10_CONCATENATE(warned, __LINE__) = [&] {                     \
    TORCH_WARN(__VA_ARGS__) return true;                                                           \
  }()

#define AT_ASSERT(...)                                                                             \
  do {                                                                                             \
    TORCH_INTERNAL_ASSERT(__VA_ARGS__)                                                             \
  } while (false)
#define AT_ASSERTM(...)                                                                            \
  do {                                                                                             \
    TORCH_INTERNAL_ASSERT(__VA_ARGS__)                                                             \
  } while (false)
#define AT_ERROR(...)                                                                              \
  do {                                                                                             \
    TENSORLIFT_THROW(Error, __VA_ARGS__);                                                          \
  } while (false)
