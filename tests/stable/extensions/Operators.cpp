// Operators in PyTorch's own spelling, for test_operators.py. It does not use Python.
#include <ATen/core/dispatch/Dispatcher.h>
#include <torch/script.h>

// How each kind of parameter is passed is what is tested.
// NOLINTBEGIN(performance-unnecessary-value-param, bugprone-return-const-ref-from-parameter)
namespace {

template <class T>
T same(T value) {
  return value;
}

std::tuple<double, int64_t, bool> narrow(float real, int integer, uint8_t byte) {
  return {real, integer, byte != 0};
}

std::string describe(at::IntArrayRef sizes, at::OptionalIntArrayRef strides,
                     std::optional<std::string_view> name, std::optional<at::TensorList> tensors,
                     const std::optional<at::ArrayRef<double>> &scales, c10::SymInt count) {
  return c10::str(sizes, ' ', strides ? c10::str(*strides) : "-", ' ', name.value_or("-"), ' ',
                  tensors ? tensors->size() : 0, ' ', scales ? scales->back() : 0, ' ', count);
}

at::Tensor &doubleInto(const at::Tensor &input, at::Tensor &out) {
  return out.resize_(input.sizes()).copy_(input + input);
}

void clear(std::optional<at::Tensor> &tensor) noexcept {
  if (tensor)
    tensor->zero_();
}

std::tuple<at::Tensor, at::Scalar, std::vector<std::string>>
scale(const at::Tensor &x, const at::Scalar &by, at::ScalarType type, at::OptionalIntArrayRef dims,
      const std::optional<at::Generator> &random) {
  TORCH_CHECK_TYPE(!by.isBoolean(), "not a number");
  return {x * by,
          by,
          {c10::str(type), dims ? c10::str(*dims) : "",
           random ? c10::str(random->current_seed()) : ""}};
}

template <bool kIsMeta, class>
std::string where(const at::Tensor &) {
  return kIsMeta ? "meta" : "cpu";
}

void fail(const at::Tensor &, std::string_view kind) {
  TORCH_CHECK_INDEX(kind != "index", "bad ", kind);
  TORCH_CHECK_VALUE(kind != "value", "bad ", kind);
  TORCH_CHECK_TYPE(kind != "type", "bad ", kind);
  TORCH_CHECK_NOT_IMPLEMENTED(kind != "kernel", "bad ", kind);
  TORCH_CHECK(false, "bad ", kind);
}

template <class Function, class... Arguments>
auto callByName(const char *name, const Arguments &...arguments) {
  return c10::Dispatcher::singleton().findSchemaOrThrow(name, "").typed<Function>().call(
      arguments...);
}

const auto oldStyle =
    torch::RegisterOperators("stable_old::negate", [](const at::Tensor &x) {
      return -x;
    }).op("stable_old::count(int[] sizes) -> int", [](std::vector<int64_t> sizes) {
      return sizes.size();
    });

} // namespace

// Before its schema, as it may be when the two are in different files.
TORCH_LIBRARY_IMPL(stable_test, CPU, m) {
  m.impl(TORCH_SELECTIVE_NAME("stable_test::where"), TORCH_FN(where<false, void>));
  m.impl("double.out", &doubleInto);
  m.impl("defined_in_python", [](const at::Tensor &x, double scale) { return x * scale; });
  m.impl("wrong_in_python", [](const at::Tensor &x, const at::Tensor &) { return x; });
}

TORCH_LIBRARY(stable_test, m) {
  m.set_python_module("stable_test");
  m.def(TORCH_SELECTIVE_SCHEMA("stable_test::where(Tensor x) -> str"),
        {at::Tag::pt2_compliant_tag});
  m.impl("where", torch::kMeta, where<true, void>);
  m.def("double.out(Tensor input, *, Tensor(a!) out) -> Tensor(a!)");
  m.def("clear(Tensor !? tensor) -> ()", clear);
  m.def("describe(int[2] sizes, int[]? strides=None, str? name=\"a, (b\", Tensor[]? tensors=None, "
        "float[]? scales=None, SymInt count=-3) -> str",
        describe);
  m.def("scale(Tensor x, Scalar by=2, *, ScalarType type=long, int[]? dims=None, Generator? "
        "random=None) -> (Tensor, Scalar, str[])");
  m.impl("scale", c10::DispatchKey::CompositeImplicitAutograd, scale);
  m.def("pairs((Tensor, int)? first, (str, float)[] rest) -> (int, (str, float)[])",
        [](const std::optional<std::tuple<at::Tensor, int64_t>> &first,
           std::vector<std::tuple<std::string, double>> rest) {
          return std::make_tuple(first ? std::get<0>(*first).numel() + std::get<1>(*first) : 0,
                                 rest);
        });
  m.def("copy", [](const at::Tensor &x) { return at::empty(x.sizes(), x.options()).copy_(x); });
  m.def("narrow", narrow);
  m.def("fail", fail);
}

TORCH_LIBRARY_FRAGMENT(stable_test, m) {
  m.def("tensor", same<at::Tensor>);
  m.def("integer", same<int>);
  m.def("real", same<float>);
  m.def("strings", same<std::vector<std::string>>);
  m.def("flags", same<std::array<bool, 3>>);
  m.def("optionals", same<c10::List<std::optional<at::Tensor>>>);
  m.def("optional", same<const std::optional<double> &>);
  m.def("device", same<at::Device>);
  m.def("bools", same<std::vector<bool>>);
  m.def("integers", same<c10::List<int64_t>>);
  m.def("reals", same<std::vector<double>>);
  m.def("matrix", same<std::vector<std::vector<int64_t>>>);
  m.def("gaps", same<std::vector<std::optional<int64_t>>>);
  m.def("optional_flag", same<std::optional<bool>>);
  m.def("optional_string", same<std::optional<std::string>>);
  m.def("optional_device", same<std::optional<at::Device>>);
  m.def("optional_scalar", same<std::optional<at::Scalar>>);
  m.def("scalars", same<std::vector<at::Scalar>>);
  m.def("symbolic", [](c10::SymIntArrayRef sizes, std::optional<c10::SymInt> last) {
    return last.value_or(sizes.back());
  });
  m.def("element_sizes(ScalarType[] types, ScalarType? other=None) -> int",
        [](const std::vector<at::ScalarType> &types, std::optional<at::ScalarType> other) {
          return at::elementSize(types.back()) + (other ? at::elementSize(*other) : 0);
        });
  m.def("make", [](at::ScalarType type, at::Layout layout, at::MemoryFormat format) {
    return at::empty({1, 2, 3, 4}, at::dtype(type).layout(layout), format);
  });
  m.def("undefined", [] { return at::Tensor(); });
  m.def("zero", [](const at::Tensor &x) { x.zero_(); });
  m.def("next", [count = int64_t{0}]() mutable { return ++count; });

  m.def("wrong_parameter(int x) -> Tensor", same<at::Tensor>);
  m.def("wrong_result(int x) -> float", same<int64_t>);
  m.def("call_by_name", [](const at::Tensor &x) {
    return callByName<at::Tensor(const at::Tensor &, double)>("stable_test::defined_in_python", x,
                                                              3.0);
  });
  m.def("call_for_mixed_results",
        [] { return callByName<decltype(narrow)>("stable_test::narrow", 1.0F, 2, uint8_t{3}); });
  m.def("call_wrongly", [] { return callByName<at::Tensor(int64_t)>("stable_test::tensor", 1); });
}
// NOLINTEND(performance-unnecessary-value-param, bugprone-return-const-ref-from-parameter)
