# Headers that have moved or are gone.
rules:
  - id: ${id}-header
    for_each:
      - {id: type, old: ATen/Type.h, new: ATen/ATen.h}
      - {id: core-backend, old: ATen/core/Backend.h, new: c10/core/Backend.h}
      - {id: half, old: ATen/Half.h, new: c10/util/Half.h}
      - {id: core-half, old: ATen/core/Half.h, new: c10/util/Half.h}
      - {id: c10-half, old: c10/Half.h, new: c10/util/Half.h}
      - {id: error, old: ATen/Error.h, new: c10/util/Exception.h}
      - {id: core-error, old: ATen/core/Error.h, new: c10/util/Exception.h}
      - {id: optional, old: ATen/optional.h, new: c10/util/Optional.h}
      - {id: core-optional, old: ATen/core/optional.h, new: c10/util/Optional.h}
      - {id: core-tensor-options, old: ATen/core/TensorOptions.h, new: c10/core/TensorOptions.h}
      - {id: core-array-ref, old: ATen/core/ArrayRef.h, new: c10/util/ArrayRef.h}
      - {id: cuda-guard, old: ATen/cuda/CUDAGuard.h, new: c10/cuda/CUDAGuard.h}
      - {id: cuda-stream, old: ATen/cuda/CUDAStream.h, new: c10/cuda/CUDAStream.h}
    header: ${old}
    rename: ${new}
    why: The header has moved.
    examples:
      - before: "#include <${old}>"
        after: "#include <${new}>"

  - id: ${id}-header
    for_each:
      - {id: cpu-generator, old: ATen/CPUGenerator.h, new: ATen/CPUGeneratorImpl.h, since: "1.6"}
      - {id: cuda-generator, old: ATen/CUDAGenerator.h, new: ATen/cuda/CUDAGeneratorImpl.h, since: "1.11"}
      - {id: cuda-generator-impl, old: ATen/CUDAGeneratorImpl.h, new: ATen/cuda/CUDAGeneratorImpl.h, since: "1.11"}
      - {id: sparse-tensor-utils, old: ATen/SparseTensorUtils.h, new: ATen/native/SparseTensorUtils.h, since: "2.1"}
      - {id: variant, old: c10/util/variant.h, new: variant, since: "2.2"}
      - {id: linalg, old: torch/linalg.h, new: torch/types.h, since: "2.6"}
    header: ${old}
    rename: ${new}
    since: ${since}
    why: The header has moved.
    examples:
      - before: "#include <${old}>"
        after: "#include <${new}>"

  - id: named-tensor-header
    header: ATen/NamedTensor.h
    since: "2.11"
    why: PyTorch has removed it.
    advice: named tensors are gone; keep track of dimensions by index
    examples:
      - before: "#include <ATen/NamedTensor.h>"
