// Seeded C++ expressions, and what comes of them. This file is built over PyTorch's own headers and
// over the stable back end, so it also covers what Python has no word for: overloads, default
// arguments, operators, subscripts and options.

#include <ATen/AccumulateType.h>
#include <ATen/CPUApplyUtils.h>
#include <ATen/CPUGeneratorImpl.h>
#include <ATen/ExpandUtils.h>
#include <ATen/MemoryOverlap.h>
#include <ATen/NumericUtils.h>
#include <ATen/Parallel.h>
#include <ATen/ScalarOps.h>
#include <ATen/TensorGeometry.h>
#include <ATen/div_rtn.h>
#include <ATen/native/CanUse32BitIndexMath.h>
#include <ATen/native/Resize.h>
#include <ATen/native/TypeProperties.h>
#include <c10/util/BFloat16-math.h>
#include <c10/util/FunctionRef.h>
#include <c10/util/MathConstants.h>
#include <c10/util/Metaprogramming.h>
#include <c10/util/ScopeExit.h>
#include <c10/util/Unroll.h>
#include <c10/util/env.h>
#include <c10/util/hash.h>
#include <c10/util/strides.h>
#include <torch/cuda.h>
#include <torch/nn/functional.h>
#include <torch/types.h>

#include <functional>
#include <map>
#include <random>
#include <set>
#include <sstream>

namespace {

using namespace torch::indexing;
using at::Scalar;
using at::Tensor;

std::ostringstream out;
std::mt19937 engine; // NOLINT(bugprone-random-generator-seed): both builds must draw the same.

template <class T>
void describe(const T &value) {
  out << value;
}

void describe(const Scalar &value) { out << value.type() << ' ' << value.toComplexDouble().real(); }

void describe(const Tensor &t) {
  if (!t.defined())
    return describe("undefined");
  out << t.scalar_type() << t.sizes() << t.strides() << '+' << t.storage_offset()
      << (t.requires_grad() ? " grad" : "");
  const bool isInteger = at::isIntegralType(t.scalar_type(), true);
  const Tensor wide =
      t.detach().to(isInteger ? at::kLong : at::kComplexDouble).resolve_conj().contiguous();
  for (int64_t i = 0; i < wide.numel() * (isInteger ? 1 : 2); ++i) {
    if (isInteger)
      out << ' ' << wide.const_data_ptr<int64_t>()[i];
    else
      out << ' ' << static_cast<const double *>(wide.const_data_ptr())[i];
  }
}

void describe(const std::tuple<Tensor, Tensor> &pair) {
  describe(std::get<0>(pair));
  describe(std::get<1>(pair));
}

template <class Body>
void record(const char *text, Body body) {
  out << text << " = ";
  try {
    describe(body());
  } catch (const c10::IndexError &) {
    out << "IndexError";
  } catch (const c10::ValueError &) {
    out << "ValueError";
  } catch (const c10::TypeError &) {
    out << "TypeError";
  } catch (const c10::NotImplementedError &) {
    out << "NotImplementedError";
  } catch (const std::exception &) {
    out << "RuntimeError";
  }
  out << '\n';
}

#define OBSERVE(...) record(#__VA_ARGS__, [&] { return __VA_ARGS__; })

int64_t below(int64_t limit) { return static_cast<int64_t>(engine() % limit); }

Tensor draw(at::IntArrayRef sizes, at::ScalarType type) {
  const Tensor t = at::empty(sizes, at::kDouble);
  for (int64_t i = 0; i < t.numel(); ++i)
    t.data_ptr<double>()[i] = static_cast<double>(below(24) + 4) / 4;
  return t.to(type);
}

void withScalar(const Tensor &x, const Scalar &s) {
  OBSERVE(x + s);
  OBSERVE(s + x);
  OBSERVE(x - s);
  OBSERVE(s - x);
  OBSERVE(x * s);
  OBSERVE(x / s);
  OBSERVE(s / x);
  OBSERVE(x % s);
  OBSERVE(s & x);
  OBSERVE(s < x);
  OBSERVE(x == s);
  OBSERVE(x.clone() += s);
  OBSERVE(x.clone() /= s);
  OBSERVE(x.add(x, s));
  OBSERVE(x.pow(s));
  OBSERVE(x.clamp(s));
  OBSERVE(x.addcmul(x, x, s));
  OBSERVE(x.masked_fill(x == x, s));
  OBSERVE(at::where(x != x, x, s));
  OBSERVE(at::result_type(x, s));
  OBSERVE(x.clone().fill_(s));
  OBSERVE(at::full({2}, s));
  OBSERVE(at::full({2}, s, x.options()));
  OBSERVE(x.new_full({1}, s).item());
  OBSERVE(x.clone().index_put_({"..."}, s));
}

void withTensor(const Tensor &x, const Tensor &y) {
  OBSERVE(x + y);
  OBSERVE(x - y);
  OBSERVE(x * y);
  OBSERVE(x / y);
  OBSERVE(x ^ y);
  OBSERVE(x >= y);
  OBSERVE(x.clone() -= y);
  OBSERVE(x.clone() *= y);
  OBSERVE(x.to(y));
  OBSERVE(x.to(y.options()));
  OBSERVE(x.to(y.dtype()));
}

void arithmetic() {
  const Scalar scalars[] = {true,
                            0,
                            3,
                            -1,
                            300,
                            70000,
                            (int64_t{1} << 53) + 1,
                            0.5,
                            0.1,
                            -2.5,
                            1e39,
                            INFINITY,
                            c10::complex<double>(1, 2)};
  std::vector<Tensor> tensors;
  for (const at::ScalarType type : {at::kBool, at::kByte, at::kChar, at::kInt, at::kLong, at::kHalf,
                                    at::kBFloat16, at::kFloat, at::kDouble, at::kComplexFloat})
    tensors.insert(tensors.end(), {draw({}, type), draw({2, 2}, type).t()});
  for (const Tensor &x : tensors) {
    OBSERVE(-x);
    OBSERVE(~x);
    OBSERVE(x.item());
    OBSERVE(x.flatten()[0].item<float>());
    // That pair gives a dtype for which the shim has no code.
    for (const Scalar &s : scalars)
      if (!s.isComplex() || x.scalar_type() != at::kBFloat16)
        withScalar(x, s);
    for (const Tensor &y : tensors)
      withTensor(x, y);
  }
}

TensorIndex drawIndex() {
  const auto bound = [] { return below(3) ? std::optional<c10::SymInt>(below(9) - 4) : None; };
  switch (below(11)) {
  case 0:
    return None;
  case 1:
    return Ellipsis;
  case 2:
    return below(2) == 0;
  case 3:
    return static_cast<int>(below(7) - 3);
  case 4:
    return at::tensor({below(3), below(3)});
  case 5:
    return torch::tensor(below(3));
  case 6:
    return draw({3}, at::kFloat) > 3;
  case 7:
    return draw(std::vector<int64_t>(below(2) * 2, 3), at::kFloat) > 3;
  default:
    return Slice{bound(), bound(), below(2) + 1};
  }
}

void subscripts() {
  for (int i = 0; i < 600; ++i) {
    const Tensor x = draw(std::vector<int64_t>(below(4) + 1, 3), at::kFloat);
    std::vector<TensorIndex> indices;
    for (int64_t count = below(3) + 1; count > 0; --count)
      if (TensorIndex index = drawIndex(); !index.is_ellipsis() || indices.empty() || count == 1)
        indices.push_back(std::move(index));
    OBSERVE(x.index(indices));
    OBSERVE(x.clone().index_put_(indices, 9));
    OBSERVE(x.clone().index_put_(indices, draw({1, 1, 1}, at::kFloat)));
    OBSERVE(x.clone().index_put_(indices, x.index(indices) * 0));
  }
  const Tensor x = draw({3, 2}, at::kLong);
  OBSERVE(x[-1][torch::tensor(1)]);
  OBSERVE(x.index({1, Slice(None, None, 2)}));
  OBSERVE(x.sort(0, true));
  OBSERVE(x.clone().index_put_({false}, at::ones({7})));
  OBSERVE(x[3]);
  OBSERVE(x[Scalar(0.5)]);
  OBSERVE(x.index({0, 0, 0}));
  OBSERVE(x.index({Slice(0, 1, 0)}));
  OBSERVE(x.size(2));
  OBSERVE(x.sum(5));
  OBSERVE(x.data_ptr<float>());
}

void gradients() {
  const std::function<Tensor(const Tensor &)> functions[] = {
      [](const Tensor &x) { return 2 - x / 3 + x * x; },
      [](const Tensor &x) { return 1 / x; },
      [](const Tensor &x) { return at::addmm(x, x, x.t(), 0.5, 2); },
      [](const Tensor &x) { return (x * x).fill_(2) + x; },
      [](const Tensor &x) { return x.clone().index_put_({0}, 1) * x.index({None, 1}); },
      [](const Tensor &x) { return torch::elu(x - 3).contiguous(); },
      [](const Tensor &x) { return std::get<0>(x.max(1)) * x.std(0); },
  };
  for (const auto &function : functions) {
    const Tensor x = draw({2, 2}, at::kDouble).set_requires_grad(true);
    OBSERVE(function(x));
    function(x).sum().backward();
    auto &gradient = x.grad();
    OBSERVE(gradient);
    OBSERVE(x.fill_(1));
    const torch::NoGradGuard guard;
    OBSERVE(function(x));
    OBSERVE(x.fill_(1)._version());
  }
  const c10::InferenceMode guard;
  OBSERVE(at::empty({1}, at::kFloat).is_inference());
}

void factories() {
  const auto learned = torch::dtype(torch::kFloat64).requires_grad(true);
  float memory[] = {1, 2, 3, 4};
  OBSERVE(torch::ones({2}, learned));
  OBSERVE(torch::zeros_like(torch::ones({2}), learned));
  OBSERVE(torch::arange(1, 4, torch::kInt32));
  OBSERVE(torch::ones({2}, torch::dtype(torch::kLong).requires_grad(true)));
  OBSERVE(at::ones({2}, learned));
  OBSERVE(at::empty({0}, learned));
  OBSERVE(at::empty({2, 0, 3}, at::kInt));
  OBSERVE(at::empty({-1}, at::kInt));
  OBSERVE(at::empty({1, 2, 3, 4}, at::kInt, at::MemoryFormat::ChannelsLast).strides().vec()[3]);
  OBSERVE(at::empty_strided({2, 2}, {1, 3}, at::kChar).zero_());
  OBSERVE(at::empty_symint(at::ones({0, 2}).sym_sizes(), at::kInt));
  OBSERVE(at::empty({2}, at::kMeta).device());
  OBSERVE(at::eye(2).to_sparse().options().layout());
  OBSERVE(torch::from_blob(memory, {2, 2}));
  OBSERVE(torch::from_blob(memory, {2}, {2}, torch::requires_grad()));
  OBSERVE(at::from_blob(memory, {2}, at::requires_grad()));
  OBSERVE(at::from_blob(memory, {1, 2, 1, 2},
                        at::TensorOptions().memory_format(at::MemoryFormat::ChannelsLast)));
  OBSERVE(at::eye(1).to_sparse().is_non_overlapping_and_dense());
  OBSERVE(at::scalar_to_tensor(-Scalar(0.1)));
  // A view that negates its elements when they are read.
  const Tensor negating = at::imag(draw({2}, at::kComplexFloat).conj());
  OBSERVE(negating.fill_(2).new_zeros({1}));
  OBSERVE(negating[1].item());
  OBSERVE(torch::tensor(3));
  OBSERVE(torch::tensor({{1.5, 2.0}, {3.0, 0.1}}));
  OBSERVE(torch::tensor({0.1, 2.0}, learned));
  OBSERVE(torch::tensor({true, false}));
  OBSERVE(torch::tensor(std::vector<uint8_t>{1, 2}));
  OBSERVE(torch::tensor(std::vector<int>{1, 2}, torch::kHalf));
  OBSERVE(torch::tensor({{1, 2}, {3}}));
  OBSERVE(torch::sparse_coo_tensor(at::zeros({1, 1}, at::kLong), torch::ones({1}, learned), {2})
              .requires_grad());
  OBSERVE(torch::autograd::make_variable(torch::ones({1}, learned) * 2, true).is_leaf());
  OBSERVE(torch::ones({1}, learned).tensor_data());
  OBSERVE(at::cat(c10::List<Tensor>({at::ones({1}), at::zeros({2})})));
  OBSERVE(at::tensor({1, 2}));
  OBSERVE(at::tensor(0.1));
  OBSERVE(at::ones({2, 1}).expand(at::infer_size({3, 1, 4}, {2, 1})).sum({0, 2}, true));
}

void properties() {
  for (int i = 0; i < 200; ++i) {
    std::vector<int64_t> sizes(below(3) + 3), order;
    for (int64_t &size : sizes) {
      size = below(3) + 1;
      order.insert(order.begin() + below(static_cast<int64_t>(order.size()) + 1),
                   static_cast<int64_t>(order.size()));
    }
    const Tensor x = at::zeros(sizes).permute(order).slice(-1, 0, 3, below(2) + 1);
    OBSERVE(c10::str(x.is_contiguous(), x.is_contiguous(at::MemoryFormat::ChannelsLast),
                     x.is_contiguous(at::MemoryFormat::ChannelsLast3d),
                     x.is_non_overlapping_and_dense(), x.suggest_memory_format(),
                     x.suggest_memory_format(true), x.nbytes(), x.storage().nbytes(),
                     x.toString()));
  }
  const Tensor none, x = at::ones({2});
  OBSERVE(c10::str(none.numel(), none.dim(), none.is_cuda(), none.requires_grad(),
                   none.scalar_type() == at::ScalarType::Undefined));
  OBSERVE(c10::str(x.is_view(), x[0].is_view(), x.is_privateuseone(), c10::maybe_wrap_dim(-1, 2),
                   x[1].storage().data_ptr().get() == x.data_ptr(),
                   c10::Join("x", x.view({1, 2}).sizes())));
  OBSERVE(none.device());
  OBSERVE(at::toAccumulateType(at::kHalf, true));
  OBSERVE(none + x);
  OBSERVE(c10::str(x.is_same(x.contiguous()), x.is_same(x.alias()), x.is_alias_of(x[0]),
                   int{x.get_device()}));
  OBSERVE(at::checkAllSameType("f", {{x, "x", 1}, {none, "none", 2}}), 0);
  OBSERVE(at::checkAllSameGPU("f", {{x, "x", 1}, {x, "y", 2}}), 0);
  OBSERVE(at::checkSize("f", at::TensorArg(x, "x", 1), {3}), 0);
}

/// Calls that write, and fail.
void refusals() {
  const Tensor leaf = torch::ones({2}, torch::requires_grad());
  Tensor x = at::zeros({2});
  OBSERVE(x.squeeze_(3));
  OBSERVE(x.index_put_({at::tensor({5L})}, 1));
  OBSERVE(at::sum_out(x, leaf.detach(), {4}));
  OBSERVE(at::multinomial(x.view({1, 1, 2}), 1));
  OBSERVE(at::ones({2}, at::kInt).normal_());
  OBSERVE(at::_foreach_ceil_({x, at::ones({1}, at::kBool)}), x);
  OBSERVE(leaf.transpose_(0, 4));
  OBSERVE(leaf.zero_());
  OBSERVE(x.expand({int64_t{1} << 40, 2}).neg_(), 0);
}

void literals() {
  for (const at::ScalarType type : {at::kByte, at::kInt, at::kBool, at::kHalf, at::kFloat}) {
    OBSERVE(torch::tensor({300}, type));
    OBSERVE(torch::tensor({{1, -1}, {2, 70000}}, type));
    OBSERVE(torch::tensor(300, type));
    OBSERVE(torch::tensor(70000, type));
    OBSERVE(torch::tensor({1e39, 0.5}, type));
    OBSERVE(torch::tensor({NAN}, type));
    OBSERVE(torch::tensor({c10::complex<float>(1, 2)}, type));
    OBSERVE(torch::tensor(std::vector<int>{300}, type));
    OBSERVE(torch::tensor(std::vector{c10::complex<float>(1, 2)}, type));
  }
  OBSERVE(at::tensor({300}, at::kByte));
  OBSERVE(at::tensor({1, 2}, at::kCPU));
  OBSERVE(at::tensor({1.0}, at::requires_grad()));
}

template <class T>
void eightBits() {
  for (int bits = 0; bits < 256; ++bits) {
    const float value = T(static_cast<uint8_t>(bits), T::from_bits());
    if (std::isnan(value))
      continue;
    out << value;
    // With these factors come ties, and numbers beyond both ends of the range.
    for (const float factor : {1.0F, 1.0625F, 1.125F, 1.1F, 0.5F, 1.5F})
      out << ' ' << int{T(value * factor).x};
    out << '\n';
  }
  OBSERVE(c10::str(float{std::numeric_limits<T>::max()}, ' ', float{std::numeric_limits<T>::min()},
                   ' ', std::isnan(float{T(NAN)})));
  OBSERVE(float{*at::ones({1}, at::dtype<T>()).template data_ptr<T>()});
}

void functional() {
  namespace F = torch::nn::functional;
  const Tensor x = draw({1, 2, 5, 4}, at::kFloat) - 3, y = draw(x.sizes(), at::kFloat);
  for (const Tensor &t : {x[0], x, x.unsqueeze(0)}) {
    const std::vector<double> scales(t.dim() - 2, 1.7);
    const auto by = F::InterpolateFuncOptions().scale_factor(scales);
    const auto to = F::InterpolateFuncOptions().size(std::vector<int64_t>(t.dim() - 2, 3));
    for (auto options : {by, to, F::InterpolateFuncOptions(by).recompute_scale_factor(true),
                         F::InterpolateFuncOptions(by).align_corners(true),
                         F::InterpolateFuncOptions(to).scale_factor(scales)}) {
      OBSERVE(F::interpolate(t, options));
      OBSERVE(F::interpolate(t, options.mode(torch::kNearestExact)));
      OBSERVE(F::interpolate(t, options.mode(torch::kArea)));
      OBSERVE(F::interpolate(t, options.mode(torch::kLinear)));
      OBSERVE(F::interpolate(t, options.mode(torch::kTrilinear)));
      OBSERVE(F::interpolate(t, options.mode(torch::kBicubic)));
      OBSERVE(F::interpolate(t, options.mode(torch::kBilinear)));
      OBSERVE(F::interpolate(t, options.antialias(true)));
    }
  }
  const Tensor grid = draw({1, 2, 3, 2}, at::kFloat) / 2 - 2, w = draw({4, 2, 2, 2}, at::kFloat);
  auto sampling = F::GridSampleFuncOptions().align_corners(false);
  OBSERVE(F::grid_sample(x, grid, sampling));
  OBSERVE(F::grid_sample(x, grid, sampling.padding_mode(torch::kBorder).align_corners(true)));
  OBSERVE(F::grid_sample(x, grid, sampling.mode(torch::kNearest).padding_mode(torch::kReflection)));
  OBSERVE(F::conv2d(x, w));
  OBSERVE(F::conv2d(x, w, F::Conv2dFuncOptions().stride({2, 1}).padding(1).bias(y[0][0][0])));
  OBSERVE(F::conv2d(x, w, F::Conv2dFuncOptions().stride({1, 2, 3})));
  OBSERVE(F::conv1d(x[0], y.view({4, 5, 2}), F::Conv1dFuncOptions().dilation(2)));
  OBSERVE(F::max_pool2d(x, F::MaxPool2dFuncOptions(2).ceil_mode(true)));
  OBSERVE(F::max_pool1d(x[0], F::MaxPool1dFuncOptions(3).stride(1).padding(1)));
  OBSERVE(F::avg_pool2d(x, F::AvgPool2dFuncOptions({3, 2}).padding(1).count_include_pad(false)));
  OBSERVE(F::avg_pool3d(x, F::AvgPool3dFuncOptions(2).divisor_override(3)));
  OBSERVE(F::unfold(x, F::UnfoldFuncOptions({2, 3}).padding(1).stride(2)));
  OBSERVE(F::fold(x.view({1, 4, 10}), F::FoldFuncOptions({3, 6}, 2)));
  OBSERVE(F::layer_norm(x, F::LayerNormFuncOptions({4}).weight(y[0][0][0]).eps(0.5)));
  OBSERVE(F::cosine_similarity(x, y));
  OBSERVE(F::mse_loss(x, y));
  OBSERVE(F::l1_loss(x, y, F::L1LossFuncOptions().reduction(torch::kNone)));
  OBSERVE(F::l1_loss(x, y, F::L1LossFuncOptions(torch::kSum)));
  OBSERVE(F::dropout(x, F::DropoutFuncOptions().training(false)));
  OBSERVE(F::leaky_relu(x, F::LeakyReLUFuncOptions().negative_slope(0.25)));
  OBSERVE(F::relu(x, F::ReLUFuncOptions().inplace(true)));
  OBSERVE(x.clone());
}

void generators() {
  at::Generator first = at::make_generator<at::CPUGeneratorImpl>(7);
  const Tensor state = first.get_state();
  const at::Generator copy = first.clone();
  OBSERVE(at::rand({3}, first));
  OBSERVE(at::rand({2}, copy));
  first.set_state(state);
  OBSERVE(at::randint(100, {3}, first));
  OBSERVE(c10::str(first == copy, first == at::Generator(first)));
  const uint64_t seed = first.seed();
  OBSERVE(seed == first.current_seed());
  OBSERVE(at::detail::createCPUGenerator().current_seed());
  at::manual_seed(5);
  OBSERVE(at::detail::getDefaultCPUGenerator().current_seed());
}

void blobs() {
  int data[] = {1, 2, 3, 4, 5, 6, 7};
  OBSERVE(at::for_blob(data, {2, 3}).options(at::kInt).make_tensor());
  OBSERVE(
      at::for_blob(data, {2, 3}).strides({1, 2}).storage_offset(1).options(at::kInt).make_tensor());
  const auto increment = [](void *counter) { ++*static_cast<int *>(counter); };
  OBSERVE(at::for_blob(data, {2}).context(data + 1, increment).options(at::kInt).make_tensor());
  OBSERVE(at::for_blob(data, {2}).deleter(increment).options(at::kInt).make_tensor());
  OBSERVE(c10::str(data[0], data[1]));
}

/// A view of up to four dimensions with any strides, which may overlap.
Tensor drawView(const Tensor &memory) {
  std::vector<int64_t> sizes(below(5)), strides;
  for (int64_t &size : sizes) {
    size = below(7) == 0 ? 0 : below(3) + 1;
    strides.push_back(below(5));
  }
  if (below(2))
    strides = at::IntArrayRef(c10::contiguous_strides(sizes)).vec();
  return memory.as_strided(sizes, strides, below(3));
}

/// The helpers that PyTorch has for its own kernels.
void geometry() {
  const Tensor memory = at::zeros({100});
  for (int i = 0; i < 200; ++i) {
    const Tensor a = drawView(memory), b = below(8) ? drawView(memory) : a.alias();
    const at::TensorGeometry shape(a);
    OBSERVE(c10::str(shape.sizes(), shape.strides(), shape.numel(), shape.is_contiguous(),
                     at::native::canUse32BitIndexMath(a, 9)));
    OBSERVE(c10::str(int(at::has_internal_overlap(a)), int(at::get_overlap_status(a, b))));
    OBSERVE(at::assert_no_internal_overlap(a), at::assert_no_partial_overlap(a, b), 0);
    OBSERVE(at::assert_no_overlap(a, b), 0);
    if (a.dim() == 0)
      continue;
    std::vector<int64_t> sizes = a.sizes().vec(), strides = a.strides().vec();
    const auto collapsed = at::collapse_dims(sizes.data(), strides.data(), a.dim(),
                                             static_cast<int>(below(a.dim() + 1) - 1));
    sizes.resize(collapsed.second);
    strides.resize(collapsed.second);
    OBSERVE(c10::str(collapsed, sizes, ' ', strides));
  }
  constexpr at::ScalarType kTypes[] = {at::kBool, at::kByte,   at::kInt,
                                       at::kHalf, at::kDouble, at::kComplexFloat};
  for (int i = 0; i < 100; ++i) {
    std::vector<Tensor> tensors(below(4) + 1);
    for (Tensor &tensor : tensors)
      tensor = at::ones(std::vector<int64_t>(below(2), 1), kTypes[below(6)]);
    OBSERVE(at::native::result_type(tensors));
  }
  for (const at::ScalarType type : kTypes)
    OBSERVE(c10::toComplexType(type));
  const Tensor source = draw({2, 3, 4}, at::kDouble).permute({2, 0, 1});
  const auto subtract = [](float &result, double a, int b) { result = static_cast<float>(a - b); };
  for (const Tensor &result : {at::zeros({4, 6}).t(), at::zeros({25})})
    OBSERVE(at::CPU_tensor_apply3<float, double, int>(result, source, at::arange(24, at::kInt),
                                                      subtract),
            result);
  const Tensor output = at::empty({0});
  OBSERVE(at::native::resize_output(output, {2, 3}));
  OBSERVE(at::native::resize_output(output, {2, 3}) ? at::IntArrayRef() : output.sizes());
  OBSERVE(at::sum_to(at::ones({2, 3, 4}), at::IntArrayRef{3, 1}));
  const Tensor column = at::ones({2, 1}), row = at::ones({3}), one = at::ones({});
  OBSERVE(Tensor(*std::get<2>(at::expand_outplace(column, row, one))));
}

void storages() {
  const Tensor x = at::arange(6);
  const at::Storage kept = x.clone().slice(0, 2).storage();
  OBSERVE(c10::str(kept.nbytes(), static_cast<const int64_t *>(kept.data())[5],
                   kept.data_ptr().device(), kept.is_alias_of(x.storage()),
                   x[1].storage().is_alias_of(x.storage())));
  OBSERVE(at::empty({0}, at::kLong).set_(kept, 1, {2, 2}));
  OBSERVE(at::empty({0}, at::kLong).set_(kept, 0, {2, 2}, {1, 3}));
  OBSERVE(x.to_sparse().storage().nbytes());
  OBSERVE(Tensor(x[2]._base()));
}

void numbers() {
  const Tensor x = at::arange(6).view({2, 3});
  OBSERVE((x.sum() * 100).item<uint8_t>());
  OBSERVE(at::full({}, 1e300, at::kDouble).item<float>());
  OBSERVE(c10::checked_convert<int8_t>(300, "int8_t"));
  c10::SymInt size = x.sym_size(1);
  size *= x.sym_size(0).max(1);
  OBSERVE(x * size + x[x.sym_size(0).min(1)]);
  OBSERVE(c10::str(div_rtn(7, 2), div_rtn(-7, 2), div_rtn(7, -2), div_rtn(-8, 2), div_rtn(-7, -2)));
  OBSERVE(c10::str(c10::pi<double>, c10::e<double>, c10::euler<double>, c10::frac_1_pi<double>,
                   c10::frac_1_sqrt_pi<double>, c10::frac_sqrt_2<double>, c10::frac_sqrt_3<double>,
                   c10::golden_ratio<double>, c10::ln_10<double>, c10::ln_2<double>,
                   c10::log_10_e<double>, c10::log_2_e<double>, c10::sqrt_2<float>,
                   c10::sqrt_3<float>));
  const at::BFloat16 small = 1.3F;
  OBSERVE(c10::str(std::exp(small), std::rsqrt(small), std::pow(small, 2.5), at::log1p(0.5F),
                   at::_isnan(at::Half(NAN)), at::_isinf(small), at::_isnan(1)));
  const c10::complex<double> wide = c10::polar(2.F, 1.F);
  OBSERVE(c10::str(std::abs(+wide), bool(wide), alignof(c10::complex<float>)));
  for (const float value : {0.F, 0x1p-127F, 0x1.8p-127F, 1.4F, 1.5F, -3.F, 0x1.8p127F, INFINITY})
    OBSERVE(c10::str(int{at::Float8_e8m0fnu(value).x}, ' ', float(at::Float8_e8m0fnu(value))));
  at::Float8_e5m2 tiny = 3.F;
  OBSERVE(c10::str(float(tiny * tiny), ' ', float(tiny /= 7.F)));
#ifdef TENSORLIFT_STABLE_ABI
  // With PyTorch's headers this depends on the compiler. It holds with GCC.
  static_assert(std::is_same_v<decltype(abs(-1.5)), double>);
#endif
  for (const int type : {0, 1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 15, 23, 24, 27, 28, 29})
    OBSERVE(c10::scalarTypeToTypeMeta(static_cast<at::ScalarType>(type)));
  OBSERVE(x.to(at::kMeta).data_ptr<int64_t>() == nullptr);
  OBSERVE(x.to(at::kMeta).data_ptr() == nullptr);
  OBSERVE(x.to(at::kMeta).const_data_ptr<int64_t>() == nullptr);
  OBSERVE(at::empty({0}).data_ptr<float>() == nullptr);
  auto dtype = x.dtype();
  dtype = at::kHalf;
  OBSERVE(at::ones({1}, x.options().dtype(std::optional(dtype))));
  OBSERVE(sizeof(at::acc_type_device<at::Float8_e5m2, at::kCPU>));
  for (const at::ScalarType type : {at::kComplexHalf, at::kBool, at::kUInt16, at::kUInt32})
    OBSERVE(AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND5(at::kComplexHalf, at::kHalf, at::kBFloat16,
                                                   at::kBool, at::kUInt16, type, "size",
                                                   [] { return sizeof(scalar_t); }));
}

void utilities() {
  OBSERVE(c10::get_hash(1, std::vector<int>{2, 3}, std::pair(4, std::string("five")), at::kHalf));
  int count = 0;
  const auto digit = [&count](int value) { count = count * 10 + value + 1; };
  {
    auto first = c10::make_scope_exit([&] { c10::ForcedUnroll<3>()(digit); });
    const auto moved = std::move(first);
    const c10::function_ref<void(int)> borrowed = digit;
    borrowed(6);
  }
  OBSERVE(count);
  OBSERVE(size_t{c10::guts::infer_function_traits_t<decltype(digit)>::number_of_parameters});
  OBSERVE(c10::utils::has_env("PATH") && !c10::utils::check_env("LIBRARIES_NOT_SET"));
  OBSERVE(*TORCH_CHECK_NOTNULL(&count));
  const c10::List<int64_t> list({1, 2, 3});
  list.append(list.copy());
  list.insert(list.erase(list.begin() + 1), 9);
  OBSERVE(c10::str(list.vec(), std::set<int>{2, 1}, std::map<int, char>{{1, 'a'}}));
  const auto rethrow = [] {
    try {
      TORCH_CHECK_INDEX(false, "inner");
    } catch (c10::Error &error) {
      TORCH_RETHROW(error, "while ", 1);
    }
    return 0;
  };
  OBSERVE(rethrow());
}

void settings() {
  torch::set_default_dtype(caffe2::TypeMeta::Make<double>());
  OBSERVE(at::ones({1}));
  torch::set_default_dtype(caffe2::TypeMeta::Make<float>());
  at::Context &context = at::globalContext();
  for (const bool enabled : {true, false}) {
    context.setBenchmarkCuDNN(enabled);
    context.setDeterministicCuDNN(enabled);
    context.setAllowTF32CuBLAS(enabled);
    context.setAllowTF32CuDNN(enabled);
    OBSERVE(c10::str(context.benchmarkCuDNN(), context.deterministicCuDNN(),
                     context.allowTF32CuBLAS(), context.allowTF32CuDNN(),
                     int(context.float32MatmulPrecision())));
  }
  OBSERVE(torch::cuda::manual_seed(1), torch::cuda::manual_seed_all(2), 0);
  OBSERVE(c10::str(at::hasMKL(), at::hasOpenMP(), context.allowFP16AccumulationCuBLAS(),
                   at::get_num_interop_threads(), torch::cuda::cudnn_is_available(),
                   context.hasCuDNN()));
}

} // namespace

extern "C" const char *observe() {
  out.precision(17);
  arithmetic();
  subscripts();
  gradients();
  factories();
  properties();
  refusals();
  literals();
  functional();
  generators();
  blobs();
  geometry();
  storages();
  numbers();
  utilities();
  settings();
  eightBits<at::Float8_e5m2>();
  eightBits<at::Float8_e4m3fn>();
  eightBits<at::Float8_e5m2fnuz>();
  eightBits<at::Float8_e4m3fnuz>();
  static const std::string text = out.str();
  return text.c_str();
}
