# Reading a tensor's elements. The generic accessors are the same types as the old ones, so the index
# width cannot change.
tables:
  element-types:
    - {id: float, name: Float, type: float}
    - {id: double, name: Double, type: double}
    - {id: int, name: Int, type: int}
    - {id: long, name: Long, type: int64_t}
    - {id: short, name: Short, type: int16_t}
    - {id: byte, name: Byte, type: uint8_t}
    - {id: char, name: Char, type: int8_t}

rules:
  - id: data
    method: at::Tensor::data
    template_args: [_]
    rename: data_ptr
    since: "1.6"
    exact: true
    why: data<T>() is deprecated, and only calls data_ptr<T>().
    examples:
      - before: float *f(at::Tensor x) { return x.data<float>(); }
        after: float *f(at::Tensor x) { return x.data_ptr<float>(); }

  - id: int-list
    type: at::IntList
    rename: IntArrayRef
    exact: true
    why: IntList is a deprecated name for IntArrayRef.
    examples:
      - before: at::Tensor f(at::IntList shape) { return at::zeros(shape); }
        after: at::Tensor f(at::IntArrayRef shape) { return at::zeros(shape); }

  - id: packed-accessor
    method: at::Tensor::packed_accessor
    rename: generic_packed_accessor
    since: "1.6"
    exact: true
    why: packed_accessor is deprecated, and only calls generic_packed_accessor.
    examples:
      - before: auto f(at::Tensor x) { return x.packed_accessor<float, 2, at::DefaultPtrTraits, size_t>(); }
        after: auto f(at::Tensor x) { return x.generic_packed_accessor<float, 2, at::DefaultPtrTraits, size_t>(); }

  - id: packed-accessor-type
    type: at::PackedTensorAccessor
    rename: GenericPackedTensorAccessor
    since: "1.6"
    exact: true
    why: PackedTensorAccessor is a deprecated name for GenericPackedTensorAccessor.
    examples:
      - before: float f(at::PackedTensorAccessor<float, 1> a) { return a[0]; }
        after: float f(at::GenericPackedTensorAccessor<float, 1> a) { return a[0]; }

  - id: short-accessor-32
    method: at::Tensor::packed_accessor
    template_args: [_, _, _, int32_t]
    rename: packed_accessor32
    keep_template_args: 3
    since: "1.4"
    opt_in: true
    why: The same type in fewer words. Unlike the old name, it throws for more than 2^31 - 1 elements.
    examples:
      - before: auto f(at::Tensor x) { return x.packed_accessor<float, 2, at::DefaultPtrTraits, int>(); }
        after: auto f(at::Tensor x) { return x.packed_accessor32<float, 2, at::DefaultPtrTraits>(); }

  - id: short-accessor-64
    method: at::Tensor::packed_accessor
    template_args: [_, _, _, int64_t]
    rename: packed_accessor64
    keep_template_args: 3
    since: "1.4"
    opt_in: true
    why: The same type in fewer words; the default index type is int64_t.
    examples:
      - before: auto f(at::Tensor x) { return x.packed_accessor<float, 2>(); }
        after: auto f(at::Tensor x) { return x.packed_accessor64<float, 2>(); }

  - id: short-accessor-type-32
    type: at::PackedTensorAccessor
    template_args: [_, _, _, int32_t]
    rename: PackedTensorAccessor32
    keep_template_args: 3
    since: "1.4"
    exact: true
    opt_in: true
    why: The same type in fewer words.
    examples:
      - before: void f(std::vector<at::PackedTensorAccessor<float, 1, at::DefaultPtrTraits, int32_t>> a);
        after: void f(std::vector<at::PackedTensorAccessor32<float, 1, at::DefaultPtrTraits>> a);

  - id: short-accessor-type-64
    type: at::PackedTensorAccessor
    template_args: [_, _, _, int64_t]
    rename: PackedTensorAccessor64
    keep_template_args: 3
    since: "1.4"
    exact: true
    opt_in: true
    why: The same type in fewer words; the default index type is int64_t.
    examples:
      - before: void f(at::PackedTensorAccessor<float, 1> a);
        after: void f(at::PackedTensorAccessor64<float, 1> a);

  - id: to-c-${id}
    for_each: element-types
    method: at::Tensor::toC${name}
    rename: item<${type}>
    exact: true
    why: toC${name}() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toC${name}(); }
        after: void f(at::Tensor x) { x.item<${type}>(); }

  - id: to-${id}-data
    for_each: element-types
    method: at::Tensor::to${name}Data
    rename: data_ptr<${type}>
    exact: true
    since: "1.6"
    why: to${name}Data() is gone.
    examples:
      - before: void f(at::Tensor x) { x.to${name}Data(); }
        after: void f(at::Tensor x) { x.data_ptr<${type}>(); }
