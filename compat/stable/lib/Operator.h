// What the generated functions are made of. Each describes its operator, and passes its arguments
// to the one routine that chooses the way to PyTorch:
//
//   a direct shim, if there is one and it gives the same result;
//   else the dispatcher, if it can carry every argument;
//   else Python.
#pragma once

#include "Arguments.h"

#include <atomic>
#include <initializer_list>
#include <tuple>

namespace tensorlift::stable {

struct PythonOperator;

struct Operator {
  enum Flags : uint8_t {
    kNone = 0,
    /// The dispatcher cannot return its results.
    kPythonOnly = 1,
    /// It writes to an argument or draws random numbers.
    kHasEffects = 2,
  };

  /// Returns false, having done nothing, to leave the call to the other routes.
  using Shim = bool(const Argument *arguments, at::Tensor &result);

  const char *name;     ///< "aten::add"
  const char *overload; ///< "Tensor"
  const char *schema;   ///< "(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor"
  /// The releases that are known to have this schema, such as 210 to 216.
  int16_t oldest, newest;
  int flags;
  Shim *shim;

  std::atomic<bool> isVerified = false;
  std::atomic<const PythonOperator *> python = nullptr;
};

/// The most arguments or results that an operator may have.
inline constexpr size_t kMaxStack = 32;

void invoke(Operator &op, ArrayRef<Argument> arguments, ArrayRef<Result> results);

/// Throws unless the running PyTorch has the schema of `op`. The dispatcher is not told how many
/// values the stack holds, so with another schema it would read what is not there.
void verifySchema(Operator &op);

/// For an operator with effects that has just failed in the dispatcher.
[[noreturn]] void throwAsPythonWould(Operator &op, ArrayRef<Argument> arguments);

/// Why the last shim function failed on this thread, which is known from 2.13 on.
std::optional<std::string> shimErrorText();
[[noreturn]] void throwShimError(const std::optional<std::string> &text);

void invokeThroughPython(Operator &op, ArrayRef<Argument> arguments, ArrayRef<Result> results);

template <class R>
R call(Operator &op, std::initializer_list<Argument> arguments) {
  R result{};
  if constexpr (requires { std::tuple_size<R>::value; })
    std::apply([&](auto &...each) { invoke(op, arguments, {Result(&each)...}); }, result);
  else
    invoke(op, arguments, Result(&result));
  return result;
}
template <>
void call(Operator &op, std::initializer_list<Argument> arguments);
template <>
at::Tensor call(Operator &op, std::initializer_list<Argument> arguments);

/// The four arguments that a schema has in the place of `TensorOptions`.
struct UnpackedOptions {
  explicit UnpackedOptions(const TensorOptions &options);
  /// The memory format may be in the options or beside them.
  UnpackedOptions(const TensorOptions &options, std::optional<MemoryFormat> format);

  std::optional<ScalarType> dtype;
  std::optional<Layout> layout;
  std::optional<Device> device;
  std::optional<bool> pin_memory;
  std::optional<MemoryFormat> memory_format;
};

namespace shims {
Operator::Shim empty, empty_strided, fill_, full, new_empty, new_zeros, ones, zeros;
} // namespace shims

} // namespace tensorlift::stable
