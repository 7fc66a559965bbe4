// Calls an operator through `torch.ops.aten`, which alone carries a `Scalar` exactly.
#include "CPython.h"
#include "Operator.h"
#include "Schema.h"

namespace tensorlift::stable {

using python::Object;

struct PythonOperator {
  Object function;
  /// The names of the last arguments, which can only be given by name.
  std::vector<Object> keywords;
};

namespace {

const PythonOperator &lookUp(Operator &op) {
  if (const PythonOperator *known = op.python.load(std::memory_order_acquire))
    return *known;
  const std::string_view name = std::string_view(op.name).substr(sizeof "aten::" - 1);
  // `_op` is what calling the overload calls. It saves a frame of Python.
  Object function =
      python::torchAttr(str("ops.aten.", name, '.', *op.overload ? op.overload : "default"));
  if (PyObject *inner = PyObject_GetAttrString(function.get(), "_op"))
    function = Object::steal(inner);
  PyErr_Clear();

  auto *found = new PythonOperator{std::move(function), {}};
  for (const Schema::Parameter &parameter : Schema::parse(op.schema).parameters)
    if (parameter.isKeywordOnly)
      found->keywords.push_back(Object::steal(PyUnicode_InternFromString(parameter.name.c_str())));
  op.python.store(found, std::memory_order_release);
  return *found;
}

bool hasTorchFunction(const Object &arguments) {
  static python::Cached function;
  return Object::borrow(function.torch("_C._has_torch_function")).call(arguments).isTrue();
}

} // namespace

void invokeThroughPython(Operator &op, ArrayRef<Argument> arguments, ArrayRef<Result> results) {
  const python::Gil gil(op.name);
  // A call that failed in the dispatcher may have left its exception behind.
  PyErr_Clear();
  const PythonOperator &target = lookUp(op);
  const size_t count = arguments.size() - target.keywords.size();
  const Object positional = Object::steal(PyTuple_New(static_cast<ssize_t>(count)));
  const Object keywords = target.keywords.empty() ? Object() : Object::steal(PyDict_New());

  bool hidesTensors = false;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Argument &argument = arguments[i];
    Object object = argument.type->toPython(argument.value);
    const bool isTensor = argument.is<at::Tensor>() || argument.is<std::optional<at::Tensor>>();
    hidesTensors |= argument.type->isTensorList || (i >= count && isTensor);
    if (i < count)
      PyTuple_SetItem(positional.get(), static_cast<ssize_t>(i), object.release());
    else if (PyDict_SetItem(keywords.get(), target.keywords[i - count].get(), object.get()) != 0)
      python::throwPythonError();
  }

  // A call from C++ never reaches `__torch_function__`. Turning it off costs more than looking.
  std::optional<c10::PythonContext> plain;
  if (hidesTensors || count == 0 || hasTorchFunction(positional))
    plain.emplace("_C.DisableTorchFunction");
  const Object returned =
      Object::steal(PyObject_Call(target.function.get(), positional.get(), keywords.get()));

  for (size_t i = 0; i < results.size(); ++i)
    results[i].type->fromPython(results.size() == 1 ? returned : python::itemOf(returned, i),
                                results[i].value);
}

} // namespace tensorlift::stable
