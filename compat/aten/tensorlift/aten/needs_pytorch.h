// The operators that only PyTorch has. They are declared so that using one says so.
#pragma once

#include <c10/macros/Macros.h>

#include <initializer_list>

#define TENSORLIFT_NEEDS_PYTORCH_TEXT                                                              \
  "this operator needs PyTorch: the tensorlift runtime only stores, views and copies tensors. "    \
  "Install PyTorch, or name one with --torch"

#if __has_attribute(unavailable)
#define TENSORLIFT_NEEDS_PYTORCH __attribute__((unavailable(TENSORLIFT_NEEDS_PYTORCH_TEXT)))
#else
#define TENSORLIFT_NEEDS_PYTORCH __attribute__((error(TENSORLIFT_NEEDS_PYTORCH_TEXT)))
#endif

namespace at {
inline namespace without_pytorch {

/// Takes any argument, and is a worse match for it than the parameter of any real function.
struct AnyArgument {
  AnyArgument() = default;
  template <typename T>
  AnyArgument(const T &) {}
  AnyArgument(std::initializer_list<AnyArgument>) {}
};

} // namespace without_pytorch
} // namespace at

// A template, so that under `using namespace at` it loses every tie to the likes of `::exp`.
#define TENSORLIFT_MISSING(name, ...)                                                              \
  template <typename = void>                                                                       \
  TENSORLIFT_NEEDS_PYTORCH Tensor name(AnyArgument = {}, AnyArgument = {}, AnyArgument = {},       \
                                       AnyArgument = {}, AnyArgument = {}, AnyArgument = {},       \
                                       AnyArgument = {}, AnyArgument = {}, AnyArgument = {})       \
      __VA_ARGS__;

// clang-format off
/// Both functions and methods.
#define TENSORLIFT_FORALL_MISSING_OPERATORS(_) \
  _(abs) _(acos) _(add) _(addcdiv) _(addcmul) _(addmm) _(addmv) _(all) _(allclose) _(any) \
  _(argmax) _(argmin) _(argsort) _(asin) _(atan) _(atan2) _(baddbmm) _(bmm) _(ceil) _(chunk) \
  _(clamp) _(clamp_max) _(clamp_min) _(cos) _(cosh) _(cross) _(cumprod) _(cumsum) _(diag) _(div) \
  _(dot) _(eq) _(equal) _(erf) _(exp) _(flip) _(floor) _(fmod) _(gather) _(ge) _(gt) _(index) \
  _(index_add) _(index_copy) _(index_fill) _(index_put) _(index_select) _(inverse) _(isnan) \
  _(le) _(lerp) _(log) _(log1p) _(log2) _(log_softmax) _(logical_and) _(logical_not) \
  _(logical_or) _(lt) _(masked_fill) _(masked_scatter) _(masked_select) _(matmul) _(max) _(mean) \
  _(min) _(mm) _(mul) _(mv) _(ne) _(neg) _(nonzero) _(norm) _(pow) _(prod) _(reciprocal) _(relu) \
  _(remainder) _(repeat) _(roll) _(round) _(rsqrt) _(scatter) _(scatter_add) _(sigmoid) _(sign) \
  _(sin) _(sinh) _(softmax) _(sort) _(split) _(sqrt) _(sub) _(sum) _(take) _(tan) _(tanh) \
  _(topk) _(tril) _(triu) _(trunc) _(unbind) _(unfold) _(var) _(where)

/// Functions only.
#define TENSORLIFT_FORALL_MISSING_FUNCTIONS(_) \
  _(_unique) _(arange) _(avg_pool2d) _(batch_norm) _(cat) _(conv1d) _(conv2d) _(conv3d) \
  _(conv_transpose2d) _(dropout) _(einsum) _(elu) _(embedding) _(eye) _(grid_sampler) \
  _(layer_norm) _(leaky_relu) _(linear) _(linspace) _(max_pool2d) _(maximum) _(meshgrid) \
  _(minimum) _(rand) _(rand_like) _(randint) _(randn) _(randn_like) _(randperm) _(stack) \
  _(tensor)

/// Methods only.
#define TENSORLIFT_FORALL_MISSING_METHODS(_) \
  _(backward) _(bernoulli_) _(grad) _(normal_) _(random_) _(uniform_)
// clang-format on
