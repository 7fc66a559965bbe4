// The exceptions that the runtime throws, and the macros that throw them.
#pragma once

#include <tensorlift/support/Macros.h>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace tensorlift {

/// The base of everything the runtime throws.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
  std::string msg() const { return what(); }
  const char *what_without_backtrace() const noexcept { return what(); }
};

/// A dimension or an index is out of range.
struct IndexError : Error {
  using Error::Error;
};

/// An argument has the right type and an unusable value.
struct ValueError : Error {
  using Error::Error;
};

/// A tensor has the wrong dtype.
struct TypeError : Error {
  using Error::Error;
};

/// No kernel exists for a dtype or a device.
struct NotImplementedError : Error {
  using Error::Error;
};

/// A tensor cannot cross a DLPack boundary.
struct BufferError : Error {
  using Error::Error;
};

/// An allocator could not supply the memory.
struct OutOfMemoryError : Error {
  using Error::Error;
};

namespace detail {

template <class T>
void print(std::ostream &out, const T &value) {
  out << value;
}
template <class T>
void print(std::ostream &out, const std::optional<T> &value) {
  if (value)
    out << *value;
  else
    out << "std::nullopt";
}

// String literals decay, so that messages of different lengths share one instantiation.
template <class T>
using MessagePart =
    std::conditional_t<std::is_scalar_v<std::decay_t<T>>, std::decay_t<const T &>, const T &>;

/// A value and the way to print it. A stream is slow to compile, so all messages share one.
struct Printable {
  template <class T>
  explicit Printable(const T &printed)
      : value(static_cast<const void *>(__builtin_addressof(printed))), printTo(printAs<T>) {}

  template <class T>
  static void printAs(std::ostream &out, const void *value);

  const void *value;
  void (*printTo)(std::ostream &, const void *);
};

template <class T>
void Printable::printAs(std::ostream &out, const void *value) {
  print(out, *static_cast<const T *>(value));
}

std::string concatenate(std::initializer_list<Printable> parts);

} // namespace detail

/// Prints the arguments one after another: `str("dim ", 2)` is `"dim 2"`.
template <class... Args>
std::string str(const Args &...args) {
  return detail::concatenate({detail::Printable(static_cast<detail::MessagePart<Args>>(args))...});
}

namespace detail {

/// Marks a request that only a whole framework can meet. The runtime's library throws. A library
/// that puts the same options and element types over a framework defines it to do nothing.
void requireFramework(const char *request);

template <class Exception>
[[noreturn]] TENSORLIFT_COLD void throwConcatenated(std::initializer_list<Printable> parts) {
  throw Exception(concatenate(parts));
}

// The library has the common instantiations, so that no other file has to compile them.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define TENSORLIFT_ERROR_INSTANTIATIONS(prefix)                                                    \
  prefix template void Printable::printAs<char>(std::ostream &, const void *);                     \
  prefix template void Printable::printAs<const char *>(std::ostream &, const void *);             \
  prefix template void Printable::printAs<int>(std::ostream &, const void *);                      \
  prefix template void Printable::printAs<int64_t>(std::ostream &, const void *);                  \
  prefix template void Printable::printAs<size_t>(std::ostream &, const void *);                   \
  prefix template void throwConcatenated<Error>(std::initializer_list<Printable>);                 \
  prefix template void throwConcatenated<IndexError>(std::initializer_list<Printable>);            \
  prefix template void throwConcatenated<ValueError>(std::initializer_list<Printable>);            \
  prefix template void throwConcatenated<TypeError>(std::initializer_list<Printable>);             \
  prefix template void throwConcatenated<NotImplementedError>(std::initializer_list<Printable>)
// NOLINTEND(bugprone-macro-parentheses)
TENSORLIFT_ERROR_INSTANTIATIONS(extern);

// Scalars come by value, so that the caller can keep them in registers.
template <class Exception, class... Parts>
[[noreturn]] TENSORLIFT_COLD void throwMessage(Parts... parts) {
  throwConcatenated<Exception>({Printable(parts)...});
}

template <class Exception, class... Args>
[[noreturn]] inline void failCheck(const char *fallback, const Args &...args) {
  if constexpr (sizeof...(args) == 0)
    throwMessage<Exception, const char *>(fallback);
  else
    throwMessage<Exception, MessagePart<Args>...>(args...);
}

} // namespace detail
} // namespace tensorlift

#define TENSORLIFT_STRINGIZE_EXPANDED(x) #x
#define TENSORLIFT_STRINGIZE(x) TENSORLIFT_STRINGIZE_EXPANDED(x)
#define TENSORLIFT_HERE __FILE__ ":" TENSORLIFT_STRINGIZE(__LINE__)

/// Throws `tensorlift::Exception` with the remaining arguments as its message.
#define TENSORLIFT_THROW(Exception, ...)                                                           \
  ::tensorlift::detail::failCheck<::tensorlift::Exception>("", __VA_ARGS__)

/// Throws `tensorlift::Exception` unless `condition` holds. The message is optional, and its parts
/// are evaluated only on failure.
#define TENSORLIFT_CHECK_WITH(Exception, condition, ...)                                           \
  do {                                                                                             \
    if (__builtin_expect(static_cast<bool>(condition), 1))                                         \
      break;                                                                                       \
    ::tensorlift::detail::failCheck<::tensorlift::Exception>(                                      \
        "expected " #condition " to be true at " TENSORLIFT_HERE, ##__VA_ARGS__);                  \
  } while (false)

#define TENSORLIFT_CHECK(...) TENSORLIFT_CHECK_WITH(Error, __VA_ARGS__)
#define TENSORLIFT_CHECK_INDEX(...) TENSORLIFT_CHECK_WITH(IndexError, __VA_ARGS__)
#define TENSORLIFT_CHECK_VALUE(...) TENSORLIFT_CHECK_WITH(ValueError, __VA_ARGS__)
#define TENSORLIFT_CHECK_TYPE(...) TENSORLIFT_CHECK_WITH(TypeError, __VA_ARGS__)
#define TENSORLIFT_CHECK_BUFFER(...) TENSORLIFT_CHECK_WITH(BufferError, __VA_ARGS__)
#define TENSORLIFT_CHECK_NOT_IMPLEMENTED(...)                                                      \
  TENSORLIFT_CHECK_WITH(NotImplementedError, __VA_ARGS__)

/// For a library's own mistakes, where `TENSORLIFT_CHECK` is for its caller's. Always on.
#define TENSORLIFT_INTERNAL_ASSERT(condition, ...)                                                 \
  TENSORLIFT_CHECK(condition, "internal assertion " #condition " failed at " TENSORLIFT_HERE ". ", \
                   ##__VA_ARGS__)
