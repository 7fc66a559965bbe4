# type() held a backend and a dtype. What replaces it depends on which of the two is wanted. The
# factories that took the type first keep the type itself, and so the device.
helpers:
  backend-of: |
    // An undefined tensor has a backend, but no options().
    inline at::Backend backend_of(const at::Tensor &tensor) {
      return tensor.defined() ? tensor.options().backend() : at::Backend::Undefined;
    }

rules:
  - id: type-dispatch
    match: $t.type()
    where: {t: at::Tensor}
    used: {argument_of: "::detail::scalar_type"}
    replace: $t.scalar_type()
    exact: true
    why: Since PyTorch 2.6 the dispatch macros take only a ScalarType, and no DeprecatedTypeProperties.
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
    helper: backend-of
    replace: backend_of($t)
    why: A backend is a device and a layout, so is_cuda() alone would admit sparse tensors.
    advice: "write t.defined() ? t.options().backend() : at::Backend::Undefined"
    examples:
      - before: bool f(at::Tensor x) { return x.type().backend() == at::Backend::CUDA; }
        after: bool f(at::Tensor x) { return backend_of(x) == at::Backend::CUDA; }

  - id: type-to-string
    match: $t.type().toString()
    where: {t: at::Tensor}
    replace: $t.toString()
    exact: true
    since: "1.4"
    why: The tensor gives the same text; its scalar_type() would not.
    examples:
      - before: std::string f(at::Tensor x) { return x.type().toString(); }
        after: std::string f(at::Tensor x) { return x.toString(); }

  - id: type-${id}
    for_each:
      - {id: equal, operator: "=="}
      - {id: not-equal, operator: "!="}
    match: $a.type() ${operator} $b.type()
    where: {a: at::Tensor, b: at::Tensor}
    replace: $a.toString() ${operator} $b.toString()
    exact: true
    since: "1.4"
    why: >-
      toString() is the name of the type, such as CUDAFloatType: backend and dtype, but not the GPU
      index. options().type_equal() would throw for an undefined tensor.
    examples:
      - before: bool f(at::Tensor x, at::Tensor y) { return x.type() ${operator} y.type(); }
        after: bool f(at::Tensor x, at::Tensor y) { return x.toString() ${operator} y.toString(); }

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

  - id: type-first-${factory}
    for_each:
      - {factory: empty}
      - {factory: zeros}
      - {factory: ones}
      - {factory: rand}
      - {factory: randn}
    match: at::${factory}($type, $sizes)
    where: {type: at::DeprecatedTypeProperties}
    replace: at::${factory}($sizes, $type)
    exact: true
    why: The type now comes last.
    examples:
      - before: void f() { at::${factory}(at::CUDA(at::kLong), {2, 3}); }
        after: void f() { at::${factory}({2, 3}, at::CUDA(at::kLong)); }

  - id: type-first-full
    match: at::full($type, $sizes, $value)
    where: {type: at::DeprecatedTypeProperties}
    replace: at::full($sizes, $value, $type)
    exact: true
    why: The type now comes last.
    examples:
      - before: void f() { at::full(at::CUDA(at::kLong), {2, 3}, 1.5); }
        after: void f() { at::full({2, 3}, 1.5, at::CUDA(at::kLong)); }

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
