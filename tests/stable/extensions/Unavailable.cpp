// Each marked line must be an error that names the rule after it. No other line may be one.
#include <ATen/TensorIterator.h>
#include <ATen/autocast_mode.h>
#include <ATen/cuda/CUDAGeneratorImpl.h>
#include <torch/csrc/distributed/c10d/ProcessGroup.hpp>
#include <torch/script.h>

struct Square : torch::autograd::Function<Square> {}; // stable/autograd-function
torch::class_<struct Queue> *queue;                   // stable/custom-class
torch::nn::Linear layer;                              // stable/nn-module

at::PhiloxCudaState state;  // stable/philox
at::TensorIterator loop;    // stable/tensor-iterator
torch::jit::Module program; // stable/torchscript
c10::DispatchKeySet keys;   // stable/dispatch-keys
c10d::ProcessGroup *group;  // stable/distributed
void take(c10::IValue &);   // stable/ivalue

void use(const at::Tensor &x) {
  torch::autograd::grad({x}, {x});         // stable/autograd-graph
  at::autocast::cached_cast(at::kHalf, x); // stable/autocast
  torch::save(x, "x.pt");                  // stable/torchscript
  torch::CppFunction::makeFallthrough();   // stable/boxed-kernel
}
