"""Generates legacy projects to measure."""

from pathlib import Path

BINDING = """\
#include <torch/extension.h>

#define CHECK_INPUT(x) AT_CHECK(x.is_contiguous(), #x " must be contiguous")

void launch_N(const at::Tensor &input, at::Tensor &output);

at::Tensor scale_N(at::Tensor input, at::IntList shape) {
  CHECK_INPUT(input);
  at::Tensor output = at::zeros(shape, input.options());
  if (input.is_cuda())
    launch_N(input, output);
  else
    for (int64_t i = 0; i < input.numel(); ++i)
      output.data<float>()[i] = N * input.data<float>()[i];
  return output;
}
"""

KERNEL = """\
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>

template <typename T>
__global__ void kernel_N(const T *input, T *output) {
  output[blockIdx.x] = N * input[blockIdx.x];
}

void launch_N(const at::Tensor &input, at::Tensor &output) {
  AT_DISPATCH_FLOATING_TYPES(input.scalar_type(), "launch_N", [&] {
    kernel_N<<<input.numel(), 1, 0, at::cuda::getCurrentCUDAStream()>>>(
        input.data<scalar_t>(), output.data<scalar_t>());
  });
}
"""

# What the C++ and CUDA files of two extensions on THC start with.
OPENINGS = [
    {
        "cpp": [
            "torch/extension.h THC/THC.h",
            "vector THC/THC.h torch/torch.h",
            "torch/serialize/tensor.h ATen/cuda/CUDAContext.h THC/THC.h",
            "cmath ATen/ATen.h THC/THC.h iostream",
        ],
        "cu": [
            "ATen/ATen.h ATen/cuda/CUDAContext.h THC/THC.h",
            "cstdio ATen/ATen.h THC/THC.h THC/THCAtomics.cuh",
            "cuda.h torch/types.h THC/THC.h THC/THCDeviceUtils.cuh",
            "torch/extension.h THC/THC.h cuda_runtime.h",
        ],
    },
    {
        "cpp": [
            "THC/THC.h torch/extension.h algorithm",
            "ATen/ATen.h torch/extension.h THC/THC.h",
            "string torch/torch.h THC/THC.h",
            "THC/THC.h torch/types.h",
        ],
        "cu": [
            "THC/THC.h ATen/ATen.h",
            "cuda_runtime.h ATen/cuda/CUDAContext.h ATen/ATen.h THC/THC.h",
            "vector torch/extension.h THC/THCAtomics.cuh THC/THC.h",
            "cfloat THC/THCDeviceUtils.cuh THC/THC.h torch/types.h",
        ],
    },
]

THC_WRAPPER = """\
void launch_N(const at::Tensor &input, at::Tensor &output);

at::Tensor scale_N(at::Tensor input) {
  AT_CHECK(input.type().is_cuda(), "input must be on a GPU");
  at::Tensor output = at::empty(input.sizes(), input.type());
  launch_N(input, output);
  THCudaCheck(cudaGetLastError());
  return output;
}
"""

THC_KERNEL = """\
template <typename T>
__global__ void kernel_N(const T *input, T *output) {
  output[blockIdx.x] = N * input[blockIdx.x];
}

void launch_N(const at::Tensor &input, at::Tensor &output) {
  AT_DISPATCH_FLOATING_TYPES(input.type(), "launch_N", [&] {
    kernel_N<<<input.numel(), 1>>>(input.data<scalar_t>(), output.data<scalar_t>());
  });
  THCudaCheck(cudaGetLastError());
}
"""

LIBRARY = """\
#pragma once
namespace caffe2 {
struct Tensor {
  int ndim() const, dim() const;
  long size() const, numel() const;
};
}
inline bool is_scalar(const caffe2::Tensor &t) { return t.ndim() == 0; }
"""

OPERATOR = """\
#include "../tensor.h"
long work_N(const caffe2::Tensor &t) { return is_scalar(t) ? N : t.size() / t.ndim(); }
"""

MODULE = """\
import torch

class Scale_N(torch.autograd.Function):
    def forward(self, x):
        return N * x

    def backward(self, gradient):
        return N * gradient

def scale_negative(x):
    return Scale_N()(x)[1 - x.gt(0)]
"""

FORWARDER = """\
int area_N(int width, int height);
[[deprecated]] inline int size_N(int height, int width) { return area_N(width, height); }
"""


def write(path: Path, template: str, number: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(template.replace("_N", f"_{number}").replace(" N ", f" {number} "))


def extension(folder: Path) -> None:
    """Five C++ and five CUDA files on PyTorch, which need only plain renames."""
    for number in range(5):
        write(folder / f"scale{number}.cpp", BINDING, number)
        write(folder / f"scale{number}_kernel.cu", KERNEL, number)


def thc_extension(folder: Path, openings: dict[str, list[str]]) -> None:
    """Eight files that open with different includes, which `fix` has to change."""
    for suffix, body in (("cpp", THC_WRAPPER), ("cu", THC_KERNEL)):
        for number, headers in enumerate(openings[suffix]):
            includes = "".join(f"#include <{header}>\n" for header in headers.split())
            write(folder / f"scale{number}.{suffix}", f"{includes}\n{body}", number)


def many_units(folder: Path, count: int) -> None:
    """Small units that share a header, so that the coordinator's work stands out."""
    write(folder / "tensor.h", LIBRARY, 0)
    for number in range(count):
        write(folder / f"part{number // 100}" / f"op{number}.cpp", OPERATOR, number)


def many_uses(folder: Path, count: int) -> None:
    """One unit with this many old names, of which a compiler warns too."""
    write(folder / "tensor.h", LIBRARY.replace("ndim()", "ndim [[deprecated]] ()", 1), 0)
    uses = (f"int use_{n}(const caffe2::Tensor &t) {{ return t.ndim(); }}\n" for n in range(count))
    (folder / "uses.cpp").write_text('#include "tensor.h"\n' + "".join(uses))


def many_modules(folder: Path, count: int) -> None:
    """Python files that each have an old autograd function and an old mask."""
    for number in range(count):
        write(folder / f"part{number // 100}" / f"op{number}.py", MODULE, number)


def many_deprecations(header: Path, count: int) -> None:
    functions = (FORWARDER.replace("_N", f"_{number}") for number in range(count))
    header.write_text("#pragma once\n#include <string>\n" + "".join(functions))
