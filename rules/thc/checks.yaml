# Checks. None is dropped. TH threw std::runtime_error, and c10::Error is not one.
helpers:
  cuda-warn: |
    #include <cstdio>
    // Unlike C10_CUDA_CHECK_WARN, this leaves the error for cudaGetLastError() to find.
    #define WARN_OF_CUDA_ERROR(call)                                                       \
      [](cudaError_t error) {                                                              \
        if (error != cudaSuccess)                                                          \
          std::fprintf(stderr, "CUDA error %d at %s:%d: %s\n", error, __FILE__, __LINE__,  \
                       cudaGetErrorString(error));                                         \
      }(call)

rules:
  - id: cuda-check
    macro: THCudaCheck
    rename: C10_CUDA_CHECK
    statement: true
    exact: true
    changes_exception: [std::runtime_error, c10::Error, c10::EnforceNotMet, c10::AcceleratorError]
    why: The same check under a new name, with another wording for its message.
    advice: to keep the class of the exception, throw std::runtime_error(cudaGetErrorString(result)) unless the result is cudaSuccess
    examples:
      - before: void f() { THCudaCheck(cudaGetLastError()); }
        after: void f() { C10_CUDA_CHECK(cudaGetLastError()); }

  - id: cuda-check-warn
    macro: THCudaCheckWarn
    helper: cuda-warn
    rename: WARN_OF_CUDA_ERROR
    why: C10_CUDA_CHECK_WARN would clear the error, and a later check would miss it.
    examples:
      - before: void f() { THCudaCheckWarn(cudaPeekAtLastError()); }
        after: void f() { WARN_OF_CUDA_ERROR(cudaPeekAtLastError()); }

  - id: cublas-check
    macro: THCublasCheck
    rename: TORCH_CUDABLAS_CHECK
    statement: true
    exact: true
    since: "1.4"
    changes_exception: [std::runtime_error, c10::Error, c10::EnforceNotMet]
    why: The same check under a new name, with another wording for its message.
    advice: to keep the class of the exception, throw std::runtime_error unless the result is CUBLAS_STATUS_SUCCESS
    examples:
      - before: void f() { THCublasCheck(cublasDestroy(nullptr)); }
        after: void f() { TORCH_CUDABLAS_CHECK(cublasDestroy(nullptr)); }

  - id: error
    macro: THError($message...)
    replace: TORCH_CHECK(false, $message...)
    format: message
    statement: true
    since: "1.6"
    changes_exception: [std::runtime_error, c10::Error, c10::EnforceNotMet]
    why: >-
      The old macro took a printf format. The new one joins its arguments, and would print %d as it
      stands.
    advice: to keep the class of the exception, write throw std::runtime_error(c10::str(...))
    examples:
      - before: void f() { THError("%d is not %s, 100%%", 1, "even"); }
        after: void f() { TORCH_CHECK(false, 1, " is not ", "even", ", 100%"); }

  - id: arg-check
    macro: THArgCheck($condition, $position, $message...)
    replace: TORCH_CHECK($condition, $message...)
    format: message
    statement: true
    since: "1.6"
    changes_exception: [std::runtime_error, c10::Error, c10::EnforceNotMet]
    why: >-
      The old macro took a printf format. The new one joins its arguments, and would print %d as it
      stands.
    advice: to keep the class of the exception, write if (!(condition)) throw std::runtime_error(c10::str(...))
    examples:
      - before: void f(at::Tensor x) { THArgCheck(x.dim() == 2, 1, "got rank %ld", x.dim()); }
        after: void f(at::Tensor x) { TORCH_CHECK(x.dim() == 2, "got rank ", x.dim()); }

  - id: assert
    macro: THAssert
    rename: TORCH_INTERNAL_ASSERT
    statement: true
    exact: true
    since: "1.6"
    changes_exception: [std::runtime_error, c10::Error, c10::EnforceNotMet]
    why: The same check under a new name.
    advice: to keep the class of the exception, write if (!(condition)) throw std::runtime_error(c10::str(...))
    examples:
      - before: void f(at::Tensor x) { THAssert(x.defined()); }
        after: void f(at::Tensor x) { TORCH_INTERNAL_ASSERT(x.defined()); }

  - id: assert-msg
    macro: THAssertMsg($condition, $message...)
    replace: TORCH_INTERNAL_ASSERT($condition, $message...)
    format: message
    statement: true
    since: "1.6"
    changes_exception: [std::runtime_error, c10::Error, c10::EnforceNotMet]
    why: >-
      The old macro took a printf format. The new one joins its arguments, and would print %d as it
      stands.
    advice: to keep the class of the exception, write if (!(condition)) throw std::runtime_error(c10::str(...))
    examples:
      - before: void f(at::Tensor x) { THAssertMsg(x.defined(), "tensor %d", 1); }
        after: void f(at::Tensor x) { TORCH_INTERNAL_ASSERT(x.defined(), "tensor ", 1); }

  - id: assert-same-gpu
    macro: THCAssertSameGPU($same)
    replace: TORCH_CHECK($same, "arguments are located on different GPUs")
    statement: true
    exact: true
    since: "1.6"
    changes_exception: [std::runtime_error, c10::Error, c10::EnforceNotMet]
    why: The same check, written out.
    advice: to keep the class of the exception, write if (!(condition)) throw std::runtime_error(c10::str(...))
    examples:
      - before: void f(at::Tensor x) { THCAssertSameGPU(x.get_device() == 0); }
        after: void f(at::Tensor x) { TORCH_CHECK(x.get_device() == 0, "arguments are located on different GPUs"); }
