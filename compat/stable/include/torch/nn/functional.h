// The functions of torch::nn::functional that extensions use. Each is a few operators.
#pragma once

#include <torch/nn/options.h>

namespace torch::nn::functional {

using at::gelu;
using at::leaky_relu;
using at::linear;
using at::one_hot;
using at::pixel_shuffle;
using at::relu;
using at::silu;
using at::softplus;

inline namespace stable_abi {

inline Tensor logsigmoid(const Tensor &input) { return at::log_sigmoid(input); }

TENSORLIFT_CALLS("pad")
Tensor pad(const Tensor &input, const PadFuncOptions &options);
TENSORLIFT_CALLS("softmax.int")
Tensor softmax(const Tensor &input, const SoftmaxFuncOptions &options);
TENSORLIFT_CALLS("log_softmax.int")
Tensor log_softmax(const Tensor &input, const LogSoftmaxFuncOptions &options);
TENSORLIFT_CALLS_PYTHON
Tensor normalize(const Tensor &input, const NormalizeFuncOptions &options = {});
TENSORLIFT_CALLS("relu")
Tensor relu(const Tensor &input, const ReLUFuncOptions &options);
TENSORLIFT_CALLS("leaky_relu")
Tensor leaky_relu(Tensor input, const LeakyReLUFuncOptions &options);
TENSORLIFT_CALLS("dropout")
Tensor dropout(Tensor input, const DropoutFuncOptions &options = {});
TENSORLIFT_CALLS("layer_norm")
Tensor layer_norm(const Tensor &input, const LayerNormFuncOptions &options);
TENSORLIFT_CALLS("cosine_similarity")
Tensor cosine_similarity(const Tensor &a, const Tensor &b,
                         const CosineSimilarityFuncOptions &options = {});
TENSORLIFT_CALLS("mse_loss")
Tensor mse_loss(const Tensor &input, const Tensor &target, const MSELossFuncOptions &options = {});
TENSORLIFT_CALLS("l1_loss")
Tensor l1_loss(const Tensor &input, const Tensor &target, const L1LossFuncOptions &options = {});
Tensor interpolate(const Tensor &input, const InterpolateFuncOptions &options = {});
TENSORLIFT_CALLS("grid_sampler")
Tensor grid_sample(const Tensor &input, const Tensor &grid,
                   const GridSampleFuncOptions &options = {});
TENSORLIFT_CALLS("im2col")
Tensor unfold(const Tensor &input, const UnfoldFuncOptions &options);
TENSORLIFT_CALLS("col2im")
Tensor fold(const Tensor &input, const FoldFuncOptions &options);
TENSORLIFT_CALLS("conv1d")
Tensor conv1d(const Tensor &input, const Tensor &weight, const Conv1dFuncOptions &options = {});
TENSORLIFT_CALLS("conv2d")
Tensor conv2d(const Tensor &input, const Tensor &weight, const Conv2dFuncOptions &options = {});
TENSORLIFT_CALLS("conv3d")
Tensor conv3d(const Tensor &input, const Tensor &weight, const Conv3dFuncOptions &options = {});
TENSORLIFT_CALLS("max_pool1d")
Tensor max_pool1d(const Tensor &input, const MaxPool1dFuncOptions &options);
TENSORLIFT_CALLS("max_pool2d")
Tensor max_pool2d(const Tensor &input, const MaxPool2dFuncOptions &options);
TENSORLIFT_CALLS("max_pool3d")
Tensor max_pool3d(const Tensor &input, const MaxPool3dFuncOptions &options);
TENSORLIFT_CALLS("avg_pool1d")
Tensor avg_pool1d(const Tensor &input, const AvgPool1dFuncOptions &options);
TENSORLIFT_CALLS("avg_pool2d")
Tensor avg_pool2d(const Tensor &input, const AvgPool2dFuncOptions &options);
TENSORLIFT_CALLS("avg_pool3d")
Tensor avg_pool3d(const Tensor &input, const AvgPool3dFuncOptions &options);

} // namespace stable_abi
} // namespace torch::nn::functional
