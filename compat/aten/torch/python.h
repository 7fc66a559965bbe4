// Lets pybind11 pass tensors, as any array that speaks DLPack.
#pragma once

#include <tensorlift/python.h>
#include <torch/types.h>

#include <pybind11/stl.h>

namespace py = pybind11;

namespace pybind11::detail {

template <>
struct type_caster<at::Tensor> {
  PYBIND11_TYPE_CASTER(at::Tensor, const_name("Tensor"));

  bool load(handle source, bool convert) {
    // A module written for PyTorch expects an IndexError without asking for it.
    static bool translates = false;
    if (!std::exchange(translates, true))
      tensorlift::python::registerExceptions();
    make_caster<tensorlift::Tensor> caster;
    if (!caster.load(source, convert))
      return false;
    value = at::Tensor(cast_op<tensorlift::Tensor &&>(std::move(caster)));
    return true;
  }

  static handle cast(at::Tensor tensor, return_value_policy policy, handle parent) {
    return make_caster<tensorlift::Tensor>::cast(std::move(tensor), policy, parent);
  }
};

} // namespace pybind11::detail
