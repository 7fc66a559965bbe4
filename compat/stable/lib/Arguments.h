// The arguments and results of an operator, with their C++ types erased.
#pragma once

#include <tensorlift/stable/Python.h>

namespace tensorlift::stable {

/// How the values of one C++ type reach PyTorch. Arguments.cpp has one for each type.
struct ArgumentType {
  /// Null if the dispatcher can carry every value.
  bool (*needsPython)(const void *);
  StableIValue (*box)(const void *);
  python::Object (*toPython)(const void *);
  /// Whether tensors hide in it, where Python's quick test for `__torch_function__` does not look.
  bool isTensorList;

  template <class T>
  static const ArgumentType of;
};

struct ResultType {
  void (*unbox)(StableIValue, void *);
  void (*fromPython)(const python::Object &, void *);

  template <class T>
  static const ResultType of;
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TENSORLIFT_INSTANTIATE(how, Class, ...) how const Class Class::of<__VA_ARGS__>;
#define TENSORLIFT_INSTANTIATE_OPTIONAL(how, T)                                                    \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, T)                                                     \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, std::optional<T>)
// NOLINTEND(bugprone-macro-parentheses)

/// Every type that ATen's signatures have.
#define TENSORLIFT_INSTANTIATE_TYPES(how)                                                          \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, at::Tensor)                                                 \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, bool)                                                       \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, int64_t)                                                    \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, double)                                                     \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, Scalar)                                                     \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, std::string_view)                                           \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, ScalarType)                                                 \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, Layout)                                                     \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, MemoryFormat)                                               \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, Device)                                                     \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, at::Generator)                                              \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, ArrayRef<double>)                                           \
  TENSORLIFT_INSTANTIATE_OPTIONAL(how, c10::SymInt)                                                \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, c10::SymIntArrayRef)                                   \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, c10::OptionalSymIntArrayRef)                           \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, DeviceIndex)                                           \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, IntArrayRef)                                           \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, c10::OptionalIntArrayRef)                              \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, ArrayRef<Scalar>)                                      \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, at::TensorList)                                        \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, c10::List<std::optional<at::Tensor>>)                  \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, std::array<bool, 2>)                                   \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, std::array<bool, 3>)                                   \
  TENSORLIFT_INSTANTIATE(how, ArgumentType, std::array<bool, 4>)                                   \
  TENSORLIFT_INSTANTIATE(how, ResultType, at::Tensor)                                              \
  TENSORLIFT_INSTANTIATE(how, ResultType, std::vector<at::Tensor>)                                 \
  TENSORLIFT_INSTANTIATE(how, ResultType, bool)                                                    \
  TENSORLIFT_INSTANTIATE(how, ResultType, int64_t)                                                 \
  TENSORLIFT_INSTANTIATE(how, ResultType, double)                                                  \
  TENSORLIFT_INSTANTIATE(how, ResultType, c10::SymInt)                                             \
  TENSORLIFT_INSTANTIATE(how, ResultType, Scalar)                                                  \
  TENSORLIFT_INSTANTIATE(how, ResultType, ScalarType)
TENSORLIFT_INSTANTIATE_TYPES(extern template)

struct Argument {
  template <class T>
  Argument(const T &value) : type(&ArgumentType::of<T>), value(&value) {}

  template <class T>
  bool is() const {
    return type == &ArgumentType::of<T>;
  }
  template <class T>
  const T &as() const {
    assert(is<T>());
    return *static_cast<const T *>(value);
  }

  const ArgumentType *type;
  const void *value;
};

struct Result {
  template <class T>
  explicit Result(T *value) : type(&ResultType::of<T>), value(value) {}

  const ResultType *type;
  void *value;
};

} // namespace tensorlift::stable
