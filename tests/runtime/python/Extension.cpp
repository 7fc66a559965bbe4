// The extension that `test_caster.py` and `test_autograd.py` import. It links neither PyTorch nor
// CUDA.
#include <tensorlift/python.h>

#include <pybind11/stl.h>

#include <thread>

namespace py = pybind11;
using namespace tensorlift;

namespace {

void defineWrites(py::module_ &module) {
  module.def("copy", [](const Tensor &to, const Tensor &from) { to.copy_(from); });
  module.def("assign_row", [](const Tensor &x, int64_t row, double value) { x[row] = value; });
  module.def("clear_on_a_thread", [](const Tensor &x) { std::thread([&] { x.zero_(); }).join(); });
  module.def("clear_and_fail", [](const Tensor &x) { return x.zero_()[100]; });
  module.def("clear_by_pointer_and_accessor",
             [](const Tensor &x) { x.data_ptr<float>()[0] = x.accessor<float, 1>()[1] = 0; });
  module.def("resize", [](const Tensor &x, const std::vector<int64_t> &sizes) {
    return x.contiguous().resize_(sizes);
  });
  module.def("resize_alias", [](const Tensor &x, const std::vector<int64_t> &sizes) {
    return x.alias().resize_(sizes);
  });
  module.def("make_channels_last",
             [](const Tensor &x) { x.resize_(x.sizes(), MemoryFormat::ChannelsLast); });
  module.def("set", [](const Tensor &x, const Tensor &to) { x.set_(to.storage(), 0, to.sizes()); });
}

void defineForAutograd(py::module_ &module) {
  module.def("twice", [](const Tensor &x) {
    Tensor result = empty_like(x);
    const Tensor dense = x.contiguous();
    for (int64_t i = 0; i < x.numel(); ++i)
      result.data_ptr<float>()[i] = 2 * dense.data_ptr<float>()[i];
    return result;
  });
  module.def("is_given", [](const std::optional<Tensor> &x) { return x.has_value(); });
  module.def("result_of", [](const py::function &callback) { return callback().cast<Tensor>(); });
  module.def("number_or_tensor", [](double) { return "number"; });
  module.def("number_or_tensor", [](const Tensor &) { return "tensor"; });
  module.def("requires_grad_of_self_view_detached_clone", [](const Tensor &x) {
    return std::vector<bool>{x.requires_grad(), x[0].requires_grad(), x.detach().requires_grad(),
                             x.clone().requires_grad()};
  });
  module.def("detach", [](const Tensor &x) { return x.detach(); });
  module.def("view_as_dtype_of",
             [](const Tensor &x, const Tensor &other) { return x.view(other.scalar_type()); });
  module.def("new_and_view", [](const Tensor &x) {
    const Tensor made = x.clone();
    return std::vector{made, made[0]};
  });
  module.def("clone_after", [](const Tensor &x, const py::function &callback) {
    callback(x);
    return x.clone();
  });
}

/// Holds a tensor from one call to the next.
struct Keeper {
  Tensor kept;
};

void defineKeeper(py::module_ &module) {
  using WithoutGil = py::call_guard<py::gil_scoped_release>;
  constexpr auto clear = [](const Keeper &self) { self.kept.zero_(); };
  py::class_<Keeper>(module, "Keeper")
      .def(py::init([](const Tensor &x, bool clone) { return Keeper{clone ? x.clone() : x}; }),
           py::arg("x"), py::arg("clone") = false)
      .def("get", [](const Keeper &self) -> const Tensor & { return self.kept; })
      .def("clone", [](const Keeper &self) { return self.kept.clone(); })
      .def("resize", [](const Keeper &self, int64_t size) { self.kept.resize_({size}); })
      .def("clear", clear)
      .def("clear_without_gil", clear, WithoutGil())
      .def("reset_without_gil", [](Keeper &self) { self.kept.reset(); }, WithoutGil());
  module.def("keep_forever", [](const Tensor &x) {
    static Tensor kept;
    kept = x;
  });
}

} // namespace

PYBIND11_MODULE(caster_extension, module) {
  python::registerExceptions();
  defineWrites(module);
  defineForAutograd(module);
  defineKeeper(module);
  module.attr("cast_outside_a_call") =
      py::module_::import("numpy").attr("arange")(3).cast<Tensor>().numel();

  module.def("identity", [](const Tensor &tensor) { return tensor; });
  module.def("clone", [](const Tensor &tensor) { return tensor.clone(); });
  module.def("select", [](const Tensor &tensor, int64_t index) { return tensor[index]; });
  module.def("reverse",
             [](const std::vector<Tensor> &t) { return std::vector(t.rbegin(), t.rend()); });
  module.def("dtype", [](const Tensor &tensor) { return toString(tensor.scalar_type()); });
  module.def("ones", [](int64_t size) { return ones({size}); });
  module.def("undefined", [] { return Tensor(); });
  module.def(
      "fill", [](const Tensor &tensor, double value) { tensor.fill_(value); },
      py::call_guard<py::gil_scoped_release>());
  module.def("after", [](const Tensor &tensor, const py::function &callback) {
    const py::object inner = callback();
    return std::pair(inner, tensor);
  });
  module.def("overloaded", [](const Tensor &) { return "tensor"; });
  module.def("overloaded", [](const py::object &) { return "object"; });
  module.def("tracked", [](const Tensor &, const py::function &onFree) {
    const auto release = [callback = py::handle(onFree).inc_ref()](void *data) {
      delete static_cast<float *>(data);
      const py::gil_scoped_acquire gil;
      py::reinterpret_steal<py::object>(callback)();
    };
    return from_blob(new float(1), {1}, release);
  });
}
