# Build scripts.
rules:
  - id: gpu-architecture
    build: gpu-architecture
    why: >-
      The toolkit cannot build for this GPU. Once no architecture is left, PyTorch's builder picks
      those of the machine, or those in TORCH_CUDA_ARCH_LIST. Where others are left, a flag whose
      code also ran on the toolkit's oldest GPU is raised to that.
    examples:
      - file: setup.py
        before: torch_extension(nvcc=["-gencode", "arch=compute_30,code=sm_30", "-O3"])
        after: torch_extension(nvcc=["-O3"])
