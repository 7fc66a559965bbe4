#pragma once

#include <tensorlift/core/Device.h>

#include <cstddef>
#include <utility>

namespace tensorlift {

using DeleterFnPtr = void (*)(void *context);

/// The sole owner of some memory. Its deleter receives a context, which need not be the data:
/// that is how it can own an aligned block, or another framework's tensor.
class DataPtr {
public:
  DataPtr() = default;
  /// Borrows `data`.
  DataPtr(void *data, Device device) : data_(data), device_(device) {}
  /// Calls `deleter(context)` exactly once, unless `deleter` is null.
  DataPtr(void *data, void *context, DeleterFnPtr deleter, Device device)
      : data_(data), context_(context), deleter_(deleter), device_(device) {}

  DataPtr(DataPtr &&other) noexcept
      : data_(std::exchange(other.data_, nullptr)),
        context_(std::exchange(other.context_, nullptr)),
        deleter_(std::exchange(other.deleter_, nullptr)), device_(other.device_) {}

  DataPtr &operator=(DataPtr other) noexcept {
    std::swap(data_, other.data_);
    std::swap(context_, other.context_);
    std::swap(deleter_, other.deleter_);
    device_ = other.device_;
    return *this;
  }

  ~DataPtr() {
    if (deleter_)
      deleter_(context_);
  }

  void *get() const { return data_; }
  void *get_context() const { return context_; }
  DeleterFnPtr get_deleter() const { return deleter_; }
  Device device() const { return device_; }
  explicit operator bool() const { return data_ || context_; }

  /// Hands the duty to free over to a pointer to `data`, which must lie in the same memory.
  DataPtr rebase(void *data, Device device) && {
    data_ = data;
    device_ = device;
    return std::move(*this);
  }

private:
  void *data_ = nullptr;
  void *context_ = nullptr;
  DeleterFnPtr deleter_ = nullptr;
  Device device_ = kCPU;
};

/// A source of memory. It must outlive every storage made from it, which asks it again to grow.
class Allocator {
public:
  virtual ~Allocator() = default;
  /// Allocates on the current device of its kind, or throws. Called from any thread.
  virtual DataPtr allocate(size_t nbytes) = 0;
};

/// Makes factories use `allocator` from now on. Null restores the default.
void SetAllocator(DeviceType type, Allocator *allocator);
/// Throws if there is none for `type`.
Allocator *GetAllocator(DeviceType type);

/// Host memory aligned to 64 bytes.
Allocator *GetDefaultCPUAllocator();
inline Allocator *GetCPUAllocator() { return GetAllocator(kCPU); }

} // namespace tensorlift
