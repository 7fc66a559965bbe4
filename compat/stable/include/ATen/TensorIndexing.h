// Python's subscripts: `x[1:, None, mask]` is `x.index({Slice(1), None, mask})`.
#pragma once

#include <ATen/core/Tensor.h>

#include <cstring>

namespace at::indexing {
inline namespace stable_abi {

inline constexpr std::nullopt_t None = std::nullopt;

struct EllipsisIndexType {};
inline constexpr EllipsisIndexType Ellipsis;

class Slice {
public:
  Slice(optional<int64_t> start = None, optional<int64_t> stop = None,
        optional<int64_t> step = None)
      : step_(step.value_or(1)), start_(start.value_or(step_ < 0 ? INT64_MAX : 0)),
        stop_(stop.value_or(step_ < 0 ? INT64_MIN : INT64_MAX)) {
    TORCH_CHECK_VALUE(step_ != 0, "slice step cannot be zero");
  }

  SymInt start() const { return start_; }
  SymInt stop() const { return stop_; }
  SymInt step() const { return step_; }

private:
  int64_t step_, start_, stop_;
};

/// One item of a subscript.
class TensorIndex {
public:
  TensorIndex(std::nullopt_t) : kind_(Kind::None) {}
  TensorIndex(EllipsisIndexType) : kind_(Kind::Ellipsis) {}
  TensorIndex(const char *text) : kind_(Kind::Ellipsis) {
    TORCH_CHECK_VALUE(std::strcmp(text, "...") == 0,
                      R"(the only string that is an index is "...", not ")", text, '"');
  }
  TensorIndex(SymInt integer) : kind_(Kind::Integer), integer_(integer) {}
  template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
  TensorIndex(T value)
      : kind_(std::is_same_v<T, bool> ? Kind::Boolean : Kind::Integer),
        integer_(static_cast<int64_t>(value)) {}
  TensorIndex(Slice slice) : kind_(Kind::Slice), slice_(slice) {}
  TensorIndex(Tensor tensor) : kind_(Kind::Tensor), tensor_(std::move(tensor)) {}

  bool is_none() const { return kind_ == Kind::None; }
  bool is_ellipsis() const { return kind_ == Kind::Ellipsis; }
  bool is_integer() const { return kind_ == Kind::Integer; }
  bool is_boolean() const { return kind_ == Kind::Boolean; }
  bool is_slice() const { return kind_ == Kind::Slice; }
  bool is_tensor() const { return kind_ == Kind::Tensor; }

  SymInt integer() const { return integer_; }
  bool boolean() const { return integer_ != 0; }
  const Slice &slice() const { return slice_; }
  const Tensor &tensor() const { return tensor_; }

private:
  enum class Kind : uint8_t { None, Ellipsis, Integer, Boolean, Slice, Tensor };

  Kind kind_;
  int64_t integer_ = 0;
  Slice slice_;
  Tensor tensor_;
};

} // namespace stable_abi
} // namespace at::indexing
