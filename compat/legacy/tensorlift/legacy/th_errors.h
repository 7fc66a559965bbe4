// The errors of TH and THC, which take printf formats and throw `std::runtime_error`.
#pragma once

#include "deprecation.h"

#include <cstdarg>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace tensorlift {
namespace legacy {

[[noreturn]] inline void throwFormatted(const char *file, int line, const std::string &prefix,
                                        const char *format, ...) {
  va_list values, copy;
  va_start(values, format);
  va_copy(copy, values);
  const int length = std::vsnprintf(nullptr, 0, format, copy);
  va_end(copy);
  std::string message(length > 0 ? length : 0, '\0');
  std::vsnprintf(&message[0], message.size() + 1, format, values);
  va_end(values);
  throw std::runtime_error(prefix + message + " at " + file + ":" + std::to_string(line));
}

/// A function, since the old check evaluated its arguments whether or not it failed.
template <typename... Values>
void checkArgument(const char *file, int line, bool valid, int position, const char *format,
                   Values... values) {
  if (!valid)
    throwFormatted(file, line, "invalid argument " + std::to_string(position) + ": ", format,
                   values...);
}

} // namespace legacy
} // namespace tensorlift

#ifndef THError
#define THError(...)                                                                               \
  TENSORLIFT_OLD_MACRO("use TORCH_CHECK(false, ...), which takes no format [thc/error]")::         \
      tensorlift::legacy::throwFormatted(__FILE__, __LINE__, "", __VA_ARGS__)
#endif

#ifndef THArgCheck
#define THArgCheck(condition, ...)                                                                 \
  TENSORLIFT_OLD_MACRO("use TORCH_CHECK, which takes no format [thc/arg-check]")::tensorlift::     \
      legacy::checkArgument(__FILE__, __LINE__, static_cast<bool>(condition), __VA_ARGS__)
#endif

#ifndef THAssert
#define THAssert(condition)                                                                        \
  TENSORLIFT_OLD_MACRO("use TORCH_INTERNAL_ASSERT [thc/assert]")(                                  \
      (condition) ? void()                                                                         \
                  : ::tensorlift::legacy::throwFormatted(__FILE__, __LINE__, "",                   \
                                                         "Assertion `%s' failed.", #condition))
#endif

#ifndef THAssertMsg
#define THAssertMsg(condition, ...)                                                                \
  TENSORLIFT_OLD_MACRO("use TORCH_INTERNAL_ASSERT, which takes no format [thc/assert-msg]")(       \
      (condition) ? void()                                                                         \
                  : ::tensorlift::legacy::throwFormatted(                                          \
                        __FILE__, __LINE__, "Assertion `" #condition "' failed. ", __VA_ARGS__))
#endif
