# Headers. Those marked `last` go only when nothing needs their names any more.
rules:
  - id: ${id}
    for_each:
      - {id: header, old: THC/THC.h}
      - {id: general-header, old: THC/THCGeneral.h}
      - {id: blas-header, old: THC/THCBlas.h}
      - {id: bare-header, old: THC.h}
    header: ${old}
    rename: ATen/cuda/CUDAContext.h
    last: true
    why: >-
      THC is gone. The new header brings the CUDA runtime, cuBLAS and the current stream, as the old
      one did.
    examples:
      - before: "#include <${old}>"
        after: "#include <ATen/cuda/CUDAContext.h>"

  - id: ${id}-header
    for_each:
      - {id: th, old: TH/TH.h, new: ATen/ATen.h}
      - {id: th-blas, old: TH/THBlas.h, new: ATen/ATen.h}
      - {id: th-general, old: TH/THGeneral.h, new: c10/util/Exception.h}
      - {id: bare-th, old: TH.h, new: ATen/ATen.h}
    header: ${old}
    rename: ${new}
    last: true
    why: TH is gone.
    examples:
      - before: "#include <${old}>"
        after: "#include <${new}>"

  - id: atomics-header
    header: THC/THCAtomics.cuh
    rename: ATen/cuda/Atomic.cuh
    since: "1.11"
    why: >-
      The header has moved. Deleting the line would lose atomicAdd for half and the integer types.
    examples:
      - file: example.cu
        before: "#include <THC/THCAtomics.cuh>"
        after: "#include <ATen/cuda/Atomic.cuh>"

  - id: device-utils-header
    header: THC/THCDeviceUtils.cuh
    rename: [ATen/ceil_div.h, ATen/cuda/DeviceUtils.cuh]
    last: true
    since: "1.11"
    why: One header became two, and the division is not in the one with the similar name.
    examples:
      - file: example.cu
        before: "#include <THC/THCDeviceUtils.cuh>"
        after: |
          #include <ATen/ceil_div.h>
          #include <ATen/cuda/DeviceUtils.cuh>

  - id: numerics-header
    header: THC/THCNumerics.cuh
    rename: ATen/cuda/NumericLimits.cuh
    last: true
    why: THCNumerics is gone.
    examples:
      - file: example.cu
        before: "#include <THC/THCNumerics.cuh>"
        after: "#include <ATen/cuda/NumericLimits.cuh>"

  - id: thrust-allocator-header
    header: THC/THCThrustAllocator.cuh
    rename: ATen/cuda/ThrustAllocator.h
    last: true
    since: "1.11"
    why: The header has moved.
    examples:
      - before: "#include <THC/THCThrustAllocator.cuh>"
        after: "#include <ATen/cuda/ThrustAllocator.h>"
