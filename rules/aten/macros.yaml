# Check, warning, export and dispatch macros.
rules:
  - id: check
    macro: AT_CHECK
    rename: TORCH_CHECK
    statement: true
    since: "1.6"
    exact: true
    why: AT_CHECK was renamed in PyTorch 1.2, and later removed.
    examples:
      - before: void f(at::Tensor x) { AT_CHECK(x.dim() == 2, "expected a matrix"); }
        after: void f(at::Tensor x) { TORCH_CHECK(x.dim() == 2, "expected a matrix"); }

  - id: warn
    macro: AT_WARN
    rename: TORCH_WARN
    statement: true
    exact: true
    since: "1.6"
    why: AT_WARN was renamed, and later removed.
    examples:
      - before: void f(at::Tensor x) { AT_WARN("slow"); }
        after: void f(at::Tensor x) { TORCH_WARN("slow"); }
      - before: void f(at::Tensor x) { if (x.dim()) AT_WARN("slow"); else return; }
        after: void f(at::Tensor x) { if (x.dim()) { TORCH_WARN("slow"); } else return; }

  - id: index-error
    macro: AT_INDEX_ERROR($message...)
    replace: TORCH_CHECK_INDEX(false, $message...)
    statement: true
    exact: true
    since: "1.6"
    why: Plain TORCH_CHECK would turn Python's IndexError into a RuntimeError.
    examples:
      - before: void f(at::Tensor x) { AT_INDEX_ERROR("no row ", 3); }
        after: void f(at::Tensor x) { TORCH_CHECK_INDEX(false, "no row ", 3); }

  - id: caffe2-api
    macro: CAFFE2_API
    rename: TORCH_API
    since: "1.8"
    removed: true
    exact: true
    why: CAFFE2_API is gone, and meant the same.
    examples:
      - before: CAFFE2_API void f();
        after: TORCH_API void f();

  - id: ${id}-semicolon
    for_each:
      - {id: assertm, macro: AT_ASSERTM, arguments: "x.defined(), \"none\""}
      - {id: assert, macro: AT_ASSERT, arguments: "x.defined()"}
      - {id: error, macro: AT_ERROR, arguments: "\"never\""}
    macro: ${macro}
    needs_semicolon: true
    exact: true
    why: ${macro} has become a do-while statement, which needs its semicolon.
    examples:
      - before: void f(at::Tensor x) { ${macro}(${arguments}) }
        after: void f(at::Tensor x) { ${macro}(${arguments}); }

  - id: ${id}
    for_each:
      - {id: check-eq, macro: CHECK_EQ}
      - {id: check-ne, macro: CHECK_NE}
      - {id: check-lt, macro: CHECK_LT}
      - {id: check-le, macro: CHECK_LE}
      - {id: check-gt, macro: CHECK_GT}
      - {id: check-ge, macro: CHECK_GE}
      - {id: dcheck-eq, macro: DCHECK_EQ}
      - {id: dcheck-ne, macro: DCHECK_NE}
      - {id: dcheck-lt, macro: DCHECK_LT}
      - {id: dcheck-le, macro: DCHECK_LE}
      - {id: dcheck-gt, macro: DCHECK_GT}
      - {id: dcheck-ge, macro: DCHECK_GE}
    macro: ${macro}
    removed: true
    rename: TORCH_${macro}
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { ${macro}(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_${macro}(x.dim(), 2); }

  - id: dispatch-all-types-and-half
    macro: AT_DISPATCH_ALL_TYPES_AND_HALF($rest...)
    replace: AT_DISPATCH_ALL_TYPES_AND(at::kHalf, $rest...)
    exact: true
    why: >-
      The macro is gone. AT_DISPATCH_FLOATING_TYPES_AND_HALF is no substitute, since it has no
      integer types.
    examples:
      - before: void f(at::Tensor x) { AT_DISPATCH_ALL_TYPES_AND_HALF(x.scalar_type(), "f", [] {}); }
        after: void f(at::Tensor x) { AT_DISPATCH_ALL_TYPES_AND(at::kHalf, x.scalar_type(), "f", [] {}); }

  - id: dispatch-all-types-and-half-and-complex
    macro: AT_DISPATCH_ALL_TYPES_AND_HALF_AND_COMPLEX($rest...)
    replace: AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(at::kHalf, $rest...)
    exact: true
    since: "1.6"
    why: The macro is gone.
    examples:
      - before: void f(at::Tensor x) { AT_DISPATCH_ALL_TYPES_AND_HALF_AND_COMPLEX(x.scalar_type(), "f", [] {}); }
        after: void f(at::Tensor x) { AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(at::kHalf, x.scalar_type(), "f", [] {}); }

  - id: ${id}
    for_each:
      - {id: private-case-type, name: "", example: ""}
      - {id: private-case-type-named, name: "$name, ", example: "\"f\", "}
    macro: AT_PRIVATE_CASE_TYPE(${name}$tag, $type, $body...)
    removed: true
    replace: "case $tag: { using scalar_t [[maybe_unused]] = $type; return $body...(); }"
    exact: true
    why: The macro is gone. Writing out what it did leaves the switch around it as it is.
    examples:
      - before: void f(at::ScalarType s) { switch (s) { AT_PRIVATE_CASE_TYPE(${example}at::kFloat, float, [] {}) } }
        after: "void f(at::ScalarType s) { switch (s) { case at::kFloat: { using scalar_t [[maybe_unused]] = float; return [] {}(); } } }"
