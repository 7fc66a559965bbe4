# yaml-language-server: $schema=schema.json
version: 1
pack: thc
target: PyTorch
external: true
prelude: |
  #include <ATen/ATen.h>
  #include <THC/THC.h>
message_macros: ["*CHECK*", "*ASSERT*", "*ENFORCE*", "EXPECT_*", "AT_ERROR", "TH*", "check*", "*Check*", "*Errchk"]

parts:
  - thc/headers.yaml
  - thc/state.yaml
  - thc/checks.yaml
  - thc/arithmetic.yaml
  - thc/blas.yaml
  - thc/tensors.yaml
