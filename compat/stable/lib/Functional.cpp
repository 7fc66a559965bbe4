#include <torch/nn/functional.h>

namespace torch::nn::functional {
inline namespace stable_abi {
namespace {

using Scales = std::optional<ArrayRef<double>>;

/// An operator takes a choice as its position among the `choices`.
int64_t codeOf(std::string_view choice, ArrayRef<std::string_view> choices) {
  const auto *found = std::ranges::find(choices, choice);
  TORCH_CHECK(found != choices.end(), "expected one of ", choices, " but got ", choice)
  return found - choices.begin();
}

Tensor resample(const Tensor &input, std::string_view mode, at::OptionalIntArrayRef size,
                Scales scales, bool alignsCorners, bool antialias) {
  const int64_t dims = input.dim() - 2;
  TORCH_CHECK(dims >= 1 && dims <= 3, "interpolate takes a tensor of 3, 4 or 5 dimensions")
  if (mode == kNearest)
    return dims == 1   ? at::upsample_nearest1d(input, size, scales)
           : dims == 2 ? at::upsample_nearest2d(input, size, scales)
                       : at::upsample_nearest3d(input, size, scales);
  if (mode == kNearestExact)
    return dims == 1   ? at::_upsample_nearest_exact1d(input, size, scales)
           : dims == 2 ? at::_upsample_nearest_exact2d(input, size, scales)
                       : at::_upsample_nearest_exact3d(input, size, scales);
  if (mode == kArea)
    return dims == 1   ? at::adaptive_avg_pool1d(input, *size)
           : dims == 2 ? at::adaptive_avg_pool2d(input, *size)
                       : at::adaptive_avg_pool3d(input, *size);
  if (mode == kLinear && dims == 1)
    return at::upsample_linear1d(input, size, alignsCorners, scales);
  if (mode == kBilinear && dims == 2)
    return antialias ? at::_upsample_bilinear2d_aa(input, size, alignsCorners, scales)
                     : at::upsample_bilinear2d(input, size, alignsCorners, scales);
  if (mode == kBicubic && dims == 2)
    return antialias ? at::_upsample_bicubic2d_aa(input, size, alignsCorners, scales)
                     : at::upsample_bicubic2d(input, size, alignsCorners, scales);
  TORCH_CHECK(mode == kTrilinear && dims == 3, "the mode ", mode,
              " cannot interpolate a tensor of ", input.dim(), " dimensions")
  return at::upsample_trilinear3d(input, size, alignsCorners, scales);
}

} // namespace

Tensor pad(const Tensor &input, const PadFuncOptions &options) {
  const bool hasValue = options.value() != 0;
  return at::pad(input, options.pad(), options.mode(),
                 hasValue ? std::optional(options.value()) : std::nullopt);
}

Tensor softmax(const Tensor &input, const SoftmaxFuncOptions &options) {
  return input.softmax(options.dim(), options.dtype());
}

Tensor log_softmax(const Tensor &input, const LogSoftmaxFuncOptions &options) {
  return input.log_softmax(options.dim(), options.dtype());
}

Tensor normalize(const Tensor &input, const NormalizeFuncOptions &options) {
  return input / input.norm(options.p(), options.dim(), /*keepdim=*/true).clamp_min(options.eps());
}

Tensor relu(const Tensor &input, const ReLUFuncOptions &options) {
  return options.inplace() ? input.relu_() : input.relu();
}

Tensor leaky_relu(Tensor input, const LeakyReLUFuncOptions &options) {
  return options.inplace() ? at::leaky_relu_(input, options.negative_slope())
                           : at::leaky_relu(input, options.negative_slope());
}

Tensor dropout(Tensor input, const DropoutFuncOptions &options) {
  return options.inplace() ? at::dropout_(input, options.p(), options.training())
                           : at::dropout(input, options.p(), options.training());
}

Tensor layer_norm(const Tensor &input, const LayerNormFuncOptions &options) {
  return at::layer_norm(input, options.normalized_shape(), options.weight(), options.bias(),
                        options.eps());
}

Tensor cosine_similarity(const Tensor &a, const Tensor &b,
                         const CosineSimilarityFuncOptions &options) {
  return at::cosine_similarity(a, b, options.dim(), options.eps());
}

Tensor mse_loss(const Tensor &input, const Tensor &target, const MSELossFuncOptions &options) {
  return at::mse_loss(input, target, codeOf(options.reduction(), {kNone, kMean, kSum}));
}

Tensor l1_loss(const Tensor &input, const Tensor &target, const L1LossFuncOptions &options) {
  return at::l1_loss(input, target, codeOf(options.reduction(), {kNone, kMean, kSum}));
}

Tensor interpolate(const Tensor &input, const InterpolateFuncOptions &options) {
  const int64_t dims = input.dim() - 2;
  const std::string_view mode = options.mode();
  std::optional<std::vector<int64_t>> size = options.size();
  std::optional<std::vector<double>> scales = options.scale_factor();
  TORCH_CHECK(size.has_value() != scales.has_value(),
              "interpolate takes either a size or a scale_factor")
  TORCH_CHECK((size ? std::ssize(*size) : std::ssize(*scales)) == dims,
              "interpolate needs a size or a scale_factor for each of ", dims, " dimensions")
  TORCH_CHECK(!options.align_corners().has_value() || (mode != kNearest && mode != kArea),
              "align_corners does not go with the mode ", mode)
  TORCH_CHECK(!options.antialias() || mode == kBilinear || mode == kBicubic,
              "antialias does not go with the mode ", mode)
  if (scales && (mode == kArea || options.recompute_scale_factor().value_or(false))) {
    size.emplace();
    for (const double scale : *scales)
      size->push_back(
          static_cast<int64_t>(scale * static_cast<double>(input.size(2 + std::ssize(*size)))));
    scales.reset();
  }
  return resample(input, mode, size ? at::OptionalIntArrayRef(*size) : std::nullopt,
                  scales ? Scales(*scales) : std::nullopt, options.align_corners().value_or(false),
                  options.antialias());
}

Tensor grid_sample(const Tensor &input, const Tensor &grid, const GridSampleFuncOptions &options) {
  return at::grid_sampler(input, grid, codeOf(options.mode(), {kBilinear, kNearest, kBicubic}),
                          codeOf(options.padding_mode(), {kZeros, kBorder, kReflection}),
                          options.align_corners().value_or(false));
}

Tensor unfold(const Tensor &input, const UnfoldFuncOptions &options) {
  return at::im2col(input, options.kernel_size(), options.dilation(), options.padding(),
                    options.stride());
}

Tensor fold(const Tensor &input, const FoldFuncOptions &options) {
  return at::col2im(input, options.output_size(), options.kernel_size(), options.dilation(),
                    options.padding(), options.stride());
}

Tensor conv1d(const Tensor &input, const Tensor &weight, const Conv1dFuncOptions &options) {
  return at::conv1d(input, weight, options.bias(), options.stride(), IntArrayRef(options.padding()),
                    options.dilation(), options.groups());
}

Tensor conv2d(const Tensor &input, const Tensor &weight, const Conv2dFuncOptions &options) {
  return at::conv2d(input, weight, options.bias(), options.stride(), IntArrayRef(options.padding()),
                    options.dilation(), options.groups());
}

Tensor conv3d(const Tensor &input, const Tensor &weight, const Conv3dFuncOptions &options) {
  return at::conv3d(input, weight, options.bias(), options.stride(), IntArrayRef(options.padding()),
                    options.dilation(), options.groups());
}

Tensor max_pool1d(const Tensor &input, const MaxPool1dFuncOptions &options) {
  return at::max_pool1d(input, options.kernel_size(), options.stride(), options.padding(),
                        options.dilation(), options.ceil_mode());
}

Tensor max_pool2d(const Tensor &input, const MaxPool2dFuncOptions &options) {
  return at::max_pool2d(input, options.kernel_size(), options.stride(), options.padding(),
                        options.dilation(), options.ceil_mode());
}

Tensor max_pool3d(const Tensor &input, const MaxPool3dFuncOptions &options) {
  return at::max_pool3d(input, options.kernel_size(), options.stride(), options.padding(),
                        options.dilation(), options.ceil_mode());
}

Tensor avg_pool1d(const Tensor &input, const AvgPool1dFuncOptions &options) {
  return at::avg_pool1d(input, options.kernel_size(), options.stride(), options.padding(),
                        options.ceil_mode(), options.count_include_pad());
}

Tensor avg_pool2d(const Tensor &input, const AvgPool2dFuncOptions &options) {
  return at::avg_pool2d(input, options.kernel_size(), options.stride(), options.padding(),
                        options.ceil_mode(), options.count_include_pad(),
                        options.divisor_override());
}

Tensor avg_pool3d(const Tensor &input, const AvgPool3dFuncOptions &options) {
  return at::avg_pool3d(input, options.kernel_size(), options.stride(), options.padding(),
                        options.ceil_mode(), options.count_include_pad(),
                        options.divisor_override());
}

} // namespace stable_abi
} // namespace torch::nn::functional
