# yaml-language-server: $schema=schema.json
version: 1
pack: aten
external: true
prelude: "#include <ATen/ATen.h>"
message_macros: ["*CHECK*", "*ASSERT*", "*ENFORCE*", "EXPECT_*", "AT_ERROR", "TH*", "check*", "*Check*", "*Errchk"]
version_macros: ["*TORCH*VERSION*", "*TORCH_[0-9]*", "*TORCH_[GL][ET]_*", "*ATEN_VERSION*", "VERSION_[GL][ET]_*"]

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

  # Check, warning and export macros.

  - id: warn
    macro: AT_WARN
    rename: TORCH_WARN
    exact: true
    since: "1.6"
    why: AT_WARN was renamed, and later removed.
    examples:
      - before: void f(at::Tensor x) { AT_WARN("slow"); }
        after: void f(at::Tensor x) { TORCH_WARN("slow"); }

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
    removed: true
    exact: true
    why: CAFFE2_API is gone, and meant the same.
    examples:
      - before: CAFFE2_API void f();
        after: TORCH_API void f();

  - id: assertm-semicolon
    macro: AT_ASSERTM
    needs_semicolon: true
    exact: true
    why: AT_ASSERTM has become a do-while statement, which needs its semicolon.
    examples:
      - before: void f(at::Tensor x) { AT_ASSERTM(x.defined(), "none") }
        after: void f(at::Tensor x) { AT_ASSERTM(x.defined(), "none"); }

  - id: assert-semicolon
    macro: AT_ASSERT
    needs_semicolon: true
    exact: true
    why: AT_ASSERT has become a do-while statement, which needs its semicolon.
    examples:
      - before: void f(at::Tensor x) { AT_ASSERT(x.defined()) }
        after: void f(at::Tensor x) { AT_ASSERT(x.defined()); }

  - id: error-semicolon
    macro: AT_ERROR
    needs_semicolon: true
    exact: true
    why: AT_ERROR has become a do-while statement, which needs its semicolon.
    examples:
      - before: void f(at::Tensor x) { AT_ERROR("never") }
        after: void f(at::Tensor x) { AT_ERROR("never"); }

  - id: check-eq
    macro: CHECK_EQ
    removed: true
    rename: TORCH_CHECK_EQ
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { CHECK_EQ(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_CHECK_EQ(x.dim(), 2); }

  - id: check-ne
    macro: CHECK_NE
    removed: true
    rename: TORCH_CHECK_NE
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { CHECK_NE(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_CHECK_NE(x.dim(), 2); }

  - id: check-lt
    macro: CHECK_LT
    removed: true
    rename: TORCH_CHECK_LT
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { CHECK_LT(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_CHECK_LT(x.dim(), 2); }

  - id: check-le
    macro: CHECK_LE
    removed: true
    rename: TORCH_CHECK_LE
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { CHECK_LE(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_CHECK_LE(x.dim(), 2); }

  - id: check-gt
    macro: CHECK_GT
    removed: true
    rename: TORCH_CHECK_GT
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { CHECK_GT(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_CHECK_GT(x.dim(), 2); }

  - id: check-ge
    macro: CHECK_GE
    removed: true
    rename: TORCH_CHECK_GE
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { CHECK_GE(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_CHECK_GE(x.dim(), 2); }

  - id: dcheck-eq
    macro: DCHECK_EQ
    removed: true
    rename: TORCH_DCHECK_EQ
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { DCHECK_EQ(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_DCHECK_EQ(x.dim(), 2); }

  - id: dcheck-ne
    macro: DCHECK_NE
    removed: true
    rename: TORCH_DCHECK_NE
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { DCHECK_NE(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_DCHECK_NE(x.dim(), 2); }

  - id: dcheck-lt
    macro: DCHECK_LT
    removed: true
    rename: TORCH_DCHECK_LT
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { DCHECK_LT(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_DCHECK_LT(x.dim(), 2); }

  - id: dcheck-le
    macro: DCHECK_LE
    removed: true
    rename: TORCH_DCHECK_LE
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { DCHECK_LE(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_DCHECK_LE(x.dim(), 2); }

  - id: dcheck-gt
    macro: DCHECK_GT
    removed: true
    rename: TORCH_DCHECK_GT
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { DCHECK_GT(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_DCHECK_GT(x.dim(), 2); }

  - id: dcheck-ge
    macro: DCHECK_GE
    removed: true
    rename: TORCH_DCHECK_GE
    since: "1.13"
    why: >-
      PyTorch no longer defines glog's name. A failure throws from 2.10 on, where it used to abort.
    examples:
      - before: void f(at::Tensor x) { DCHECK_GE(x.dim(), 2); }
        after: void f(at::Tensor x) { TORCH_DCHECK_GE(x.dim(), 2); }

  # Dispatch macros.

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

  - id: private-case-type
    macro: AT_PRIVATE_CASE_TYPE($tag, $type, $body...)
    removed: true
    replace: "case $tag: { using scalar_t [[maybe_unused]] = $type; return $body...(); }"
    exact: true
    why: The macro is gone. Writing out what it did leaves the switch around it as it is.
    examples:
      - before: void f(at::ScalarType s) { switch (s) { AT_PRIVATE_CASE_TYPE(at::kFloat, float, [] {}) } }
        after: "void f(at::ScalarType s) { switch (s) { case at::kFloat: { using scalar_t [[maybe_unused]] = float; return [] {}(); } } }"

  # Factories that took the type first. The type itself is kept, and so is the device.

  - id: type-first-empty
    match: at::empty($type, $sizes)
    where: {type: at::DeprecatedTypeProperties}
    replace: at::empty($sizes, $type)
    exact: true
    why: The type now comes last.
    examples:
      - before: void f() { at::empty(at::CUDA(at::kLong), {2, 3}); }
        after: void f() { at::empty({2, 3}, at::CUDA(at::kLong)); }

  - id: type-first-zeros
    match: at::zeros($type, $sizes)
    where: {type: at::DeprecatedTypeProperties}
    replace: at::zeros($sizes, $type)
    exact: true
    why: The type now comes last.
    examples:
      - before: void f() { at::zeros(at::CUDA(at::kLong), {2, 3}); }
        after: void f() { at::zeros({2, 3}, at::CUDA(at::kLong)); }

  - id: type-first-ones
    match: at::ones($type, $sizes)
    where: {type: at::DeprecatedTypeProperties}
    replace: at::ones($sizes, $type)
    exact: true
    why: The type now comes last.
    examples:
      - before: void f() { at::ones(at::CUDA(at::kLong), {2, 3}); }
        after: void f() { at::ones({2, 3}, at::CUDA(at::kLong)); }

  - id: type-first-rand
    match: at::rand($type, $sizes)
    where: {type: at::DeprecatedTypeProperties}
    replace: at::rand($sizes, $type)
    exact: true
    why: The type now comes last.
    examples:
      - before: void f() { at::rand(at::CUDA(at::kLong), {2, 3}); }
        after: void f() { at::rand({2, 3}, at::CUDA(at::kLong)); }

  - id: type-first-randn
    match: at::randn($type, $sizes)
    where: {type: at::DeprecatedTypeProperties}
    replace: at::randn($sizes, $type)
    exact: true
    why: The type now comes last.
    examples:
      - before: void f() { at::randn(at::CUDA(at::kLong), {2, 3}); }
        after: void f() { at::randn({2, 3}, at::CUDA(at::kLong)); }

  - id: type-first-full
    match: at::full($type, $sizes, $value)
    where: {type: at::DeprecatedTypeProperties}
    replace: at::full($sizes, $value, $type)
    exact: true
    why: The type now comes last.
    examples:
      - before: void f() { at::full(at::CUDA(at::kLong), {2, 3}, 1.5); }
        after: void f() { at::full({2, 3}, 1.5, at::CUDA(at::kLong)); }

  # Methods that are gone.

  - id: to-c-float
    method: at::Tensor::toCFloat
    rename: item<float>
    exact: true
    why: toCFloat() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toCFloat(); }
        after: void f(at::Tensor x) { x.item<float>(); }

  - id: to-float-data
    method: at::Tensor::toFloatData
    rename: data_ptr<float>
    exact: true
    since: "1.6"
    why: toFloatData() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toFloatData(); }
        after: void f(at::Tensor x) { x.data_ptr<float>(); }

  - id: to-c-double
    method: at::Tensor::toCDouble
    rename: item<double>
    exact: true
    why: toCDouble() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toCDouble(); }
        after: void f(at::Tensor x) { x.item<double>(); }

  - id: to-double-data
    method: at::Tensor::toDoubleData
    rename: data_ptr<double>
    exact: true
    since: "1.6"
    why: toDoubleData() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toDoubleData(); }
        after: void f(at::Tensor x) { x.data_ptr<double>(); }

  - id: to-c-int
    method: at::Tensor::toCInt
    rename: item<int>
    exact: true
    why: toCInt() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toCInt(); }
        after: void f(at::Tensor x) { x.item<int>(); }

  - id: to-int-data
    method: at::Tensor::toIntData
    rename: data_ptr<int>
    exact: true
    since: "1.6"
    why: toIntData() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toIntData(); }
        after: void f(at::Tensor x) { x.data_ptr<int>(); }

  - id: to-c-long
    method: at::Tensor::toCLong
    rename: item<int64_t>
    exact: true
    why: toCLong() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toCLong(); }
        after: void f(at::Tensor x) { x.item<int64_t>(); }

  - id: to-long-data
    method: at::Tensor::toLongData
    rename: data_ptr<int64_t>
    exact: true
    since: "1.6"
    why: toLongData() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toLongData(); }
        after: void f(at::Tensor x) { x.data_ptr<int64_t>(); }

  - id: to-c-short
    method: at::Tensor::toCShort
    rename: item<int16_t>
    exact: true
    why: toCShort() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toCShort(); }
        after: void f(at::Tensor x) { x.item<int16_t>(); }

  - id: to-short-data
    method: at::Tensor::toShortData
    rename: data_ptr<int16_t>
    exact: true
    since: "1.6"
    why: toShortData() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toShortData(); }
        after: void f(at::Tensor x) { x.data_ptr<int16_t>(); }

  - id: to-c-byte
    method: at::Tensor::toCByte
    rename: item<uint8_t>
    exact: true
    why: toCByte() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toCByte(); }
        after: void f(at::Tensor x) { x.item<uint8_t>(); }

  - id: to-byte-data
    method: at::Tensor::toByteData
    rename: data_ptr<uint8_t>
    exact: true
    since: "1.6"
    why: toByteData() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toByteData(); }
        after: void f(at::Tensor x) { x.data_ptr<uint8_t>(); }

  - id: to-c-char
    method: at::Tensor::toCChar
    rename: item<int8_t>
    exact: true
    why: toCChar() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toCChar(); }
        after: void f(at::Tensor x) { x.item<int8_t>(); }

  - id: to-char-data
    method: at::Tensor::toCharData
    rename: data_ptr<int8_t>
    exact: true
    since: "1.6"
    why: toCharData() is gone.
    examples:
      - before: void f(at::Tensor x) { x.toCharData(); }
        after: void f(at::Tensor x) { x.data_ptr<int8_t>(); }

  - id: is-variable
    method: at::Tensor::is_variable
    removed: true
    why: PyTorch has removed it.
    advice: >-
      delete the test, since every tensor is a variable; it was false only under a guard that
      excludes autograd
    examples:
      - before: void f(at::Tensor x) { x.is_variable(); }

  - id: refine-names
    method: at::Tensor::refine_names
    removed: true
    why: PyTorch has removed it.
    advice: named tensors are gone; keep track of dimensions by index
    examples:
      - before: void f(at::Tensor x) { x.refine_names(x); }

  - id: rename
    method: at::Tensor::rename
    removed: true
    why: PyTorch has removed it.
    advice: named tensors are gone; keep track of dimensions by index
    examples:
      - before: void f(at::Tensor x) { x.rename(x); }

  - id: align-to
    method: at::Tensor::align_to
    removed: true
    why: PyTorch has removed it.
    advice: named tensors are gone; keep track of dimensions by index
    examples:
      - before: void f(at::Tensor x) { x.align_to(x); }

  - id: align-as
    method: at::Tensor::align_as
    removed: true
    why: PyTorch has removed it.
    advice: named tensors are gone; keep track of dimensions by index
    examples:
      - before: void f(at::Tensor x) { x.align_as(x); }

  - id: dimname
    type: at::Dimname
    removed: true
    why: PyTorch has removed it.
    advice: named tensors are gone; keep track of dimensions by index
    examples:
      - before: void f(at::Tensor x) { at::Dimname *name; }

  - id: type-tensor
    method: at::DeprecatedTypeProperties::tensor
    why: PyTorch has removed it.
    advice: use at::empty(sizes, options); at::tensor would make a tensor that holds the sizes
    examples:
      - before: void f() { at::CPU(at::kFloat).tensor(3); }

  - id: type-zeros
    method: at::DeprecatedTypeProperties::zeros
    why: PyTorch has removed it.
    advice: use at::zeros(sizes, options)
    examples:
      - before: void f() { at::CPU(at::kFloat).zeros(3); }

  - id: type-ones
    method: at::DeprecatedTypeProperties::ones
    why: PyTorch has removed it.
    advice: use at::ones(sizes, options)
    examples:
      - before: void f() { at::CPU(at::kFloat).ones(3); }

  - id: context-stream
    method: at::Context::getCurrentCUDAStream
    why: PyTorch has removed it.
    advice: use at::cuda::getCurrentCUDAStream().stream() from <ATen/cuda/CUDAContext.h>
    examples:
      - before: void f() { at::globalContext().getCurrentCUDAStream(); }

  - id: non-variable-type
    function: at::getNonVariableType
    why: PyTorch has removed it.
    advice: use TensorOptions, as in at::device(at::kCPU).dtype(at::kFloat)
    examples:
      - before: void f() { at::getNonVariableType(at::Backend::CPU, at::kFloat); }

  - id: non-variable-properties
    function: at::getNonVariableDeprecatedTypeProperties
    why: PyTorch has removed it.
    advice: use TensorOptions, as in at::device(at::kCPU).dtype(at::kFloat)
    examples:
      - before: void f() { at::getNonVariableDeprecatedTypeProperties(at::Backend::CPU, at::kFloat); }

  - id: type-class
    type: at::Type
    why: The class is gone.
    advice: use at::TensorOptions to make tensors, and at::ScalarType where only the dtype matters
    examples:
      - before: |
          #include <ATen/Type.h>
          void f(const at::Type &type);

  - id: as-variable-ref
    function: torch::autograd::as_variable_ref
    why: PyTorch has removed it.
    advice: use the tensor itself, which is a variable
    examples:
      - before: |
          #include <torch/csrc/autograd/variable.h>
          void f(at::Tensor x) { torch::autograd::as_variable_ref(x); }

  # Autograd, autocast and generators.

  - id: non-variable-type-mode
    type: at::AutoNonVariableTypeMode
    rename: AutoDispatchBelowAutograd
    exact: true
    since: "1.10"
    why: >-
      This guard excludes the same keys. The two that the deprecation message names exclude more.
    examples:
      - before: void f() { at::AutoNonVariableTypeMode guard; }
        after: void f() { at::AutoDispatchBelowAutograd guard; }

  - id: autocast-is-enabled
    match: at::autocast::is_enabled()
    replace: at::autocast::is_autocast_enabled(at::kCUDA)
    exact: true
    since: "2.4"
    why: The autocast functions now take the device type.
    examples:
      - before: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::is_enabled(); }
        after: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::is_autocast_enabled(at::kCUDA); }

  - id: autocast-set-enabled
    match: at::autocast::set_enabled($on)
    replace: at::autocast::set_autocast_enabled(at::kCUDA, $on)
    exact: true
    since: "2.4"
    why: The autocast functions now take the device type.
    examples:
      - before: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::set_enabled(true); }
        after: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::set_autocast_enabled(at::kCUDA, true); }

  - id: autocast-gpu-dtype
    match: at::autocast::get_autocast_gpu_dtype()
    replace: at::autocast::get_autocast_dtype(at::kCUDA)
    exact: true
    since: "2.4"
    why: The autocast functions now take the device type.
    examples:
      - before: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::get_autocast_gpu_dtype(); }
        after: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::get_autocast_dtype(at::kCUDA); }

  - id: autocast-set-gpu-dtype
    match: at::autocast::set_autocast_gpu_dtype($s)
    replace: at::autocast::set_autocast_dtype(at::kCUDA, $s)
    exact: true
    since: "2.4"
    why: The autocast functions now take the device type.
    examples:
      - before: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::set_autocast_gpu_dtype(at::kHalf); }
        after: |
          #include <ATen/autocast_mode.h>
          void f() { at::autocast::set_autocast_dtype(at::kCUDA, at::kHalf); }

  - id: lazy-init-cuda
    match: $c.lazyInitCUDA()
    where: {c: at::Context}
    replace: $c.lazyInitDevice(at::kCUDA)
    exact: true
    since: "2.6"
    why: lazyInitCUDA() warns at run time.
    examples:
      - before: void f() { at::globalContext().lazyInitCUDA(); }
        after: void f() { at::globalContext().lazyInitDevice(at::kCUDA); }

  - id: caching-host-allocator
    match: at::cuda::getCachingHostAllocator()
    replace: at::getHostAllocator(at::kCUDA)
    exact: true
    since: "2.8"
    why: getCachingHostAllocator() is deprecated.
    examples:
      - before: |
          #include <ATen/cuda/CachingHostAllocator.h>
          void f() { at::cuda::getCachingHostAllocator(); }
        after: |
          #include <ATen/cuda/CachingHostAllocator.h>
          void f() { at::getHostAllocator(at::kCUDA); }

  - id: cpu-generator
    type: at::CPUGenerator
    rename: CPUGeneratorImpl
    exact: true
    since: "1.6"
    why: The class was renamed.
    examples:
      - before: |
          #include <ATen/CPUGenerator.h>
          at::CPUGenerator *generator;
        after: |
          #include <ATen/CPUGeneratorImpl.h>
          at::CPUGeneratorImpl *generator;

  - id: cuda-generator
    type: at::CUDAGenerator
    rename: CUDAGeneratorImpl
    exact: true
    since: "1.6"
    why: The class was renamed.
    examples:
      - before: |
          #include <ATen/CUDAGenerator.h>
          at::CUDAGenerator *generator;
        after: |
          #include <ATen/cuda/CUDAGeneratorImpl.h>
          at::CUDAGeneratorImpl *generator;

  # Operator registration.

  - id: register-operators
    type: torch::jit::RegisterOperators
    removed: true
    rename: torch::RegisterOperators
    exact: true
    why: >-
      The class in torch::jit no longer takes a name and a function. TORCH_LIBRARY is the current
      way, but may appear only once for each namespace.
    examples:
      - before: |
          #include <torch/script.h>
          static auto ops = torch::jit::RegisterOperators("my::relu", &at::relu);
        after: |
          #include <torch/script.h>
          static auto ops = torch::RegisterOperators("my::relu", &at::relu);

  # Utilities that the standard library has taken over.

  - id: guts-make-unique
    function: c10::guts::make_unique
    removed: true
    rename: std::make_unique
    includes: memory
    why: PyTorch has removed its copy.
    examples:
      - before: auto p = c10::guts::make_unique<int>(1);
        after: |
          #include <memory>
          auto p = std::make_unique<int>(1);

  - id: guts-void-t
    type: c10::guts::void_t
    removed: true
    rename: std::void_t
    includes: type_traits
    why: PyTorch has removed its copy.
    examples:
      - before: using V = c10::guts::void_t<int>;
        after: |
          #include <type_traits>
          using V = std::void_t<int>;

  - id: guts-conjunction
    type: c10::guts::conjunction
    removed: true
    rename: std::conjunction
    includes: type_traits
    why: PyTorch has removed its copy.
    examples:
      - before: using C = c10::guts::conjunction<>;
        after: |
          #include <type_traits>
          using C = std::conjunction<>;

  - id: guts-apply
    function: c10::guts::apply
    removed: true
    rename: std::apply
    includes: tuple
    why: PyTorch has removed its copy.
    examples:
      - before: void f() { c10::guts::apply([] {}, std::tuple<>()); }
        after: |
          #include <tuple>
          void f() { std::apply([] {}, std::tuple<>()); }

  - id: guts-to-string
    function: c10::guts::to_string
    rename: c10::str
    unsafe: true
    why: >-
      Unlike std::to_string, c10::str takes any printable type; but it writes floating-point numbers
      with fewer digits.
    examples:
      - before: auto s = c10::guts::to_string(1);
        after: auto s = c10::str(1);

  - id: guts-if-constexpr
    function: c10::guts::if_constexpr
    why: PyTorch has removed it.
    advice: use if constexpr; a return in the lambda then leaves the enclosing function
    examples:
      - before: void f() { c10::guts::if_constexpr<true>([] {}); }

  - id: variant
    type: c10::variant
    removed: true
    rename: std::variant
    includes: variant
    why: PyTorch has removed its copy.
    examples:
      - before: c10::variant<int, float> v;
        after: |
          #include <variant>
          std::variant<int, float> v;

  - id: value-or-else
    function: c10::value_or_else
    why: It is deprecated.
    advice: "write o ? *o : f(); value_or(f()) would always call f"
    examples:
      - before: int f(std::optional<int> o) { return c10::value_or_else(o, [] { return 1; }); }

  # Operators that are gone. Few of their replacements take the same arguments.

  - id: cholesky
    function: at::cholesky
    removed: true
    rename: linalg_cholesky
    exact: true
    since: "1.13"
    why: It takes the same arguments under its new name.
    examples:
      - before: void f(at::Tensor x) { at::cholesky(x, true); }
        after: void f(at::Tensor x) { at::linalg_cholesky(x, true); }

  - id: matrix-rank
    function: at::matrix_rank
    rename: linalg_matrix_rank
    exact: true
    unsafe: true
    since: "1.10"
    why: A second argument may now be read as a tolerance.
    examples:
      - before: void f(at::Tensor x) { at::matrix_rank(x); }
        after: void f(at::Tensor x) { at::linalg_matrix_rank(x); }

  - id: qr
    function: at::qr
    removed: true
    why: PyTorch has removed it.
    advice: "use at::linalg_qr(a, some ? \"reduced\" : \"complete\")"
    examples:
      - before: void f(at::Tensor x) { at::qr(x); }

  - id: symeig
    function: at::symeig
    removed: true
    why: PyTorch has removed it.
    advice: use at::linalg_eigh(a, "U") or linalg_eigvalsh; the default triangle is now the lower
    examples:
      - before: void f(at::Tensor x) { at::symeig(x); }

  - id: eig
    function: at::eig
    removed: true
    why: PyTorch has removed it.
    advice: use at::linalg_eig, whose results are complex and not pairs of reals
    examples:
      - before: void f(at::Tensor x) { at::eig(x); }

  - id: solve
    function: at::solve
    removed: true
    why: PyTorch has removed it.
    advice: use at::linalg_solve(a, b); the arguments swap, and it gives one tensor
    examples:
      - before: void f(at::Tensor x) { at::solve(x); }

  - id: gesv
    function: at::gesv
    removed: true
    why: PyTorch has removed it.
    advice: use at::linalg_solve(a, b); the arguments swap, and it gives one tensor
    examples:
      - before: void f(at::Tensor x) { at::gesv(x); }

  - id: lstsq
    function: at::lstsq
    removed: true
    why: PyTorch has removed it.
    advice: use at::linalg_lstsq(a, b); the arguments swap, and the solution has no residual rows
    examples:
      - before: void f(at::Tensor x) { at::lstsq(x); }

  - id: gels
    function: at::gels
    removed: true
    why: PyTorch has removed it.
    advice: use at::linalg_lstsq(a, b); the arguments swap, and the solution has no residual rows
    examples:
      - before: void f(at::Tensor x) { at::gels(x); }

  - id: rfft
    function: at::rfft
    removed: true
    why: PyTorch has removed it.
    advice: >-
      use at::fft_rfftn, or fft_fftn for two-sided output; the old second argument counts
      dimensions, and the new one is a signal length; normalized becomes "ortho", and view_as_real
      or view_as_complex restores the old layout
    examples:
      - before: void f(at::Tensor x) { at::rfft(x); }

  - id: irfft
    function: at::irfft
    removed: true
    why: PyTorch has removed it.
    advice: >-
      use at::fft_irfftn; the old second argument counts dimensions, and the new one is a signal
      length; normalized becomes "ortho", and view_as_real or view_as_complex restores the old
      layout
    examples:
      - before: void f(at::Tensor x) { at::irfft(x); }

  - id: fft
    function: at::fft
    removed: true
    why: PyTorch has removed it.
    advice: >-
      use at::fft_fftn; the old second argument counts dimensions, and the new one is a signal
      length; normalized becomes "ortho", and view_as_real or view_as_complex restores the old
      layout
    examples:
      - before: void f(at::Tensor x) { at::fft(x); }

  - id: ifft
    function: at::ifft
    removed: true
    why: PyTorch has removed it.
    advice: >-
      use at::fft_ifftn; the old second argument counts dimensions, and the new one is a signal
      length; normalized becomes "ortho", and view_as_real or view_as_complex restores the old
      layout
    examples:
      - before: void f(at::Tensor x) { at::ifft(x); }

  - id: potrf
    function: at::potrf
    removed: true
    why: PyTorch has removed it.
    advice: use at::linalg_cholesky(a, true); the default triangle is now the lower
    examples:
      - before: void f(at::Tensor x) { at::potrf(x); }

  - id: potrs
    function: at::potrs
    removed: true
    why: PyTorch has removed it.
    advice: use at::cholesky_solve(b, u, true)
    examples:
      - before: void f(at::Tensor x) { at::potrs(x); }

  - id: potri
    function: at::potri
    removed: true
    why: PyTorch has removed it.
    advice: use at::cholesky_inverse(u, true)
    examples:
      - before: void f(at::Tensor x) { at::potri(x); }

  - id: trtrs
    function: at::trtrs
    removed: true
    why: PyTorch has removed it.
    advice: use at::linalg_solve_triangular(a, b, upper); the arguments swap
    examples:
      - before: void f(at::Tensor x) { at::trtrs(x); }

  - id: btrifact
    function: at::btrifact
    removed: true
    why: PyTorch has removed it.
    advice: use at::linalg_lu_factor
    examples:
      - before: void f(at::Tensor x) { at::btrifact(x); }

  - id: btrisolve
    function: at::btrisolve
    removed: true
    why: PyTorch has removed it.
    advice: use at::linalg_lu_solve(lu, pivots, b); the right-hand side comes last
    examples:
      - before: void f(at::Tensor x) { at::btrisolve(x); }

  - id: pstrf
    function: at::pstrf
    removed: true
    why: PyTorch has removed it.
    advice: there is no replacement; factor without pivoting, with at::linalg_cholesky_ex
    examples:
      - before: void f(at::Tensor x) { at::pstrf(x); }

  - id: cudnn-convolution-backward-weight
    function: at::cudnn_convolution_backward_weight
    removed: true
    why: PyTorch has removed it.
    advice: use at::convolution_backward, with a mask that asks for the weight alone
    examples:
      - before: void f(at::Tensor x) { at::cudnn_convolution_backward_weight(x); }

  - id: thnn-conv2d-forward
    function: at::thnn_conv2d_forward
    removed: true
    why: PyTorch has removed it.
    advice: use at::convolution
    examples:
      - before: void f(at::Tensor x) { at::thnn_conv2d_forward(x); }

  - id: cholesky-method
    method: at::Tensor::cholesky
    removed: true
    why: PyTorch has removed it.
    advice: call the function that `tensorlift rules aten/cholesky` names
    examples:
      - before: void f(at::Tensor x) { x.cholesky(); }

  - id: qr-method
    method: at::Tensor::qr
    removed: true
    why: PyTorch has removed it.
    advice: call the function that `tensorlift rules aten/qr` names
    examples:
      - before: void f(at::Tensor x) { x.qr(); }

  - id: symeig-method
    method: at::Tensor::symeig
    removed: true
    why: PyTorch has removed it.
    advice: call the function that `tensorlift rules aten/symeig` names
    examples:
      - before: void f(at::Tensor x) { x.symeig(); }

  - id: eig-method
    method: at::Tensor::eig
    removed: true
    why: PyTorch has removed it.
    advice: call the function that `tensorlift rules aten/eig` names
    examples:
      - before: void f(at::Tensor x) { x.eig(); }

  - id: solve-method
    method: at::Tensor::solve
    removed: true
    why: PyTorch has removed it.
    advice: call the function that `tensorlift rules aten/solve` names
    examples:
      - before: void f(at::Tensor x) { x.solve(); }

  - id: lstsq-method
    method: at::Tensor::lstsq
    removed: true
    why: PyTorch has removed it.
    advice: call the function that `tensorlift rules aten/lstsq` names
    examples:
      - before: void f(at::Tensor x) { x.lstsq(); }

  - id: rfft-method
    method: at::Tensor::rfft
    removed: true
    why: PyTorch has removed it.
    advice: call the function that `tensorlift rules aten/rfft` names
    examples:
      - before: void f(at::Tensor x) { x.rfft(); }

  - id: irfft-method
    method: at::Tensor::irfft
    removed: true
    why: PyTorch has removed it.
    advice: call the function that `tensorlift rules aten/irfft` names
    examples:
      - before: void f(at::Tensor x) { x.irfft(); }

  - id: fft-method
    method: at::Tensor::fft
    removed: true
    why: PyTorch has removed it.
    advice: call the function that `tensorlift rules aten/fft` names
    examples:
      - before: void f(at::Tensor x) { x.fft(); }

  - id: ifft-method
    method: at::Tensor::ifft
    removed: true
    why: PyTorch has removed it.
    advice: call the function that `tensorlift rules aten/ifft` names
    examples:
      - before: void f(at::Tensor x) { x.ifft(); }

  - id: linalg-namespace
    namespace: torch::linalg
    removed: true
    why: PyTorch has removed it.
    advice: use the functions at::linalg_*, as in at::linalg_inv
    examples:
      - before: |
          #include <torch/types.h>
          void f(at::Tensor x) { torch::linalg::inv(x); }

  # Headers.

  - id: type-header
    header: ATen/Type.h
    rename: ATen/ATen.h
    why: The header has moved.
    examples:
      - before: "#include <ATen/Type.h>"
        after: "#include <ATen/ATen.h>"

  - id: core-backend-header
    header: ATen/core/Backend.h
    rename: c10/core/Backend.h
    why: The header has moved.
    examples:
      - before: "#include <ATen/core/Backend.h>"
        after: "#include <c10/core/Backend.h>"

  - id: half-header
    header: ATen/Half.h
    rename: c10/util/Half.h
    why: The header has moved.
    examples:
      - before: "#include <ATen/Half.h>"
        after: "#include <c10/util/Half.h>"

  - id: core-half-header
    header: ATen/core/Half.h
    rename: c10/util/Half.h
    why: The header has moved.
    examples:
      - before: "#include <ATen/core/Half.h>"
        after: "#include <c10/util/Half.h>"

  - id: c10-half-header
    header: c10/Half.h
    rename: c10/util/Half.h
    why: The header has moved.
    examples:
      - before: "#include <c10/Half.h>"
        after: "#include <c10/util/Half.h>"

  - id: error-header
    header: ATen/Error.h
    rename: c10/util/Exception.h
    why: The header has moved.
    examples:
      - before: "#include <ATen/Error.h>"
        after: "#include <c10/util/Exception.h>"

  - id: core-error-header
    header: ATen/core/Error.h
    rename: c10/util/Exception.h
    why: The header has moved.
    examples:
      - before: "#include <ATen/core/Error.h>"
        after: "#include <c10/util/Exception.h>"

  - id: optional-header
    header: ATen/optional.h
    rename: c10/util/Optional.h
    why: The header has moved.
    examples:
      - before: "#include <ATen/optional.h>"
        after: "#include <c10/util/Optional.h>"

  - id: core-optional-header
    header: ATen/core/optional.h
    rename: c10/util/Optional.h
    why: The header has moved.
    examples:
      - before: "#include <ATen/core/optional.h>"
        after: "#include <c10/util/Optional.h>"

  - id: core-tensor-options-header
    header: ATen/core/TensorOptions.h
    rename: c10/core/TensorOptions.h
    why: The header has moved.
    examples:
      - before: "#include <ATen/core/TensorOptions.h>"
        after: "#include <c10/core/TensorOptions.h>"

  - id: core-array-ref-header
    header: ATen/core/ArrayRef.h
    rename: c10/util/ArrayRef.h
    why: The header has moved.
    examples:
      - before: "#include <ATen/core/ArrayRef.h>"
        after: "#include <c10/util/ArrayRef.h>"

  - id: cuda-guard-header
    header: ATen/cuda/CUDAGuard.h
    rename: c10/cuda/CUDAGuard.h
    why: The header has moved.
    examples:
      - before: "#include <ATen/cuda/CUDAGuard.h>"
        after: "#include <c10/cuda/CUDAGuard.h>"

  - id: cuda-stream-header
    header: ATen/cuda/CUDAStream.h
    rename: c10/cuda/CUDAStream.h
    why: The header has moved.
    examples:
      - before: "#include <ATen/cuda/CUDAStream.h>"
        after: "#include <c10/cuda/CUDAStream.h>"

  - id: cpu-generator-header
    header: ATen/CPUGenerator.h
    rename: ATen/CPUGeneratorImpl.h
    since: "1.6"
    why: The header has moved.
    examples:
      - before: "#include <ATen/CPUGenerator.h>"
        after: "#include <ATen/CPUGeneratorImpl.h>"

  - id: cuda-generator-header
    header: ATen/CUDAGenerator.h
    rename: ATen/cuda/CUDAGeneratorImpl.h
    since: "1.11"
    why: The header has moved.
    examples:
      - before: "#include <ATen/CUDAGenerator.h>"
        after: "#include <ATen/cuda/CUDAGeneratorImpl.h>"

  - id: cuda-generator-impl-header
    header: ATen/CUDAGeneratorImpl.h
    rename: ATen/cuda/CUDAGeneratorImpl.h
    since: "1.11"
    why: The header has moved.
    examples:
      - before: "#include <ATen/CUDAGeneratorImpl.h>"
        after: "#include <ATen/cuda/CUDAGeneratorImpl.h>"

  - id: sparse-tensor-utils-header
    header: ATen/SparseTensorUtils.h
    rename: ATen/native/SparseTensorUtils.h
    since: "2.1"
    why: The header has moved.
    examples:
      - before: "#include <ATen/SparseTensorUtils.h>"
        after: "#include <ATen/native/SparseTensorUtils.h>"

  - id: variant-header
    header: c10/util/variant.h
    rename: variant
    since: "2.4"
    why: The header has moved.
    examples:
      - before: "#include <c10/util/variant.h>"
        after: "#include <variant>"

  - id: linalg-header
    header: torch/linalg.h
    rename: torch/types.h
    since: "2.6"
    why: The header has moved.
    examples:
      - before: "#include <torch/linalg.h>"
        after: "#include <torch/types.h>"

  - id: named-tensor-header
    header: ATen/NamedTensor.h
    since: "2.11"
    why: PyTorch has removed it.
    advice: named tensors are gone; keep track of dimensions by index
    examples:
      - before: "#include <ATen/NamedTensor.h>"

  # Advice on code that still builds.

  - id: assertm
    macro: AT_ASSERTM
    rename: TORCH_CHECK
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
    statement: true
    exact: true
    advisory: true
    why: AT_ERROR is deprecated, though only in a comment.
    examples:
      - before: void f(at::Tensor x) { if (x.dim()) AT_ERROR("rank"); else return; }
        after: void f(at::Tensor x) { if (x.dim()) { TORCH_CHECK(false, "rank"); } else return; }

  - id: byte-as-mask
    constant: at::kByte
    used:
      parameter: mask
      argument_of: [at::Tensor::masked_fill, at::Tensor::masked_fill_, at::Tensor::masked_scatter,
        at::Tensor::masked_scatter_, at::Tensor::masked_select, at::masked_fill, at::masked_scatter,
        at::masked_select, at::masked_select_out]
    why: This tensor is used as a mask, and a uint8 mask is now refused at run time.
    advice: it is used as a mask, which now has to be bool; write kBool, and read it through bool *
    examples:
      - before: |
          void f(at::Tensor x) {
            auto chosen = at::zeros({2}, at::dtype(at::kByte));
            x.masked_fill_(chosen, 1);
          }

  - id: uint8-as-mask
    constant: torch::kUInt8
    used:
      parameter: mask
      argument_of: [at::Tensor::masked_fill, at::Tensor::masked_fill_, at::Tensor::masked_scatter,
        at::Tensor::masked_scatter_, at::Tensor::masked_select, at::masked_fill, at::masked_scatter,
        at::masked_select, at::masked_select_out]
    why: This tensor is used as a mask, and a uint8 mask is now refused at run time.
    advice: it is used as a mask, which now has to be bool; write kBool, and read it through bool *
    examples:
      - before: |
          #include <torch/types.h>
          void f(at::Tensor x) {
            auto chosen = at::zeros({2}, at::dtype(torch::kUInt8));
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

  # Build scripts.

  - id: cxx-standard
    build: cxx-standard
    why: PyTorch's headers refuse a standard older than their own, which is C++20 in 2.14.
    examples:
      - file: setup.py
        before: torch_extension(extra_compile_args=["-O3", "-std=c++14"])
        after: torch_extension(extra_compile_args=["-O3", "-std=c++20"])

  - id: ffi-builder
    build: torch.utils.ffi
    why: The builder for extensions in C is gone.
    advice: >-
      rewrite the C sources in C++ on at::Tensor, bind them with pybind11, and build them with
      torch.utils.cpp_extension
    examples:
      - file: build.py
        before: from torch.utils.ffi import create_extension
