// Autograd, as far as the stable ABI goes: operators record it, and nothing extends it.
#pragma once

#include <tensorlift/stable/unavailable.h>
#include <torch/types.h>

#define TENSORLIFT_NO_AUTOGRAD_FUNCTIONS                                                           \
  TENSORLIFT_NOT_STABLE("C++ autograd functions",                                                  \
                        "export the forward and the backward, and join them in Python with "       \
                        "torch.autograd.Function or torch.library.register_autograd",              \
                        "autograd-function")
#define TENSORLIFT_NO_AUTOGRAD_GRAPH                                                               \
  TENSORLIFT_NOT_STABLE("access to the autograd graph", "do this in Python", "autograd-graph")

namespace torch::autograd {
inline namespace stable_abi {

using variable_list = std::vector<Variable>;
using tensor_list = std::vector<at::Tensor>;

/// Says that a kernel has written to the tensor.
TENSORLIFT_CALLS_PYTHON void increment_version(const at::Tensor &tensor);

TENSORLIFT_CALLS_PYTHON inline bool any_variable_requires_grad(const variable_list &variables) {
  for (const Variable &variable : variables)
    if (variable.requires_grad())
      return true;
  return false;
}

namespace impl {
TENSORLIFT_CALLS_PYTHON inline void bump_version(const at::Tensor &tensor) {
  increment_version(tensor);
}
} // namespace impl

TENSORLIFT_NO_BOXED_KERNELS CppFunction autogradNotImplementedFallback();

template <class Derived>
struct TENSORLIFT_NO_AUTOGRAD_FUNCTIONS Function {};
struct TENSORLIFT_NO_AUTOGRAD_FUNCTIONS AutogradContext {};
struct TENSORLIFT_NO_AUTOGRAD_GRAPH Node;
struct TENSORLIFT_NO_AUTOGRAD_GRAPH Edge;
struct TENSORLIFT_NO_AUTOGRAD_GRAPH SavedVariable;

TENSORLIFT_NO_AUTOGRAD_GRAPH void backward(const variable_list &, const variable_list & = {},
                                           std::optional<bool> = {}, bool = false,
                                           const variable_list & = {});
TENSORLIFT_NO_AUTOGRAD_GRAPH variable_list grad(const variable_list &, const variable_list &,
                                                const variable_list & = {},
                                                std::optional<bool> = {}, bool = false,
                                                bool = false);

} // namespace stable_abi
} // namespace torch::autograd
