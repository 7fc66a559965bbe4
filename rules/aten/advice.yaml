# Code that still builds, and may no longer mean what it did.
rules:
  - id: assertm
    macro: AT_ASSERTM
    rename: TORCH_CHECK
    since: "1.4"
    statement: true
    exact: true
    advisory: true
    why: A failure of AT_ASSERTM asks the user to report a bug in PyTorch.
    examples:
      - before: void f(at::Tensor x) { AT_ASSERTM(x.defined(), "none"); }
        after: void f(at::Tensor x) { TORCH_CHECK(x.defined(), "none"); }

  - id: error
    macro: AT_ERROR($message...)
    replace: TORCH_CHECK(false, $message...)
    since: "1.4"
    statement: true
    exact: true
    advisory: true
    why: AT_ERROR is deprecated, though only in a comment.
    examples:
      - before: void f(at::Tensor x) { if (x.dim()) AT_ERROR("rank"); else return; }
        after: void f(at::Tensor x) { if (x.dim()) { TORCH_CHECK(false, "rank"); } else return; }

  - id: ${id}-as-mask
    for_each:
      - {id: byte, constant: at::kByte, header: ATen/ATen.h}
      - {id: uint8, constant: torch::kUInt8, header: torch/types.h}
    constant: ${constant}
    used:
      parameter: mask
      argument_of: [at::Tensor::masked_fill, at::Tensor::masked_fill_, at::Tensor::masked_scatter,
        at::Tensor::masked_scatter_, at::Tensor::masked_select, at::masked_fill, at::masked_scatter,
        at::masked_select, at::masked_select_out]
    why: This tensor is used as a mask, and a uint8 mask is now refused at run time.
    advice: it is used as a mask, which now has to be bool; write kBool, and read it through bool *
    examples:
      - before: |
          #include <${header}>
          void f(at::Tensor x) {
            auto chosen = at::zeros({2}, at::dtype(${constant}));
            x.masked_fill_(chosen, 1);
          }

  - id: byte-mask
    constant: at::kByte
    advisory: true
    why: masked_select and masked_fill_ now refuse a uint8 mask at run time.
    advice: if this tensor is a mask, make it at::kBool; if it is read through uint8_t *, leave it
    examples:
      - before: at::Tensor f(at::Tensor x) { return x.to(at::kByte); }

  - id: integer-division
    match: $a.div($b)
    where: {a: at::Tensor}
    advisory: true
    why: Dividing integer tensors now gives floating point.
    advice: for integer tensors, use at::div(a, b, "trunc"); floor_divide rounds down
    examples:
      - before: void f(at::Tensor x) { x.div(x); }

  - id: full-dtype
    match: at::full($sizes, $value)
    where: {value: int}
    advisory: true
    why: An integer fill value used to give a float tensor, and now gives int64.
    advice: pass the dtype
    examples:
      - before: void f() { at::full({2}, 1); }
