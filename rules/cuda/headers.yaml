# Headers of the toolkit that have moved or are gone.
rules:
  - id: ${id}-header
    for_each:
      - {id: nvtx, name: nvToolsExt.h}
      - {id: nvtx-cuda, name: nvToolsExtCuda.h}
      - {id: nvtx-runtime, name: nvToolsExtCudaRt.h}
    header: ${name}
    rename: nvtx3/${name}
    why: CUDA 13 has only version 3 of NVTX, which has the same functions and needs no library.
    examples:
      - before: "#include <${name}>"
        after: "#include <nvtx3/${name}>"

  - id: ${id}-header
    for_each:
      - {id: texture-fetch, old: texture_fetch_functions.h}
      - {id: texture-types, old: cuda_texture_types.h}
      - {id: surface-functions, old: surface_functions.h}
      - {id: surface-types, old: cuda_surface_types.h}
      - {id: math-functions, old: math_functions.hpp}
    header: ${old}
    rename: cuda_runtime.h
    why: It was a part of cuda_runtime.h, and is gone.
    examples:
      - before: "#include <${old}>"
        after: "#include <cuda_runtime.h>"
