# Arithmetic in kernels.
rules:
  - id: ${id}
    for_each:
      - {id: ceil-div, old: THCCeilDiv, new: ceil_div}
      - {id: round-up, old: THCRoundUp, new: round_up}
    function: ${old}
    rename: at::${new}
    includes: ATen/ceil_div.h
    since: "1.11"
    why: The same integer arithmetic. ceil(a / b) would truncate first, and launch too few blocks.
    examples:
      - before: long n = ${old}(1000L, 512L);
        after: |
          #include <ATen/ceil_div.h>
          long n = at::${new}(1000L, 512L);

  - id: numerics
    type: THCNumerics
    why: It is gone.
    advice: >-
      use plain operators and at::numeric_limits; its min() was lowest(), not
      std::numeric_limits<T>::min(), and its pow() multiplied integers exactly
    examples:
      - file: example.cu
        before: |
          #include <THC/THCNumerics.cuh>
          float lowest = THCNumerics<float>::min();

  - id: scalar-convert
    type: ScalarConvert
    why: It went with THCNumerics.
    advice: write static_cast<Out>(value) for ScalarConvert<In, Out>::to(value)
    examples:
      - file: example.cu
        before: |
          #include <THC/THCNumerics.cuh>
          float one = ScalarConvert<int, float>::to(1);
