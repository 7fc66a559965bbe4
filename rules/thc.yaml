# yaml-language-server: $schema=schema.json
version: 1
pack: thc
external: true

rules:
  - id: atomics-header
    header: THC/THCAtomics.cuh
    rename: ATen/cuda/Atomic.cuh
    since: "1.11"
    why: The header has moved. Deleting the line would lose atomicAdd for half and the integer types.
    examples:
      - file: example.cu
        before: "#include <THC/THCAtomics.cuh>"
        after: "#include <ATen/cuda/Atomic.cuh>"
