// A storage, as far as one of its tensors shows it.
#include <ATen/core/Tensor.h>

namespace c10 {
inline namespace stable_abi {

Storage::Storage(const at::Tensor &tensor) {
  if (!tensor.defined())
    return;
  TORCH_CHECK_NOT_IMPLEMENTED(tensor.has_storage(), "a tensor with the layout ", tensor.layout(),
                              " has no storage")
  tensor_ = std::make_shared<at::Tensor>(tensor);
}

const at::Tensor &Storage::tensor() const {
  TORCH_CHECK(tensor_, "this storage belongs to no tensor")
  return *tensor_;
}

Storage::Address Storage::data_ptr() const { return {*this}; }

void *Storage::mutable_data() const {
  auto *first = tensor_ ? static_cast<char *>(tensor_->mutable_data_ptr()) : nullptr;
  return first ? first - tensor_->storage_offset() * tensor_->element_size() : nullptr;
}

size_t Storage::nbytes() const {
  int64_t size = 0;
  if (tensor_)
    ::tensorlift::stable::check(aoti_torch_get_storage_size(tensor_->handle(), &size));
  return size;
}

Device Storage::device() const { return tensor().device(); }

bool Storage::is_alias_of(const Storage &other) const {
  return tensor().is_alias_of(other.tensor());
}

} // namespace stable_abi
} // namespace c10
