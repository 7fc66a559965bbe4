// A pybind11 module in PyTorch's own spelling, for test_bindings.py.
#include <torch/extension.h>

#include <torch/csrc/autograd/VariableTypeUtils.h>

#include <mutex>
#include <set>
#include <shared_mutex>
#include <thread>

namespace F = torch::nn::functional;

namespace {

template <class T>
T same(T value) {
  return value; // NOLINT(bugprone-return-const-ref-from-parameter): Python keeps it alive.
}

void fail(const std::string &kind) {
  TORCH_CHECK_INDEX(kind != "index", "bad ", kind);
  TORCH_CHECK_VALUE(kind != "value", "bad ", kind);
  TORCH_CHECK_TYPE(kind != "type", "bad ", kind);
  TORCH_CHECK_NOT_IMPLEMENTED(kind != "kernel", "bad ", kind);
  TORCH_CHECK(false, "bad ", kind);
}

/// Adds one to each row in a parallel loop, and returns how many threads took part.
size_t incrementRows(const at::Tensor &rows) {
  std::vector<int> threads(rows.size(0), -1);
  at::parallel_for(0, rows.size(0), 1, [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) {
      TORCH_CHECK(at::in_parallel_region() == (at::get_num_threads() > 1));
      rows[row].add_(1);
      threads[row] = at::get_thread_num();
    }
  });
  return std::set<int>(threads.begin(), threads.end()).size();
}

int64_t sumBelow(int64_t count) {
  const auto part = [](int64_t begin, int64_t end, int64_t sum) {
    for (; begin < end; ++begin)
      sum += begin;
    return sum;
  };
  return at::parallel_reduce(0, count, 2, int64_t{0}, part, std::plus<>());
}

/// Doubles the rows of a matrix that has six. Bounds that are constant take another way into
/// OpenMP.
void doubleRows(const at::Tensor &rows) {
  const int64_t half = rows.size(0) / 2;
#pragma omp parallel for num_threads(2)
  for (int64_t row = 0; row < half; ++row)
    rows[row] = rows[row] * 2;
#pragma omp parallel for num_threads(2) schedule(dynamic)
  for (int64_t row = 3; row < 6; ++row)
    rows[row] = rows[row] + rows[row];
}

/// Lets other threads of Python run, as any call through Python does, but for longer.
at::Tensor slowly(const at::Tensor &x) {
  py::module_::import("time").attr("sleep")(0.05);
  return x + 1;
}

/// Is joined while the loader holds its lock, and is the first to use `call_once`.
const bool kHasRunWhileLoading = [] {
  std::once_flag flag;
  bool hasRun = false;
  std::thread([&] { std::call_once(flag, [&] { hasRun = true; }); }).join();
  return hasRun;
}();

struct Holder {
  at::Tensor tensor;
};

} // namespace

PYBIND11_MODULE(stable_bindings, m) {
  m.def("tensor", &same<const at::Tensor &>);
  m.def("optional", &same<std::optional<at::Tensor>>, py::arg("tensor") = py::none());
  m.def("tensors", &same<std::vector<std::optional<at::Tensor>>>);
  m.def("sizes", &same<at::IntArrayRef>);
  m.def("optional_sizes", &same<std::optional<at::IntArrayRef>>);
  m.def("scalar", &same<at::Scalar>);
  m.def("dtype", &same<at::ScalarType>);
  m.def("device", &same<at::Device>);
  m.def("layout", &same<at::Layout>);
  m.def("memory_format", &same<at::MemoryFormat>);
  m.def("complex", &same<c10::complex<double>>);
  m.def("undefined", [] { return std::make_tuple(at::Tensor(), 1); });
  m.def("overloaded", [](int) { return "int"; });
  m.def("overloaded", [](const at::Tensor &) { return "tensor"; });
  m.def(
      "affine", [](const at::Tensor &x, const at::Scalar &scale) { return x * scale + 1; },
      py::call_guard<py::gil_scoped_release>());
  m.def("resize", [](at::Tensor &x, at::IntArrayRef sizes) { x.resize_(sizes); });
  m.def("touch", [](const at::Tensor &x) { torch::autograd::increment_version(x); });
  m.def("fail", &fail);
  py::class_<Holder>(m, "Holder").def(py::init<>()).def_readwrite("tensor", &Holder::tensor);

  m.def("pad", [](const at::Tensor &x) {
    return std::make_tuple(F::pad(x, F::PadFuncOptions({1, 2}).value(7)),
                           F::pad(x, F::PadFuncOptions({1, 0}).mode(torch::kReflect)));
  });
  m.def("normalize", [](const at::Tensor &x) {
    return F::normalize(F::softmax(x, F::SoftmaxFuncOptions(0)), F::NormalizeFuncOptions().p(3));
  });
  m.def("modules", [](const at::Tensor &x) {
    C10_LOG_API_USAGE_ONCE("bindings.modules");
    RECORD_FUNCTION("modules", std::vector<c10::IValue>({x}));
    return std::make_tuple(torch::fft::rfftn(x, {}, {0}, "ortho"), torch::special::expit(x),
                           F::logsigmoid(F::gelu(F::softplus(F::leaky_relu(x)))));
  });
  m.def("invert", [](const at::Tensor &x) { return at::linalg_inv(x); });
  m.def("arange", [] { return at::arange(2) * 2 + at::ones({1}, at::kLong); });
  m.def("squeeze_in_loop", [](const at::Tensor &rows) {
    at::parallel_for(0, 2, 1, [&](int64_t row, int64_t) { rows[row].squeeze_(row * 9); });
  });
  m.def("convert", torch::wrap_pybind_function([](const py::object &x, const py::object &dtype) {
          const auto negate = [&]() -> PyObject * {
            HANDLE_TH_ERRORS
            TORCH_CHECK_VALUE(THPVariable_Check(x.ptr()), "not a tensor");
            return THPVariable_Wrap(
                -THPVariable_Unpack(x.ptr()).to(torch::python::detail::py_object_to_dtype(dtype)));
            END_HANDLE_TH_ERRORS
          };
          if (PyObject *result = negate())
            return py::reinterpret_steal<py::object>(result);
          throw py::error_already_set();
        }));
  m.def("pickle", [](const at::Tensor &x) {
    const std::vector<char> file = torch::pickle_save(x);
    return py::bytes(file.data(), file.size());
  });
  m.def("copy", [](const at::Tensor &x) {
    return at::empty(x.sizes(), x.options()).copy_(x).mul_(torch::tensor({1, 2}));
  });
  m.def("gpus", [] { return torch::cuda::device_count(); });

  m.attr("has_run_while_loading") = kHasRunWhileLoading;
  m.def("set_num_threads", [](int count) { at::set_num_threads(count); });
  m.def("increment_rows", &incrementRows);
  m.def("double_rows", &doubleRows);
  m.def("with_mutex", [](const at::Tensor &x) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    return slowly(x);
  });
  m.def("with_critical", [](const at::Tensor &x) {
    at::Tensor result;
#pragma omp critical
    result = slowly(x);
    return result;
  });
  m.def("with_static", [](const at::Tensor &x) {
    static const at::Tensor first = slowly(x);
    return first;
  });
  m.def("with_shared_mutex", [](const at::Tensor &x) {
    static std::shared_mutex mutex;
    const std::lock_guard lock(mutex);
    return slowly(x);
  });
  m.def("with_call_once", [](const at::Tensor &x) {
    static std::once_flag flag;
    static at::Tensor first;
    std::call_once(flag, [&] { first = slowly(x); });
    return first;
  });
  m.def("sum_below", &sumBelow);
  m.def("fail_in_loop", [](const std::string &kind) {
    at::parallel_for(0, 8, 1, [&](int64_t, int64_t end) {
      if (end == 8)
        fail(kind);
    });
  });
}
