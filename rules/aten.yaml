# yaml-language-server: $schema=schema.json
version: 1
pack: aten
external: true
prelude: "#include <ATen/ATen.h>"
message_macros: ["*CHECK*", "*ASSERT*", "*ENFORCE*", "EXPECT_*", "AT_ERROR", "check*", "*Check*", "*Errchk"]

rules:
  - id: data
    method: at::Tensor::data
    template_args: [_]
    rename: data_ptr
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

  - id: check
    macro: AT_CHECK
    rename: TORCH_CHECK
    exact: true
    why: AT_CHECK was renamed in PyTorch 1.2, and later removed.
    examples:
      - before: void f(at::Tensor x) { AT_CHECK(x.dim() == 2, "expected a matrix"); }
        after: void f(at::Tensor x) { TORCH_CHECK(x.dim() == 2, "expected a matrix"); }

  # type() held a backend and a dtype. What replaces it depends on which of the two is wanted.

  - id: type-dispatch
    match: $t.type()
    where: {t: at::Tensor}
    used: {argument_of: "::detail::scalar_type"}
    replace: $t.scalar_type()
    exact: true
    why: Since PyTorch 2.6 the dispatch macros take only a ScalarType.
    examples:
      - before: void f(at::Tensor x) { AT_DISPATCH_FLOATING_TYPES(x.type(), "f", [&] {}); }
        after: void f(at::Tensor x) { AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "f", [&] {}); }

  - id: type-is-cuda
    match: $t.type().is_cuda()
    where: {t: at::Tensor}
    replace: $t.is_cuda()
    exact: true
    why: type() is deprecated, and the tensor knows its device.
    examples:
      - before: bool f(at::Tensor x) { return x.type().is_cuda(); }
        after: bool f(at::Tensor x) { return x.is_cuda(); }

  - id: type-scalar-type
    match: $t.type().scalarType()
    where: {t: at::Tensor}
    replace: $t.scalar_type()
    exact: true
    why: type() is deprecated, and the tensor knows its dtype.
    examples:
      - before: bool f(at::Tensor x) { return x.type().scalarType() == at::kFloat; }
        after: bool f(at::Tensor x) { return x.scalar_type() == at::kFloat; }

  - id: type-meta
    match: $t.type().typeMeta()
    where: {t: at::Tensor}
    replace: $t.dtype()
    exact: true
    why: type() is deprecated, and the tensor knows its dtype.
    examples:
      - before: size_t f(at::Tensor x) { return x.type().typeMeta().itemsize(); }
        after: size_t f(at::Tensor x) { return x.dtype().itemsize(); }

  - id: type-is-sparse
    match: $t.type().is_sparse()
    where: {t: at::Tensor}
    replace: $t.is_sparse()
    exact: true
    why: type() is deprecated, and the tensor knows its layout.
    examples:
      - before: bool f(at::Tensor x) { return x.type().is_sparse(); }
        after: bool f(at::Tensor x) { return x.is_sparse(); }

  - id: type-layout
    match: $t.type().layout()
    where: {t: at::Tensor}
    replace: $t.layout()
    exact: true
    why: type() is deprecated, and the tensor knows its layout.
    examples:
      - before: bool f(at::Tensor x) { return x.type().layout() == at::kStrided; }
        after: bool f(at::Tensor x) { return x.layout() == at::kStrided; }

  - id: type-device-type
    match: $t.type().device_type()
    where: {t: at::Tensor}
    replace: $t.device().type()
    exact: true
    why: type() is deprecated, and the tensor knows its device.
    examples:
      - before: bool f(at::Tensor x) { return x.type().device_type() == at::kCPU; }
        after: bool f(at::Tensor x) { return x.device().type() == at::kCPU; }

  - id: type-backend
    match: $t.type().backend()
    where: {t: at::Tensor}
    replace: $t.options().backend()
    exact: true
    why: A backend is a device and a layout, so is_cuda() alone would admit sparse tensors.
    examples:
      - before: bool f(at::Tensor x) { return x.type().backend() == at::Backend::CUDA; }
        after: bool f(at::Tensor x) { return x.options().backend() == at::Backend::CUDA; }

  - id: type-to-string
    match: $t.type().toString()
    where: {t: at::Tensor}
    replace: $t.toString()
    exact: true
    why: The tensor gives the same text; its scalar_type() would not.
    examples:
      - before: std::string f(at::Tensor x) { return x.type().toString(); }
        after: std::string f(at::Tensor x) { return x.toString(); }

  - id: type-equal
    match: $a.type() == $b.type()
    where: {a: at::Tensor, b: at::Tensor}
    replace: $a.options().type_equal($b.options())
    exact: true
    since: "1.6"
    why: Like the old test, type_equal compares backend and dtype, but not the GPU index.
    examples:
      - before: bool f(at::Tensor x, at::Tensor y) { return x.type() == y.type(); }
        after: bool f(at::Tensor x, at::Tensor y) { return x.options().type_equal(y.options()); }

  - id: type-not-equal
    match: $a.type() != $b.type()
    where: {a: at::Tensor, b: at::Tensor}
    replace: "!$a.options().type_equal($b.options())"
    exact: true
    since: "1.6"
    why: Like the old test, type_equal compares backend and dtype, but not the GPU index.
    examples:
      - before: bool f(at::Tensor x, at::Tensor y) { return x.type() != y.type(); }
        after: bool f(at::Tensor x, at::Tensor y) { return !x.options().type_equal(y.options()); }

  - id: type-options
    match: $t.type()
    where: {t: at::Tensor}
    used: {converted_to: at::TensorOptions}
    replace: $t.options()
    exact: true
    why: >-
      scalar_type() would compile here, and allocate on the CPU. options() keeps the device. It names
      the tensor's own GPU, where type() meant the current one.
    examples:
      - before: at::Tensor f(at::Tensor x) { return at::zeros({3}, x.type()); }
        after: at::Tensor f(at::Tensor x) { return at::zeros({3}, x.options()); }

  - id: type-options-dtype
    match: $t.type().toScalarType($s)
    where: {t: at::Tensor}
    used: {converted_to: at::TensorOptions}
    replace: $t.options().dtype($s)
    exact: true
    why: options() keeps the device. It names the tensor's own GPU, where type() meant the current one.
    examples:
      - before: at::Tensor f(at::Tensor x) { return at::empty({3}, x.type().toScalarType(at::kInt)); }
        after: at::Tensor f(at::Tensor x) { return at::empty({3}, x.options().dtype(at::kInt)); }

  - id: type-to
    match: $t.type()
    where: {t: at::Tensor}
    used: {argument_of: at::Tensor::to}
    replace: $t.options()
    exact: true
    unsafe: true
    why: With options(), to() moves the data to that tensor's GPU; with type() it went to the current one.
    examples:
      - before: at::Tensor f(at::Tensor x, at::Tensor y) { return x.to(y.type()); }
        after: at::Tensor f(at::Tensor x, at::Tensor y) { return x.to(y.options()); }

  - id: type-to-dtype
    match: $t.type().toScalarType($s)
    where: {t: at::Tensor}
    used: {argument_of: at::Tensor::to}
    replace: $t.options().dtype($s)
    exact: true
    unsafe: true
    why: With options(), to() moves the data to that tensor's GPU; with type() it went to the current one.
    examples:
      - before: at::Tensor f(at::Tensor x, at::Tensor y) { return x.to(y.type().toScalarType(at::kInt)); }
        after: at::Tensor f(at::Tensor x, at::Tensor y) { return x.to(y.options().dtype(at::kInt)); }

  - id: type
    method: at::Tensor::type
    args: 0
    why: type() is deprecated, and no one replacement suits every use of its result.
    advice: >-
      use scalar_type() where only the dtype matters, options() to make a tensor like this one, and
      device() for the device
    examples:
      - before: void f(at::Tensor x) { auto &kept = x.type(); }

  # The generic accessors are the same types as the old ones, so the index width cannot change.

  - id: packed-accessor
    method: at::Tensor::packed_accessor
    rename: generic_packed_accessor
    exact: true
    why: packed_accessor is deprecated, and only calls generic_packed_accessor.
    examples:
      - before: auto f(at::Tensor x) { return x.packed_accessor<float, 2, at::DefaultPtrTraits, size_t>(); }
        after: auto f(at::Tensor x) { return x.generic_packed_accessor<float, 2, at::DefaultPtrTraits, size_t>(); }

  - id: packed-accessor-type
    type: at::PackedTensorAccessor
    rename: GenericPackedTensorAccessor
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
    exact: true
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
    exact: true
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
    exact: true
    opt_in: true
    why: The same type in fewer words; the default index type is int64_t.
    examples:
      - before: void f(at::PackedTensorAccessor<float, 1> a);
        after: void f(at::PackedTensorAccessor64<float, 1> a);

  - id: cxx-standard
    build: cxx-standard
    why: PyTorch's headers refuse a standard older than their own, which is C++20 in 2.14.
    examples:
      - file: setup.py
        before: torch_extension(extra_compile_args=["-O3", "-std=c++14"])
        after: torch_extension(extra_compile_args=["-O3", "-std=c++20"])
