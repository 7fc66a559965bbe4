version: 1
pack: acme
prelude: "#include <acme/tensor.h>"
message_macros: ["ACME_CHECK", "ACME_ENFORCE"]
rules:
  - {id: ndim, method: acme::Tensor::ndim, rename: dim}
  - {id: size, method: acme::Tensor::size, args: 0, rename: numel}
  - {id: dim, method: acme::Tensor::dim, args: 1, rename: size}
  - {id: dims, method: acme::Tensor::dims, rename: sizes}
  - {id: meta, method: acme::Tensor::meta, rename: dtype}
  - {id: data, method: acme::Tensor::data, template_args: [_], rename: data_ptr}
  - {id: accessor, method: acme::Tensor::accessor, rename: generic_accessor}
  - {id: accessor-type, type: acme::Accessor, rename: GenericAccessor}
  - {id: device, function: acme::old_device, rename: new_device}
  - {id: check, macro: ACME_CHECK, rename: ACME_ENFORCE}
  - {id: atomic, header: acme/old_atomic.h, rename: acme/atomic.h}
  - {id: utils, header: acme/old_utils.h, rename: [acme/atomic.h, acme/math.h]}
  - id: is-fast
    match: $t.kind().is_fast()
    where: {t: acme::Tensor}
    replace: $t.is_fast()
  - id: same-kind
    match: $a.kind() == $b.kind()
    where: {a: acme::Tensor, b: acme::Tensor}
    replace: $a.same_kind($b)
  - id: other-kind
    match: $a.kind() != $b.kind()
    where: {a: acme::Tensor, b: acme::Tensor}
    replace: "!$a.same_kind($b)"
  - id: make
    match: acme::make($k, $n)
    replace: acme::zeros($n, $k)
  - {id: kind, method: acme::Tensor::kind, advice: ask the tensor itself}
