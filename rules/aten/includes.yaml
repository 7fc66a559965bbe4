# Which header to add for an undeclared name. Where several fit, the first rule wins.
rules:
  - id: missing-${id}
    for_each:
      - id: cuda-context
        in: c10/cuda/CUDAStream.h
        header: ATen/cuda/CUDAContext.h
        use: auto s = at::cuda::getCurrentCUDAStream();
      - id: cuda-handles
        in: ATen/cuda/CUDAContextLight.h
        header: ATen/cuda/CUDAContext.h
        use: auto p = at::cuda::getCurrentDeviceProperties();
    declared_in: ${in}
    includes: ${header}
    why: ATen/ATen.h no longer brings in the CUDA headers.
    examples:
      - before: ${use}
        after: |
          #include <${header}>
          ${use}

  - id: missing-tensor-header
    declared_in: [ATen/core/TensorBody.h, ATen/ops/*.h, "!ATen/ops/_*", "!*_native.h", "!*_dispatch.h", "!*_ops.h", "!*_meta.h"]
    includes: ATen/ATen.h
    why: The CUDA headers no longer bring in the tensor and its operators.
    examples:
      - before: |
          #include <c10/core/Device.h>
          auto x = at::zeros({1});
        after: |
          #include <c10/core/Device.h>
          #include <ATen/ATen.h>
          auto x = at::zeros({1});

  - id: missing-extension-header
    declared_in: [pybind11/pybind11.h, pybind11/cast.h, pybind11/pytypes.h, pybind11/detail/*.h, torch/types.h, torch/csrc/autograd/generated/variable_factories.h]
    includes: torch/extension.h
    why: Only this header promises pybind11 and the names in the namespace torch.
    examples:
      - before: auto x = torch::zeros({1});
        after: |
          #include <torch/extension.h>
          auto x = torch::zeros({1});

  - id: infinity
    constant: at::inf
    removed: true
    why: It came with THC's headers, and ATen/cuda/NumericLimits.cuh no longer has it.
    advice: write std::numeric_limits<double>::infinity(), or INFINITY
    examples:
      - before: double largest = at::inf;

  - id: missing-cuda-runtime
    declared_in: [cuda_runtime.h, cuda_runtime_api.h, driver_types.h, vector_types.h, vector_functions.h]
    includes: cuda_runtime.h
    why: ATen/ATen.h no longer brings in the CUDA runtime.
    examples:
      - before: cudaStream_t stream;
        after: |
          #include <cuda_runtime.h>
          cudaStream_t stream;

  - id: missing-include
    declared_in:
      - c10/cuda/*.h
      - ATen/cuda/*.h
      - ATen/cuda/*.cuh
      - ATen/cuda/detail/*
      - ATen/*.h
      - "!ATen/*Functions*.h"
      - "!ATen/RegistrationDeclarations.h"
      - c10/core/*.h
      - c10/util/*.h
      - c10/macros/*.h
      - torch/library.h
      # THC came with other headers. Code that relies on that is read with these, and never gets them.
      - tensorlift/legacy/thc*.h
    why: PyTorch's headers include far fewer of each other than they did.
    examples:
      - before: void f(at::Tensor x) { c10::cuda::CUDAGuard guard(x.device()); }
        after: |
          #include <c10/cuda/CUDAGuard.h>
          void f(at::Tensor x) { c10::cuda::CUDAGuard guard(x.device()); }
