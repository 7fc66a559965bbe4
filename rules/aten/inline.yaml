# Sources that Python code holds as strings.
rules:
  - id: inline-source
    inline_source: torch.utils.cpp_extension.load_inline
    parameters:
      - {position: 1, keyword: cpp_sources, extension: .cpp, includes: torch/extension.h}
      - {position: 2, keyword: cuda_sources, extension: .cu, includes: [torch/types.h, cuda.h, cuda_runtime.h]}
    without_includes: no_implicit_headers
    why: A literal source is ported like a file. One that the script computes cannot be parsed.
    advice: >-
      the script computes this source, so port it by hand, or run the script unchanged with
      'tensorlift exec -- python SCRIPT'
    examples:
      - file: example.py
        before: |
          from torch.utils.cpp_extension import load_inline
          load_inline("op", f"void check(int n) {{ AT_CHECK(n < {limit}); }}")
