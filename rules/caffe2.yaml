# yaml-language-server: $schema=schema.json
version: 1
pack: caffe2
target: PyTorch
prelude: "#include <caffe2/core/tensor.h>"
message_macros: ["TORCH_*CHECK*", "TORCH_INTERNAL_ASSERT*", "C10_*CHECK*", "AT_*CHECK", "AT_ASSERT*", "AT_ERROR", "CUDA_KERNEL_ASSERT", "CAFFE_ENFORCE*", "TH*Check", "THAssert*", "THError", "GTEST_*"]

rules:
  - id: ndim
    method: caffe2::Tensor::ndim
    rename: dim
    exact: true
    why: The rank has the name that it has in ATen.
    examples:
      - before: void f(caffe2::Tensor &t) { t.ndim(); }
        after: void f(caffe2::Tensor &t) { t.dim(); }

  - id: size
    method: caffe2::Tensor::size
    args: 0
    rename: numel
    exact: true
    why: size() was the number of elements.
    examples:
      - before: void f(caffe2::Tensor &t) { t.size(); }
        after: void f(caffe2::Tensor &t) { t.numel(); }

  - id: dim
    method: caffe2::Tensor::dim
    args: 1
    rename: size
    exact: true
    why: dim(d) was the extent of one dimension.
    examples:
      - before: void f(caffe2::Tensor &t) { t.dim(0); }
        after: void f(caffe2::Tensor &t) { t.size(0); }

  - id: meta
    method: caffe2::Tensor::meta
    rename: dtype
    exact: true
    why: The element type has the name that it has in ATen.
    examples:
      - before: void f(caffe2::Tensor &t) { t.meta(); }
        after: void f(caffe2::Tensor &t) { t.dtype(); }

  - id: dims
    method: caffe2::Tensor::dims
    rename: sizes
    append: .vec()
    exact: true
    why: >-
      dims() gave a vector, and sizes() gives a view. A copy stays a copy, so that it survives a
      resize.
    examples:
      - before: void f(caffe2::Tensor &t) { auto shape = t.dims(); }
        after: void f(caffe2::Tensor &t) { auto shape = t.sizes().vec(); }
      - before: int64_t f(caffe2::Tensor &t) { return t.dims().at(2); }
        after: int64_t f(caffe2::Tensor &t) { return t.sizes().vec().at(2); }

  - id: dims-view
    method: caffe2::Tensor::dims
    used: {object_of: [size, empty, front, back, data, begin, end, cbegin, cend, rbegin, rend, "[]", for]}
    rename: sizes
    exact: true
    why: >-
      dims() gave a vector, and sizes() gives a view. Here the view does, and iterators from two
      copies would not pair. A view's at() throws another class, so that one gets the copy.
    examples:
      - before: void f(caffe2::Tensor &t) { t.dims().size(), t.dims()[0]; }
        after: void f(caffe2::Tensor &t) { t.sizes().size(), t.sizes()[0]; }

  - id: dims-as-view
    method: caffe2::Tensor::dims
    used: {converted_to: c10::ArrayRef}
    rename: sizes
    exact: true
    why: dims() gave a vector, and sizes() gives a view. A view of a copy would dangle.
    examples:
      - before: void f(caffe2::Tensor &t) { at::IntArrayRef shape = t.dims(); }
        after: void f(caffe2::Tensor &t) { at::IntArrayRef shape = t.sizes(); }

  - id: dims-reference
    method: caffe2::Tensor::dims
    used: {aliased: true}
    rename: sizes
    append: .vec()
    exact: true
    unsafe: true
    why: The reference followed the tensor through a resize, and a copy does not.
    examples:
      - before: void f(caffe2::Tensor &t) { const auto &shape = t.dims(); }
        after: void f(caffe2::Tensor &t) { const auto &shape = t.sizes().vec(); }

  - id: tindex
    type: caffe2::TIndex
    rename: "::int64_t"
    exact: true
    why: TIndex was a name for int64_t.
    examples:
      - before: caffe2::TIndex n;
        after: int64_t n;
