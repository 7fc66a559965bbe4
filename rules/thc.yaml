# yaml-language-server: $schema=schema.json
version: 1
pack: thc
target: PyTorch
external: true
prelude: |
  #include <ATen/ATen.h>
  #include <THC/THC.h>
message_macros: ["TORCH_*CHECK*", "TORCH_INTERNAL_ASSERT*", "C10_*CHECK*", "AT_*CHECK", "AT_ASSERT*", "AT_ERROR", "CUDA_KERNEL_ASSERT", "CAFFE_ENFORCE*", "TH*Check", "THAssert*", "THError", "GTEST_*"]

parts:
  - thc/headers.yaml
  - thc/state.yaml
  - thc/checks.yaml
  - thc/arithmetic.yaml
  - thc/blas.yaml
  - thc/tensors.yaml
  - thc/extensions.yaml
