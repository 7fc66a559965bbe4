// What the caster asks of PyTorch's autograd. All of it needs the GIL, and `torch` imported.
#pragma once

#include <tensorlift/python/Framework.h>

#pragma GCC visibility push(hidden)
namespace tensorlift::python {

inline pybind11::handle torchModule() {
  static const pybind11::handle module = loadedModule("torch").release();
  return module;
}

inline bool requiresGrad(pybind11::handle tensor) {
  static const pybind11::handle name = PyUnicode_InternFromString("requires_grad");
  return tensor.attr(name).cast<bool>();
}

inline bool isGradEnabled() {
  static const pybind11::handle name = PyUnicode_InternFromString("is_grad_enabled");
  return torchModule().attr(name)().cast<bool>();
}

inline bool isInferenceModeEnabled() {
  return torchModule().attr("is_inference_mode_enabled")().cast<bool>();
}

/// Whether `tensor` is a dual tensor of forward-mode differentiation, and that mode is on.
inline bool hasTangent(pybind11::handle tensor) {
  static const pybind11::handle module = loadedModule("torch.autograd.forward_ad").release();
  static const pybind11::handle name = PyUnicode_InternFromString("_current_level");
  // The private name only saves time, so we do not depend on it.
  const pybind11::object level = pybind11::getattr(module, name, pybind11::none());
  if (!level.is_none() && level.cast<int>() < 0)
    return false;
  return !module.attr("unpack_dual")(tensor).attr("tangent").is_none();
}

/// Throws if ATen would record what is done with `tensor`, which the runtime cannot.
inline void refuseToDropGradient(pybind11::handle tensor) {
  TENSORLIFT_CHECK(
      !requiresGrad(tensor) || !isGradEnabled(),
      "cannot use a tensor that requires grad while grad mode is on: this extension has no "
      "autograd, so the gradient would be wrong. Call it from a torch.autograd.Function (with "
      "@once_differentiable on backward) or under torch.no_grad(), or pass tensor.detach()");
  TENSORLIFT_CHECK(!hasTangent(tensor),
                   "cannot use a tensor that has a forward-mode tangent: this extension has no "
                   "autograd, so the tangent would be lost. Call it from a "
                   "torch.autograd.Function with a jvp, or pass tensor.detach()");
}

/// A view of no elements, which has the storage and the version counter of `tensor`.
inline pybind11::object emptyView(pybind11::handle tensor) {
  return tensor.attr("detach")().attr("as_strided")(pybind11::make_tuple(0),
                                                    pybind11::make_tuple(1), 0);
}

/// Tells autograd that the values which it may have saved from `tensor` are gone.
inline void incrementVersion(pybind11::handle tensor) {
  static const pybind11::handle module = loadedModule("torch.autograd.graph").release();
  static const pybind11::handle name = PyUnicode_InternFromString("increment_version");
  const pybind11::object increment = pybind11::getattr(module, name, pybind11::none());
  if (increment.is_none())
    emptyView(tensor).attr("zero_")(); // An older PyTorch.
  else
    increment(tensor);
}

} // namespace tensorlift::python
#pragma GCC visibility pop
