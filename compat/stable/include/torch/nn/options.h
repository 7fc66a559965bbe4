// The options of the functions in <torch/nn/functional.h>, with PyTorch's names and defaults.
#pragma once

#include <torch/types.h>

/// A member of a class of options, with the method that reads it and the one that sets it.
#define TORCH_ARG(Type, name)                                                                      \
public:                                                                                            \
  auto &name(Type value) {                                                                         \
    name##_ = std::move(value);                                                                    \
    return *this;                                                                                  \
  }                                                                                                \
  const Type &name() const { return name##_; }                                                     \
                                                                                                   \
private:                                                                                           \
  Type name##_

namespace torch {
inline namespace stable_abi {

/// Each is the name that Python has for the choice.
inline constexpr std::string_view kConstant = "constant", kReflect = "reflect",
                                  kReplicate = "replicate", kCircular = "circular";
inline constexpr std::string_view kNearest = "nearest", kNearestExact = "nearest-exact",
                                  kLinear = "linear", kBilinear = "bilinear", kBicubic = "bicubic",
                                  kTrilinear = "trilinear", kArea = "area";
inline constexpr std::string_view kZeros = "zeros", kBorder = "border", kReflection = "reflection";
inline constexpr std::string_view kNone = "none", kMean = "mean", kSum = "sum";

/// A number for each of `D` dimensions, or one for all.
template <size_t D>
class ExpandingArray {
public:
  ExpandingArray(int64_t each) { values_.fill(each); }
  ExpandingArray(IntArrayRef list) {
    TORCH_CHECK(list.size() == D, "Expected ", D, " values, but instead got ", list.size())
    std::copy(list.begin(), list.end(), values_.begin());
  }
  ExpandingArray(std::initializer_list<int64_t> list) : ExpandingArray(IntArrayRef(list)) {}
  ExpandingArray(const std::vector<int64_t> &list) : ExpandingArray(IntArrayRef(list)) {}

  const std::array<int64_t, D> &operator*() const { return values_; }
  const std::array<int64_t, D> *operator->() const { return &values_; }
  operator IntArrayRef() const { return {values_.data(), D}; }

private:
  std::array<int64_t, D> values_;
};

} // namespace stable_abi
} // namespace torch

namespace torch::nn::functional {
inline namespace stable_abi {

struct PadFuncOptions {
  PadFuncOptions(std::vector<int64_t> pad) : pad_(std::move(pad)) {}
  TORCH_ARG(std::vector<int64_t>, pad);
  TORCH_ARG(std::string_view, mode) = kConstant;
  TORCH_ARG(double, value) = 0;
};

struct SoftmaxFuncOptions {
  SoftmaxFuncOptions(int64_t dim) : dim_(dim) {}
  TORCH_ARG(int64_t, dim);
  TORCH_ARG(std::optional<ScalarType>, dtype);
};
using LogSoftmaxFuncOptions = SoftmaxFuncOptions;

struct NormalizeFuncOptions {
  TORCH_ARG(double, p) = 2;
  TORCH_ARG(int64_t, dim) = 1;
  TORCH_ARG(double, eps) = 1e-12;
};

struct ReLUFuncOptions {
  ReLUFuncOptions(bool inplace = false) : inplace_(inplace) {}
  TORCH_ARG(bool, inplace);
};

struct LeakyReLUFuncOptions {
  TORCH_ARG(double, negative_slope) = 0.01;
  TORCH_ARG(bool, inplace) = false;
};

struct DropoutFuncOptions {
  TORCH_ARG(double, p) = 0.5;
  TORCH_ARG(bool, training) = true;
  TORCH_ARG(bool, inplace) = false;
};

struct LayerNormFuncOptions {
  LayerNormFuncOptions(std::vector<int64_t> shape) : normalized_shape_(std::move(shape)) {}
  TORCH_ARG(std::vector<int64_t>, normalized_shape);
  TORCH_ARG(Tensor, weight);
  TORCH_ARG(Tensor, bias);
  TORCH_ARG(double, eps) = 1e-5;
};

struct CosineSimilarityFuncOptions {
  TORCH_ARG(int64_t, dim) = 1;
  TORCH_ARG(double, eps) = 1e-8;
};

struct MSELossFuncOptions {
  MSELossFuncOptions(std::string_view reduction = kMean) : reduction_(reduction) {}
  TORCH_ARG(std::string_view, reduction);
};
using L1LossFuncOptions = MSELossFuncOptions;

struct InterpolateFuncOptions {
  TORCH_ARG(std::optional<std::vector<int64_t>>, size);
  TORCH_ARG(std::optional<std::vector<double>>, scale_factor);
  TORCH_ARG(std::string_view, mode) = kNearest;
  TORCH_ARG(std::optional<bool>, align_corners);
  TORCH_ARG(std::optional<bool>, recompute_scale_factor);
  TORCH_ARG(bool, antialias) = false;
};

struct GridSampleFuncOptions {
  TORCH_ARG(std::string_view, mode) = kBilinear;
  TORCH_ARG(std::string_view, padding_mode) = kZeros;
  TORCH_ARG(std::optional<bool>, align_corners);
};

struct UnfoldFuncOptions {
  UnfoldFuncOptions(ExpandingArray<2> kernel_size) : kernel_size_(kernel_size) {}
  TORCH_ARG(ExpandingArray<2>, kernel_size);
  TORCH_ARG(ExpandingArray<2>, dilation) = 1;
  TORCH_ARG(ExpandingArray<2>, padding) = 0;
  TORCH_ARG(ExpandingArray<2>, stride) = 1;
};

struct FoldFuncOptions {
  FoldFuncOptions(ExpandingArray<2> output_size, ExpandingArray<2> kernel_size)
      : output_size_(output_size), kernel_size_(kernel_size) {}
  TORCH_ARG(ExpandingArray<2>, output_size);
  TORCH_ARG(ExpandingArray<2>, kernel_size);
  TORCH_ARG(ExpandingArray<2>, dilation) = 1;
  TORCH_ARG(ExpandingArray<2>, padding) = 0;
  TORCH_ARG(ExpandingArray<2>, stride) = 1;
};

template <size_t D>
struct ConvFuncOptions {
  TORCH_ARG(Tensor, bias);
  TORCH_ARG(ExpandingArray<D>, stride) = 1;
  TORCH_ARG(ExpandingArray<D>, padding) = 0;
  TORCH_ARG(ExpandingArray<D>, dilation) = 1;
  TORCH_ARG(int64_t, groups) = 1;
};
using Conv1dFuncOptions = ConvFuncOptions<1>;
using Conv2dFuncOptions = ConvFuncOptions<2>;
using Conv3dFuncOptions = ConvFuncOptions<3>;

template <size_t D>
struct MaxPoolFuncOptions {
  MaxPoolFuncOptions(ExpandingArray<D> size) : kernel_size_(size), stride_(size) {}
  TORCH_ARG(ExpandingArray<D>, kernel_size);
  TORCH_ARG(ExpandingArray<D>, stride);
  TORCH_ARG(ExpandingArray<D>, padding) = 0;
  TORCH_ARG(ExpandingArray<D>, dilation) = 1;
  TORCH_ARG(bool, ceil_mode) = false;
};
using MaxPool1dFuncOptions = MaxPoolFuncOptions<1>;
using MaxPool2dFuncOptions = MaxPoolFuncOptions<2>;
using MaxPool3dFuncOptions = MaxPoolFuncOptions<3>;

template <size_t D>
struct AvgPoolFuncOptions {
  AvgPoolFuncOptions(ExpandingArray<D> size) : kernel_size_(size), stride_(size) {}
  TORCH_ARG(ExpandingArray<D>, kernel_size);
  TORCH_ARG(ExpandingArray<D>, stride);
  TORCH_ARG(ExpandingArray<D>, padding) = 0;
  TORCH_ARG(bool, ceil_mode) = false;
  TORCH_ARG(bool, count_include_pad) = true;
  TORCH_ARG(std::optional<int64_t>, divisor_override);
};
using AvgPool1dFuncOptions = AvgPoolFuncOptions<1>;
using AvgPool2dFuncOptions = AvgPoolFuncOptions<2>;
using AvgPool3dFuncOptions = AvgPoolFuncOptions<3>;

} // namespace stable_abi
} // namespace torch::nn::functional
