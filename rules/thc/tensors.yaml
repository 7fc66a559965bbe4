# TH's tensors outside the extensions that thc/extension ports.
rules:
  - id: ${id}-tensor
    for_each:
      - {id: cuda, type: THCudaTensor}
      - {id: cuda-double, type: THCudaDoubleTensor}
      - {id: cuda-half, type: THCudaHalfTensor}
      - {id: cuda-int, type: THCudaIntTensor}
      - {id: cuda-long, type: THCudaLongTensor}
      - {id: cuda-byte, type: THCudaByteTensor}
      - {id: float, type: THFloatTensor}
      - {id: double, type: THDoubleTensor}
      - {id: int, type: THIntTensor}
      - {id: long, type: THLongTensor}
      - {id: byte, type: THByteTensor}
    prefix: ${type}
    why: The C API of TH is gone.
    advice: >-
      rewrite this code in C++ on at::Tensor; until then, `tensorlift exec` builds it with
      torch.utils.ffi
    examples:
      - before: ${type} *tensor;
