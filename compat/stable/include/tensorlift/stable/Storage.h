#pragma once

#include <c10/macros/Macros.h>
#include <tensorlift/core/Device.h>

#include <cstddef>
#include <memory>

namespace c10 {
inline namespace stable_abi {

/// A tensor's memory. The stable ABI has no handle for a storage, so this holds a tensor that uses
/// it. It follows that tensor if `set_` gives it another.
class Storage {
public:
  Storage() = default;
  explicit Storage(const at::Tensor &tensor);

  explicit operator bool() const { return tensor_ != nullptr; }
  const at::Tensor &tensor() const;

  /// What `data_ptr` returns.
  struct Address;
  Address data_ptr() const;
  const void *data() const { return mutable_data(); }
  void *mutable_data() const;
  size_t nbytes() const;
  ::tensorlift::Device device() const;
  ::tensorlift::DeviceType device_type() const { return device().type(); }
  TENSORLIFT_CALLS_PYTHON bool is_alias_of(const Storage &other) const;

private:
  std::shared_ptr<const at::Tensor> tensor_;
};

struct Storage::Address {
  void *get() const { return storage.mutable_data(); }
  ::tensorlift::Device device() const { return storage.device(); }

  Storage storage;
};

} // namespace stable_abi
} // namespace c10
