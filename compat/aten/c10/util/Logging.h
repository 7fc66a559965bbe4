// The logs and checks that take a message through `<<`, and Caffe2's checks.
#pragma once

#include <c10/util/Exception.h>

#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>
#ifndef TENSORLIFT_LEAN_HEADERS
#include <map>
#include <set>
#endif

// As in PyTorch, messages can hold these.
// NOLINTBEGIN(bugprone-std-namespace-modification)
namespace std {

template <class... Types>
ostream &operator<<(ostream &out, const pair<Types...> &pair) {
  return out << '(' << pair.first << ", " << pair.second << ')';
}

#define TENSORLIFT_PRINT(Container)                                                                \
  template <class... Types>                                                                        \
  ostream &operator<<(ostream &out, const Container<Types...> &elements) {                         \
    size_t count = 0;                                                                              \
    for (const auto &element : elements)                                                           \
      out << (count++ ? " " : "") << element;                                                      \
    return out;                                                                                    \
  }
TENSORLIFT_PRINT(vector)
#ifndef TENSORLIFT_LEAN_HEADERS
TENSORLIFT_PRINT(map)
TENSORLIFT_PRINT(set)
#endif
#undef TENSORLIFT_PRINT

} // namespace std
// NOLINTEND(bugprone-std-namespace-modification)

/// The least severity that is logged. The tag keeps it apart from libtorch's.
__attribute__((abi_tag("tensorlift"))) inline int FLAGS_caffe2_log_level = 1;

namespace c10 {

using EnforceNotMet = Error;

inline namespace without_pytorch {

enum class LogSeverity : uint8_t { kINFO, kWARNING, kERROR, kFATAL };

inline void ShowLogInfoToStderr() { FLAGS_caffe2_log_level = 0; }

/// Ends a `LOG`, in the way that `FailedCheck` ends a check.
struct LogMessage {
  const char *where;
  LogSeverity severity;

  void operator&(const std::ostream &message) const {
    if (static_cast<int>(severity) >= FLAGS_caffe2_log_level || severity == LogSeverity::kFATAL)
      std::fprintf(stderr, "[%c %s] %s\n", "IWEF"[static_cast<int>(severity)], where,
                   static_cast<const std::ostringstream &>(message).str().c_str());
    if (severity == LogSeverity::kFATAL)
      std::abort();
  }
};

/// Ends a failed check, once `<<`, which binds tighter than `&`, has built the message.
struct FailedCheck {
  const char *where;
  bool isFatal;

  [[noreturn]] void operator&(const std::ostream &message) const {
    const std::string text = static_cast<const std::ostringstream &>(message).str();
    TORCH_CHECK(isFatal, text)
    std::fprintf(stderr, "%s: %s\n", where, text.c_str());
    std::abort();
  }
};

} // namespace without_pytorch
} // namespace c10

// NOLINTBEGIN(bugprone-macro-parentheses): the caller goes on with `<<`.
#define TENSORLIFT_ATEN_FAIL_UNLESS(condition, isFatal)                                            \
  (condition) ? void()                                                                             \
              : (::c10::FailedCheck{TENSORLIFT_HERE, isFatal}) & std::ostringstream().flush()

// Despite its name, it fails if the condition is false.
#define FATAL_IF(condition) TENSORLIFT_ATEN_FAIL_UNLESS(condition, true)

#ifndef CHECK
#define CHECK(condition) FATAL_IF(condition) << "Check failed: " #condition " "
#endif

#define TENSORLIFT_ATEN_LOG_IF(severity, condition)                                                \
  !(condition) ? void()                                                                            \
               : (::c10::LogMessage{TENSORLIFT_HERE, ::c10::LogSeverity::severity}) &              \
                     std::ostringstream().flush()
// NOLINTEND(bugprone-macro-parentheses)

#ifdef NDEBUG
#define TENSORLIFT_ATEN_IS_DEBUG false
#else
#define TENSORLIFT_ATEN_IS_DEBUG true
#endif

#ifndef LOG
#define LOG(severity) TENSORLIFT_ATEN_LOG_IF(k##severity, true)
#define LOG_IF(severity, condition) TENSORLIFT_ATEN_LOG_IF(k##severity, condition)
#define DLOG(severity) TENSORLIFT_ATEN_LOG_IF(k##severity, TENSORLIFT_ATEN_IS_DEBUG)
#define VLOG(level) TENSORLIFT_ATEN_LOG_IF(kINFO, (level) <= 0)
#define VLOG_IS_ON(level) ((level) <= 0)
#endif

#ifndef DCHECK
#define DCHECK(condition)                                                                          \
  FATAL_IF(!TENSORLIFT_ATEN_IS_DEBUG || (condition)) << "Check failed: " #condition " "
#endif

#define TENSORLIFT_ATEN_COMPARE(a, op, b, isFatal)                                                 \
  TENSORLIFT_ATEN_FAIL_UNLESS((a)op(b), isFatal)                                                   \
      << "Check failed: " #a " " #op " " #b " (" << (a) << " vs. " << (b) << "). "

#ifdef NDEBUG
#define TENSORLIFT_ATEN_DEBUG_COMPARE(a, op, b)                                                    \
  while (false)                                                                                    \
  TENSORLIFT_ATEN_COMPARE(a, op, b, true)
#else
#define TENSORLIFT_ATEN_DEBUG_COMPARE(a, op, b) TENSORLIFT_ATEN_COMPARE(a, op, b, true)
#endif

#define TORCH_CHECK_EQ(a, b) TENSORLIFT_ATEN_COMPARE(a, ==, b, false)
#define TORCH_CHECK_NE(a, b) TENSORLIFT_ATEN_COMPARE(a, !=, b, false)
#define TORCH_CHECK_LE(a, b) TENSORLIFT_ATEN_COMPARE(a, <=, b, false)
#define TORCH_CHECK_LT(a, b) TENSORLIFT_ATEN_COMPARE(a, <, b, false)
#define TORCH_CHECK_GE(a, b) TENSORLIFT_ATEN_COMPARE(a, >=, b, false)
#define TORCH_CHECK_GT(a, b) TENSORLIFT_ATEN_COMPARE(a, >, b, false)

#define TORCH_DCHECK_EQ(a, b) TENSORLIFT_ATEN_DEBUG_COMPARE(a, ==, b)
#define TORCH_DCHECK_NE(a, b) TENSORLIFT_ATEN_DEBUG_COMPARE(a, !=, b)
#define TORCH_DCHECK_LE(a, b) TENSORLIFT_ATEN_DEBUG_COMPARE(a, <=, b)
#define TORCH_DCHECK_LT(a, b) TENSORLIFT_ATEN_DEBUG_COMPARE(a, <, b)
#define TORCH_DCHECK_GE(a, b) TENSORLIFT_ATEN_DEBUG_COMPARE(a, >=, b)
#define TORCH_DCHECK_GT(a, b) TENSORLIFT_ATEN_DEBUG_COMPARE(a, >, b)

#define CAFFE_THROW(...) TENSORLIFT_THROW(Error, __VA_ARGS__)
#define CAFFE_ENFORCE(condition, ...)                                                              \
  TENSORLIFT_CHECK(condition, "[enforce fail at " TENSORLIFT_HERE "] " #condition ". ",            \
                   ##__VA_ARGS__)

#define TENSORLIFT_ATEN_ENFORCE(op, a, b, ...)                                                     \
  [&](const auto &enforcedLeft, const auto &enforcedRight) {                                       \
    TENSORLIFT_CHECK(enforcedLeft op enforcedRight,                                                \
                     "[enforce fail at " TENSORLIFT_HERE "] " #a " " #op " " #b ". ",              \
                     enforcedLeft, " vs ", enforcedRight, ". ", ##__VA_ARGS__);                    \
  }(a, b)

#define CAFFE_ENFORCE_EQ(...) TENSORLIFT_ATEN_ENFORCE(==, __VA_ARGS__)
#define CAFFE_ENFORCE_NE(...) TENSORLIFT_ATEN_ENFORCE(!=, __VA_ARGS__)
#define CAFFE_ENFORCE_LE(...) TENSORLIFT_ATEN_ENFORCE(<=, __VA_ARGS__)
#define CAFFE_ENFORCE_LT(...) TENSORLIFT_ATEN_ENFORCE(<, __VA_ARGS__)
#define CAFFE_ENFORCE_GE(...) TENSORLIFT_ATEN_ENFORCE(>=, __VA_ARGS__)
#define CAFFE_ENFORCE_GT(...) TENSORLIFT_ATEN_ENFORCE(>, __VA_ARGS__)
