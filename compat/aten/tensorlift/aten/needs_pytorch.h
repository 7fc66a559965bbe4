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
  _(abs) _(absolute) _(acos) _(acosh) _(add) _(addbmm) _(addcdiv) _(addcmul) _(addmm) _(addmv) \
  _(addr) _(adjoint) _(all) _(allclose) _(amax) _(amin) _(aminmax) _(angle) _(any) _(arccos) \
  _(arccosh) _(arcsin) _(arcsinh) _(arctan) _(arctan2) _(arctanh) _(argmax) _(argmin) _(argsort) \
  _(argwhere) _(as_strided_scatter) _(asin) _(asinh) _(atan) _(atan2) _(atanh) _(baddbmm) \
  _(bernoulli) _(bincount) _(bitwise_and) _(bitwise_left_shift) _(bitwise_not) _(bitwise_or) \
  _(bitwise_right_shift) _(bitwise_xor) _(bmm) _(broadcast_to) _(cauchy) _(ceil) \
  _(cholesky_inverse) _(cholesky_solve) _(chunk) _(clamp) _(clamp_max) _(clamp_min) _(clip) \
  _(conj_physical) _(copysign) _(corrcoef) _(cos) _(cosh) _(count_nonzero) _(cov) _(cross) \
  _(cummax) _(cummin) _(cumprod) _(cumsum) _(deg2rad) _(dequantize) _(det) _(diag) _(diag_embed) \
  _(diagflat) _(diagonal) _(diagonal_scatter) _(diff) _(digamma) _(dist) _(div) _(divide) _(dot) \
  _(dsplit) _(eq) _(equal) _(erf) _(erfc) _(erfinv) _(exp) _(exp2) _(expm1) _(exponential) _(fix) \
  _(flip) _(fliplr) _(flipud) _(float_power) _(floor) _(floor_divide) _(fmax) _(fmin) _(fmod) \
  _(frac) _(frexp) _(gather) _(gcd) _(ge) _(geometric) _(geqrf) _(ger) _(greater) _(greater_equal) \
  _(gt) _(hardshrink) _(hash_tensor) _(heaviside) _(histc) _(histogram) _(hsplit) _(hypot) _(i0) \
  _(igamma) _(igammac) _(index_add) _(index_copy) _(index_fill) _(index_put) _(index_reduce) \
  _(index_select) _(inner) _(int_repr) _(inverse) _(is_distributed) _(is_nonzero) _(isclose) \
  _(isfinite) _(isinf) _(isnan) _(isneginf) _(isposinf) _(isreal) _(istft) _(kron) _(kthvalue) \
  _(lcm) _(ldexp) _(le) _(lerp) _(less) _(less_equal) _(lgamma) _(log) _(log10) _(log1p) _(log2) \
  _(log_normal) _(log_softmax) _(logaddexp) _(logaddexp2) _(logcumsumexp) _(logdet) _(logical_and) \
  _(logical_not) _(logical_or) _(logical_xor) _(logit) _(logsumexp) _(lt) _(lu_solve) \
  _(masked_fill) _(masked_scatter) _(masked_select) _(matmul) _(matrix_exp) _(matrix_power) _(max) \
  _(maximum) _(mean) _(median) _(min) _(minimum) _(mm) _(mode) _(moveaxis) _(movedim) _(msort) \
  _(mul) _(multinomial) _(multiply) _(mv) _(mvlgamma) _(nan_to_num) _(nanmean) _(nanmedian) \
  _(nanquantile) _(nansum) _(ne) _(neg) _(negative) _(nextafter) _(nonzero) _(nonzero_numpy) \
  _(nonzero_static) _(norm) _(normal) _(not_equal) _(orgqr) _(ormqr) _(outer) _(pinverse) \
  _(polygamma) _(positive) _(pow) _(prelu) _(prod) _(put) _(quantile) _(rad2deg) _(random) \
  _(ravel) _(reciprocal) _(relu) _(remainder) _(renorm) _(repeat_interleave) _(resize_as_sparse) \
  _(resolve_conj) _(resolve_neg) _(roll) _(rot90) _(round) _(rsqrt) _(scatter) _(scatter_add) \
  _(scatter_reduce) _(select_scatter) _(sgn) _(sigmoid) _(sign) _(signbit) _(sin) _(sinc) _(sinh) \
  _(slice_inverse) _(slice_scatter) _(slogdet) _(smm) _(softmax) _(sort) _(split) \
  _(split_with_sizes) _(sqrt) _(square) _(sspaddmm) _(std) _(stft) _(sub) _(subtract) _(sum) \
  _(svd) _(swapaxes) _(swapdims) _(take) _(take_along_dim) _(tan) _(tanh) _(tensor_split) _(tile) \
  _(topk) _(trace) _(triangular_solve) _(tril) _(triu) _(true_divide) _(trunc) _(unbind) \
  _(unflatten) _(uniform) _(unsafe_chunk) _(unsafe_split) _(unsafe_split_with_sizes) _(var) \
  _(vdot) _(vsplit) _(where) _(xlogy)

/// Functions only.
#define TENSORLIFT_FORALL_MISSING_FUNCTIONS(_) \
  _(_unique) _(adaptive_avg_pool1d) _(adaptive_avg_pool2d) _(adaptive_avg_pool3d) \
  _(adaptive_max_pool1d) _(adaptive_max_pool2d) _(adaptive_max_pool3d) _(affine_grid_generator) \
  _(alias) _(alpha_dropout) _(arange) _(atleast_1d) _(atleast_2d) _(atleast_3d) _(avg_pool1d) \
  _(avg_pool2d) _(avg_pool3d) _(bartlett_window) _(batch_norm) _(bilinear) _(binary_cross_entropy) \
  _(binary_cross_entropy_with_logits) _(binomial) _(blackman_window) _(block_diag) \
  _(broadcast_tensors) _(bucketize) _(can_cast) _(cartesian_prod) _(cat) _(cdist) _(celu) \
  _(chain_matmul) _(channel_shuffle) _(choose_qparams_optimized) _(col2im) _(column_stack) \
  _(combinations) _(complex) _(concat) _(concatenate) _(constant_pad_nd) _(conv1d) _(conv2d) \
  _(conv3d) _(conv_depthwise3d) _(conv_tbc) _(conv_transpose1d) _(conv_transpose2d) \
  _(conv_transpose3d) _(convolution) _(convolution_overrideable) _(copy) _(copy_sparse_to_sparse) \
  _(cosine_embedding_loss) _(cosine_similarity) _(cross_entropy_loss) _(ctc_loss) \
  _(cumulative_trapezoid) _(detach) _(dropout) _(dstack) _(einsum) _(elu) _(embedding) \
  _(embedding_bag) _(embedding_renorm) _(empty_permuted) _(empty_quantized) _(eye) \
  _(feature_alpha_dropout) _(feature_dropout) _(fft_fft) _(fft_fft2) _(fft_fftfreq) _(fft_fftn) \
  _(fft_fftshift) _(fft_hfft) _(fft_hfft2) _(fft_hfftn) _(fft_ifft) _(fft_ifft2) _(fft_ifftn) \
  _(fft_ifftshift) _(fft_ihfft) _(fft_ihfft2) _(fft_ihfftn) _(fft_irfft) _(fft_irfft2) \
  _(fft_irfftn) _(fft_rfft) _(fft_rfft2) _(fft_rfftfreq) _(fft_rfftn) _(fill) \
  _(flatten_dense_tensors) _(fractional_max_pool2d) _(fractional_max_pool3d) _(frobenius_norm) \
  _(from_file) _(fused_moving_avg_obs_fake_quant) _(gelu) _(glu) _(glu_jvp) _(gradient) \
  _(grid_sampler) _(grid_sampler_2d) _(grid_sampler_3d) _(group_norm) _(gru) _(hamming_window) \
  _(hann_window) _(hardsigmoid) _(hardswish) _(hardtanh) _(hinge_embedding_loss) _(histogramdd) \
  _(hspmm) _(hstack) _(huber_loss) _(im2col) _(imag) _(index) _(instance_norm) _(is_same_size) \
  _(is_vulkan_available) _(isin) _(kaiser_window) _(kl_div) _(l1_loss) _(layer_norm) _(leaky_relu) \
  _(lift) _(lift_fresh) _(linalg__powsum) _(linalg_cholesky) _(linalg_cholesky_ex) _(linalg_cond) \
  _(linalg_cross) _(linalg_det) _(linalg_diagonal) _(linalg_eig) _(linalg_eigh) _(linalg_eigvals) \
  _(linalg_eigvalsh) _(linalg_householder_product) _(linalg_inv) _(linalg_inv_ex) \
  _(linalg_ldl_factor) _(linalg_ldl_factor_ex) _(linalg_ldl_solve) _(linalg_lstsq) _(linalg_lu) \
  _(linalg_lu_factor) _(linalg_lu_factor_ex) _(linalg_lu_solve) _(linalg_matmul) \
  _(linalg_matrix_exp) _(linalg_matrix_norm) _(linalg_matrix_power) _(linalg_matrix_rank) \
  _(linalg_matrix_sqrth) _(linalg_multi_dot) _(linalg_norm) _(linalg_pinv) _(linalg_polar) \
  _(linalg_qr) _(linalg_slogdet) _(linalg_solve) _(linalg_solve_ex) _(linalg_solve_triangular) \
  _(linalg_svd) _(linalg_svdvals) _(linalg_tensorinv) _(linalg_tensorsolve) _(linalg_vander) \
  _(linalg_vecdot) _(linalg_vector_norm) _(linear) _(linspace) _(log_sigmoid) _(logspace) _(lstm) \
  _(lu_unpack) _(margin_ranking_loss) _(max_pool1d) _(max_pool2d) _(max_pool3d) _(max_unpool2d) \
  _(max_unpool3d) _(meshgrid) _(mish) _(mse_loss) _(multi_margin_loss) _(multilabel_margin_loss) \
  _(nll_loss) _(nll_loss2d) _(nll_loss_nd) _(norm_except_dim) _(nuclear_norm) _(one_hot) _(pad) \
  _(pad_sequence) _(pairwise_distance) _(pdist) _(pixel_shuffle) _(pixel_unshuffle) _(poisson) \
  _(poisson_nll_loss) _(polar) _(promote_types) _(quantize_per_channel) _(quantize_per_tensor) \
  _(quantize_per_tensor_dynamic) _(rand) _(rand_like) _(randint) _(randint_like) _(randn) \
  _(randn_like) _(randperm) _(range) _(real) _(reflection_pad1d) _(reflection_pad2d) \
  _(reflection_pad3d) _(relu6) _(replication_pad1d) _(replication_pad2d) _(replication_pad3d) \
  _(resize) _(resize_as) _(result_type) _(rms_norm) _(rnn_relu) _(rnn_tanh) _(row_stack) _(rrelu) \
  _(rrelu_with_noise) _(rsub) _(scalar_tensor) _(scaled_dot_product_attention) _(searchsorted) \
  _(segment_reduce) _(selu) _(set) _(silu) _(slow_conv3d) _(smooth_l1_loss) _(soft_margin_loss) \
  _(softplus) _(softshrink) _(stack) _(std_mean) _(tensor) _(tensordot) _(threshold) _(trapezoid) \
  _(trapz) _(triplet_margin_loss) _(unflatten_dense_tensors) _(unique_consecutive) _(unique_dim) \
  _(unique_dim_consecutive) _(upsample_bicubic2d) _(upsample_bilinear2d) _(upsample_linear1d) \
  _(upsample_nearest1d) _(upsample_nearest2d) _(upsample_nearest3d) _(upsample_trilinear3d) \
  _(vander) _(var_mean) _(view_as_complex) _(view_as_real) _(vstack) _(zero)

/// Methods only.
#define TENSORLIFT_FORALL_MISSING_METHODS(_) \
  _(as_strided_) _(backward) _(chalf) _(coalesce) _(dense_dim) _(detach_) _(expect_contiguous) \
  _(fill_diagonal_) _(grad) _(indices) _(is_coalesced) _(is_set_to) _(mH) _(mT) _(matrix_H) \
  _(new_empty_strided) _(numpy_T) _(qscheme) _(record_stream) _(repeat) _(squeeze_) _(sum_to_size) \
  _(t_) _(to_dense) _(to_mkldnn) _(to_padded_tensor) _(to_sparse) _(transpose_) _(unfold) \
  _(unsqueeze_) _(values)
// clang-format on
