// The functions of namespace `at`: those that have a schema, and the few that have none.
#pragma once

#include <ATen/Context.h>
#include <ATen/OpMathType.h>
#include <ATen/TensorUtils.h>
#include <ATen/core/Tensor.h>
#include <c10/util/accumulate.h>
#include <c10/util/irange.h>
#include <tensorlift/stable/TensorMaker.h>

#include <functional>

namespace at {
inline namespace stable_abi {

#include <tensorlift/stable/functions.inc>

inline int64_t numel(const Tensor &tensor) { return tensor.numel(); }
inline int64_t size(const Tensor &tensor, int64_t dim) { return tensor.size(dim); }
inline int64_t stride(const Tensor &tensor, int64_t dim) { return tensor.stride(dim); }
inline int64_t get_device(const Tensor &tensor) { return tensor.get_device(); }
inline bool is_complex(const Tensor &tensor) { return tensor.is_complex(); }
inline bool is_floating_point(const Tensor &tensor) { return tensor.is_floating_point(); }
inline bool is_signed(const Tensor &tensor) { return tensor.is_signed(); }

TENSORLIFT_CALLS("full") inline Tensor scalar_to_tensor(const Scalar &value, Device device = kCPU) {
  return full({}, value, TensorOptions(device).dtype(value.type()));
}

// Without these, `std(x, 0)` would take its dimension for `unbiased`.
#define TENSORLIFT_ONE_DIMENSION(name)                                                             \
  TENSORLIFT_CALLS(#name ".dim") inline auto name(const Tensor &self, int dim) {                   \
    return name(self, IntArrayRef{dim});                                                           \
  }
TENSORLIFT_ONE_DIMENSION(std)
TENSORLIFT_ONE_DIMENSION(std_mean)
TENSORLIFT_ONE_DIMENSION(var)
TENSORLIFT_ONE_DIMENSION(var_mean)
#undef TENSORLIFT_ONE_DIMENSION

// A tensor over memory that someone else owns, or that `deleter` frees.

Tensor from_blob(void *data, IntArrayRef sizes, const TensorOptions &options = {});
Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides,
                 const TensorOptions &options = {});
TENSORLIFT_SINCE("2.11")
Tensor from_blob(void *data, IntArrayRef sizes, const std::function<void(void *)> &deleter,
                 const TensorOptions &options = {}, optional<Device> device = nullopt);
TENSORLIFT_SINCE("2.11")
Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides,
                 const std::function<void(void *)> &deleter, const TensorOptions &options = {},
                 optional<Device> device = nullopt);
TENSORLIFT_SINCE("2.11")
Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides, int64_t storage_offset,
                 const std::function<void(void *)> &deleter, const TensorOptions &options = {},
                 optional<Device> device = nullopt);

/// The numbers that `tensor` is given: one, a container of them, or nested braces.
class TensorData {
public:
  TensorData() : sizes_{0} {}
  TensorData(std::initializer_list<TensorData> rows);

  template <class T, ScalarType type = CppTypeToScalarType<T>::value>
  TensorData(T value) : type_(type), values_{Scalar(value)} {}

  // NOLINTNEXTLINE(readability-redundant-typename): C++17 needs it.
  template <class List, class T = typename List::value_type,
            ScalarType type = CppTypeToScalarType<T>::value,
            class = decltype(std::declval<const List &>().size())>
  TensorData(const List &list)
      : type_(type), isContainer_(true), sizes_{static_cast<int64_t>(list.size())} {
    for (const T value : list)
      values_.emplace_back(value);
  }

  /// The type of the numbers as they were written, which is undefined if there are none.
  ScalarType type() const { return type_; }
  IntArrayRef sizes() const { return sizes_; }
  ArrayRef<Scalar> values() const { return values_; }
  bool isContainer() const { return isContainer_; }
  Tensor toTensor(const TensorOptions &options) const;

private:
  ScalarType type_ = ScalarType::Undefined;
  bool isContainer_ = false;
  std::vector<int64_t> sizes_;
  std::vector<Scalar> values_;
};

/// Unlike `torch::tensor`, these make a list of a single number. The first keeps its C++ type.
Tensor tensor(const TensorData &data);
Tensor tensor(const TensorData &data, const TensorOptions &options);

} // namespace stable_abi
} // namespace at
