// Calls C functions from Python, and lends them Python's tensors as TH's.
#include "Tensor.h"

#include <tensorlift/th/binding.h>

#include <torch/csrc/utils/pybind.h>

#include <iterator>
#include <map>
#include <sstream>

namespace tensorlift::th {
namespace {

/// The tensors of one call. Those that are one in Python, or share a storage, do so in C too.
class Loans {
public:
  Loans() = default;
  Loans(const Loans &) = delete;

  ~Loans() {
    for (auto &[object, loan] : tensors) {
      release(loan.lent);
      release(loan.before);
    }
    for (auto &[key, storage] : storages)
      release(storage);
  }

  Tensor *lend(py::handle given) {
    Loan &loan = tensors[given.ptr()];
    if (loan.lent)
      return loan.lent;
    // The stable ABI has no storages, so these come from Python.
    const auto tensor = given.cast<at::Tensor>();
    const py::object memory = given.attr("untyped_storage")();
    Storage *&storage = storages[{memory.attr("_cdata").cast<uintptr_t>(), tensor.scalar_type()}];
    if (!storage) {
      const at::Tensor flat = at::empty({0}, tensor.options());
      py::cast(flat).attr("set_")(memory);
      storage = newStorage(flat);
    }
    loan = {tensor, newTensor(tensor.options()), newTensor(tensor.options())};
    setView(loan.lent, storage, tensor);
    setView(loan.before, storage, tensor);
    return loan.lent;
  }

  /// Gives Python's tensors the shapes and storages that the call has given to TH's.
  void update() {
    for (auto &[object, loan] : tensors)
      if (!isSetTo(loan.lent, loan.before))
        loan.owner.set_(view(loan.lent));
  }

  /// Takes over the reference that a function has returned.
  py::object adopt(Tensor *result) {
    if (!result)
      return py::none();
    for (auto &[object, loan] : tensors)
      if (loan.lent == result) {
        // Old code also returns an argument without retaining it.
        if (result->references > 1)
          release(result);
        return py::cast(loan.owner);
      }
    at::Tensor tensor = view(result);
    release(result);
    return py::cast(tensor);
  }

private:
  struct Loan {
    at::Tensor owner;
    Tensor *lent = nullptr, *before = nullptr;
  };

  std::map<PyObject *, Loan> tensors;
  std::map<std::pair<uintptr_t, at::ScalarType>, Storage *> storages;
};

bool isTensor(py::handle value) { return py::detail::make_caster<at::Tensor>().load(value, false); }

std::string typeOf(py::handle value) {
  return py::str(isTensor(value) ? value.attr("type")() : py::type::of(value).attr("__name__"));
}

/// For a pointer that the caller has made with cffi, such as `ffi.new("int *")` or `ffi.NULL`.
std::optional<void *> addressOf(py::handle value) {
  if (std::string_view(Py_TYPE(value.ptr())->tp_name).rfind("_cffi_backend.", 0) != 0)
    return std::nullopt;
  const py::object ffi = py::module_::import("_cffi_backend").attr("FFI")();
  return PyLong_AsVoidPtr(py::int_(ffi.attr("cast")("uintptr_t", value)).ptr());
}

/// Throws `py::cast_error` for a value of another kind.
tensorlift_value convert(py::handle given, const std::string &kind, Loans &loans) {
  tensorlift_value value;
  if (kind == "integer")
    value.integer = given.cast<long long>();
  else if (kind == "real")
    value.real = given.cast<double>();
  else if (kind == "string" && PyBytes_Check(given.ptr()))
    value.pointer = PyBytes_AS_STRING(given.ptr());
  else if (kind == "pointer" && PyCapsule_CheckExact(given.ptr()))
    value.pointer = given.cast<py::capsule>().get_pointer();
  else if (kind == "pointer" && given.is_none())
    value.pointer = nullptr;
  else if (std::optional<void *> address = addressOf(given);
           address && (kind == "pointer" || !*address))
    value.pointer = *address;
  else if (isTensor(given) && typeOf(given) == kind)
    value.pointer = loans.lend(given);
  else
    throw py::cast_error();
  return value;
}

py::object call(const tensorlift_function &function, const std::vector<std::string> &kinds,
                const py::args &given) {
  if (given.size() != kinds.size() - 1)
    throw py::type_error(
        c10::str(function.name, "() takes ", kinds.size() - 1, " arguments, not ", given.size()));
  // TH knew nothing of gradients.
  const at::AutoDispatchBelowADInplaceOrView withoutAutograd;
  Loans loans;
  std::vector<tensorlift_value> values(kinds.size());
  for (size_t i = 1; i != kinds.size(); ++i)
    try {
      values[i] = convert(given[i - 1], kinds[i], loans);
    } catch (const py::cast_error &) {
      throw py::type_error(c10::str(function.name, "(): argument ", i, " must be ", kinds[i],
                                    ", not ", typeOf(given[i - 1])));
    }
  try {
    const py::gil_scoped_release otherThreadsRun;
    function.call(values.data());
  } catch (...) {
    loans.update();
    throw;
  }
  loans.update();

  const tensorlift_value result = values.front();
  if (kinds.front() == "integer")
    return py::int_(result.integer);
  if (kinds.front() == "real")
    return py::float_(result.real);
  if (kinds.front() == "void" || !result.pointer)
    return py::none();
  if (kinds.front() == "string")
    return py::bytes(static_cast<const char *>(result.pointer));
  if (kinds.front() == "pointer")
    return py::capsule(result.pointer);
  return loans.adopt(static_cast<Tensor *>(result.pointer));
}

} // namespace
} // namespace tensorlift::th

void *tensorlift_create_module(const char *name, const tensorlift_function *functions) {
  static PyModuleDef definition = {PyModuleDef_HEAD_INIT, name, nullptr, -1};
  auto module = py::reinterpret_steal<py::module_>(PyModule_Create(&definition));
  if (!module)
    return nullptr;
  py::list names;
  for (const tensorlift_function *function = functions; function->name; ++function) {
    std::istringstream words(function->kinds);
    const std::vector<std::string> kinds(std::istream_iterator<std::string>(words), {});
    module.def(function->name, [=](const py::args &given) {
      return tensorlift::th::call(*function, kinds, given);
    });
    names.append(function->name);
  }
  module.attr("__all__") = names;
  return module.release().ptr();
}
