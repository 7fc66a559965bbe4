#include "Shape.h"

#include <ATen/Functions.h>

namespace at {
inline namespace stable_abi {

TensorMaker for_blob(void *data, IntArrayRef sizes) { return {data, sizes}; }

TensorMaker &TensorMaker::strides(OptionalIntArrayRef value) {
  strides_ = value;
  return *this;
}

TensorMaker &TensorMaker::storage_offset(optional<int64_t> value) {
  offset_ = value.value_or(0);
  return *this;
}

TensorMaker &TensorMaker::target_device(optional<Device> value) {
  device_ = value;
  return *this;
}

TensorMaker &TensorMaker::options(TensorOptions value) {
  options_ = value;
  return *this;
}

TensorMaker &TensorMaker::deleter(std::function<void(void *)> value) {
  deleter_ = std::move(value);
  return *this;
}

TensorMaker &TensorMaker::context(void *value, ContextDeleter deleter) {
  context_ = value && deleter ? std::shared_ptr<void>(value, deleter) : nullptr;
  return *this;
}

Tensor TensorMaker::make_tensor() {
  TORCH_CHECK_VALUE(!deleter_ || !context_, "for_blob was given both a deleter and a context")
  if (context_)
    deleter_ = [context = std::move(context_)](void *) {};
  const MemoryFormat format = options_.memory_format_opt().value_or(MemoryFormat::Contiguous);
  const auto dense = ::tensorlift::detail::stridesForFormat(sizes_, format);
  return from_blob(data_, sizes_, strides_ ? *strides_ : IntArrayRef(dense), offset_,
                   std::exchange(deleter_, nullptr), options_, device_);
}

} // namespace stable_abi
} // namespace at
