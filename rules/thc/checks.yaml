# Checks. None is dropped.
rules:
  - id: ${id}
    for_each:
      - {id: cuda-check, old: THCudaCheck, new: C10_CUDA_CHECK, call: "cudaGetLastError()"}
      - {id: cuda-check-warn, old: THCudaCheckWarn, new: C10_CUDA_CHECK_WARN, call: "cudaGetLastError()"}
      - {id: cublas-check, old: THCublasCheck, new: TORCH_CUDABLAS_CHECK, call: "cublasDestroy(nullptr)"}
    macro: ${old}
    rename: ${new}
    statement: true
    exact: true
    why: The same check under a new name, with another wording for its message.
    examples:
      - before: void f() { ${old}(${call}); }
        after: void f() { ${new}(${call}); }

  - id: error
    macro: THError($message...)
    replace: TORCH_CHECK(false, $message...)
    format: message
    statement: true
    since: "1.6"
    why: >-
      The old macro took a printf format. The new one joins its arguments, and would print %d as it
      stands.
    examples:
      - before: void f() { THError("%d is not %s, 100%%", 1, "even"); }
        after: void f() { TORCH_CHECK(false, 1, " is not ", "even", ", 100%"); }

  - id: arg-check
    macro: THArgCheck($condition, $position, $message...)
    replace: TORCH_CHECK($condition, $message...)
    format: message
    statement: true
    since: "1.6"
    why: >-
      The old macro took a printf format. The new one joins its arguments, and would print %d as it
      stands.
    examples:
      - before: void f(at::Tensor x) { THArgCheck(x.dim() == 2, 1, "got rank %ld", x.dim()); }
        after: void f(at::Tensor x) { TORCH_CHECK(x.dim() == 2, "got rank ", x.dim()); }

  - id: assert
    macro: THAssert
    rename: TORCH_INTERNAL_ASSERT
    statement: true
    exact: true
    since: "1.6"
    why: The same check under a new name.
    examples:
      - before: void f(at::Tensor x) { THAssert(x.defined()); }
        after: void f(at::Tensor x) { TORCH_INTERNAL_ASSERT(x.defined()); }

  - id: assert-msg
    macro: THAssertMsg($condition, $message...)
    replace: TORCH_INTERNAL_ASSERT($condition, $message...)
    format: message
    statement: true
    since: "1.6"
    why: >-
      The old macro took a printf format. The new one joins its arguments, and would print %d as it
      stands.
    examples:
      - before: void f(at::Tensor x) { THAssertMsg(x.defined(), "tensor %d", 1); }
        after: void f(at::Tensor x) { TORCH_INTERNAL_ASSERT(x.defined(), "tensor ", 1); }

  - id: assert-same-gpu
    macro: THCAssertSameGPU($same)
    replace: TORCH_CHECK($same, "arguments are located on different GPUs")
    statement: true
    exact: true
    since: "1.6"
    why: The same check, written out.
    examples:
      - before: void f(at::Tensor x) { THCAssertSameGPU(x.get_device() == 0); }
        after: void f(at::Tensor x) { TORCH_CHECK(x.get_device() == 0, "arguments are located on different GPUs"); }
