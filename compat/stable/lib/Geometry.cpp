// What follows from sizes, strides and dtypes, for the helpers that PyTorch's own kernels use.
#include <ATen/MemoryOverlap.h>
#include <ATen/TensorGeometry.h>
#include <ATen/native/Resize.h>
#include <ATen/native/TypeProperties.h>

namespace at {
inline namespace stable_abi {

bool geometry_is_contiguous(IntArrayRef sizes, IntArrayRef strides) {
  bool follows = true;
  int64_t expected = 1;
  for (size_t dim = sizes.size(); dim-- > 0; expected *= sizes[dim])
    follows &= sizes[dim] == 1 || strides[dim] == expected;
  return follows || expected == 0;
}

MemOverlap has_internal_overlap(const Tensor &tensor) {
  if (tensor.is_non_overlapping_and_dense())
    return MemOverlap::No;
  for (int64_t dim = 0; dim < tensor.dim(); ++dim)
    if (tensor.size(dim) > 1 && tensor.stride(dim) == 0)
      return MemOverlap::Yes;
  return MemOverlap::TooHard;
}

MemOverlapStatus get_overlap_status(const Tensor &a, const Tensor &b) {
  if (a.is_same(b))
    return MemOverlapStatus::Full;
  if (a.numel() == 0 || b.numel() == 0)
    return MemOverlapStatus::No;
  if (!a.is_non_overlapping_and_dense() || !b.is_non_overlapping_and_dense())
    return MemOverlapStatus::TooHard;
  const auto bytesOf = [](const Tensor &t) {
    const size_t first = t.storage_offset() * t.itemsize();
    return std::pair(first, first + t.nbytes());
  };
  const auto first = bytesOf(a), second = bytesOf(b);
  if (!a.is_alias_of(b) || first.second <= second.first || second.second <= first.first)
    return MemOverlapStatus::No;
  return first == second && a.strides() == b.strides() ? MemOverlapStatus::Full
                                                       : MemOverlapStatus::Partial;
}

void assert_no_internal_overlap(const Tensor &tensor) {
  TORCH_CHECK(has_internal_overlap(tensor) != MemOverlap::Yes,
              "several elements of the tensor that is written to share their memory; clone() it")
}

void assert_no_partial_overlap(const Tensor &a, const Tensor &b) {
  TORCH_CHECK(get_overlap_status(a, b) != MemOverlapStatus::Partial,
              "the tensor that is written to shares part of its memory with an input; clone() it")
}

void assert_no_overlap(const Tensor &a, const Tensor &b) {
  const MemOverlapStatus status = get_overlap_status(a, b);
  TORCH_CHECK(status != MemOverlapStatus::Partial && status != MemOverlapStatus::Full,
              "the tensor that is written to shares its memory with an input; clone() it")
}

} // namespace stable_abi

namespace native {
inline namespace stable_abi {

bool resize_output(const Tensor &output, IntArrayRef sizes) {
  if (output.sizes() == sizes)
    return false;
  if (output.numel() != 0)
    TORCH_WARN("An output with one or more elements was resized since it had shape ",
               output.sizes(), ", which does not match the required output shape ", sizes, '.')
  output.resize_(sizes);
  return true;
}

ScalarType result_type(TensorList tensors) {
  // A single number counts for less, so each of the two kinds is promoted by itself first.
  Tensor widest[2];
  for (const Tensor &tensor : tensors) {
    if (!tensor.defined())
      continue;
    Tensor &peer = widest[tensor.dim() == 0];
    peer = peer.defined()
               ? at::empty(std::vector<int64_t>(tensor.dim() != 0), at::result_type(peer, tensor))
               : tensor;
  }
  if (widest[0].defined() && widest[1].defined())
    return at::result_type(widest[0], widest[1]);
  return widest[widest[1].defined()].scalar_type();
}

} // namespace stable_abi
} // namespace native
} // namespace at
