# Autograd, autocast, generators, the context and operator registration.
rules:
  - id: is-variable
    method: at::Tensor::is_variable
    removed: true
    why: PyTorch has removed it.
    advice: >-
      delete the test, since every tensor is a variable; it was false only under a guard that
      excludes autograd
    examples:
      - before: void f(at::Tensor x) { x.is_variable(); }

  - id: context-stream
    method: at::Context::getCurrentCUDAStream
    why: PyTorch has removed it.
    advice: use at::cuda::getCurrentCUDAStream().stream() from <ATen/cuda/CUDAContext.h>
    examples:
      - before: void f() { at::globalContext().getCurrentCUDAStream(); }

  - id: as-variable-ref
    function: torch::autograd::as_variable_ref
    why: PyTorch has removed it.
    advice: use the tensor itself, which is a variable
    examples:
      - before: |
          #include <torch/csrc/autograd/variable.h>
          void f(at::Tensor x) { torch::autograd::as_variable_ref(x); }

  - id: non-variable-type-mode
    type: at::AutoNonVariableTypeMode
    rename: AutoDispatchBelowAutograd
    exact: true
    since: "1.9"
    why: >-
      This guard excludes the same keys. The two that the deprecation message names exclude more.
    examples:
      - before: void f() { at::AutoNonVariableTypeMode guard; }
        after: void f() { at::AutoDispatchBelowAutograd guard; }

  - id: autocast-is-enabled
    match: at::autocast::is_enabled()
    replace: at::autocast::is_autocast_enabled(at::kCUDA)
    exact: true
    since: "2.4"
    why: The autocast functions now take the device type.
    examples:
      - before: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::is_enabled(); }
        after: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::is_autocast_enabled(at::kCUDA); }

  - id: autocast-set-enabled
    match: at::autocast::set_enabled($on)
    replace: at::autocast::set_autocast_enabled(at::kCUDA, $on)
    exact: true
    since: "2.4"
    why: The autocast functions now take the device type.
    examples:
      - before: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::set_enabled(true); }
        after: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::set_autocast_enabled(at::kCUDA, true); }

  - id: autocast-gpu-dtype
    match: at::autocast::get_autocast_gpu_dtype()
    replace: at::autocast::get_autocast_dtype(at::kCUDA)
    exact: true
    since: "2.4"
    why: The autocast functions now take the device type.
    examples:
      - before: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::get_autocast_gpu_dtype(); }
        after: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::get_autocast_dtype(at::kCUDA); }

  - id: autocast-set-gpu-dtype
    match: at::autocast::set_autocast_gpu_dtype($s)
    replace: at::autocast::set_autocast_dtype(at::kCUDA, $s)
    exact: true
    since: "2.4"
    why: The autocast functions now take the device type.
    examples:
      - before: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::set_autocast_gpu_dtype(at::kHalf); }
        after: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::set_autocast_dtype(at::kCUDA, at::kHalf); }

  - id: lazy-init-cuda
    match: $c.lazyInitCUDA()
    where: {c: at::Context}
    replace: $c.lazyInitDevice(at::kCUDA)
    exact: true
    since: "2.6"
    why: lazyInitCUDA() warns at run time.
    examples:
      - before: void f() { at::globalContext().lazyInitCUDA(); }
        after: void f() { at::globalContext().lazyInitDevice(at::kCUDA); }

  - id: caching-host-allocator
    match: at::cuda::getCachingHostAllocator()
    replace: at::getHostAllocator(at::kCUDA)
    exact: true
    since: "2.8"
    why: getCachingHostAllocator() is deprecated.
    examples:
      - before: |
          #include <ATen/cuda/CachingHostAllocator.h>
          void f() { at::cuda::getCachingHostAllocator(); }
        after: |
          #include <ATen/cuda/CachingHostAllocator.h>
          void f() { at::getHostAllocator(at::kCUDA); }

  - id: cpu-generator
    type: at::CPUGenerator
    rename: CPUGeneratorImpl
    exact: true
    since: "1.6"
    why: The class was renamed.
    examples:
      - before: |
          #include <ATen/CPUGenerator.h>
          at::CPUGenerator *generator;
        after: |
          #include <ATen/CPUGeneratorImpl.h>
          at::CPUGeneratorImpl *generator;

  - id: cuda-generator
    type: at::CUDAGenerator
    rename: CUDAGeneratorImpl
    exact: true
    since: "1.6"
    why: The class was renamed.
    examples:
      - before: |
          #include <ATen/CUDAGenerator.h>
          at::CUDAGenerator *generator;
        after: |
          #include <ATen/cuda/CUDAGeneratorImpl.h>
          at::CUDAGeneratorImpl *generator;

  - id: register-operators
    type: torch::jit::RegisterOperators
    removed: true
    rename: torch::RegisterOperators
    since: "1.4"
    why: >-
      The class in torch::jit no longer takes a name and a function. TORCH_LIBRARY is the current
      way, but may appear only once for each namespace.
    examples:
      - before: |
          #include <torch/script.h>
          static auto ops = torch::jit::RegisterOperators("my::relu", &at::relu);
        after: |
          #include <torch/script.h>
          static auto ops = torch::RegisterOperators("my::relu", &at::relu);
