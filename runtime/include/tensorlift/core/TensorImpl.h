#pragma once

#include <tensorlift/core/Storage.h>
#include <tensorlift/scalar/ScalarType.h>
#include <tensorlift/support/DimVector.h>

namespace tensorlift {

/// Whether a tensor stands for an array in Python, which has its own copy of the shape.
enum class PythonRole : uint8_t { None, Argument, Result };

/// A typed, strided view of a storage.
///
/// Every element lies inside the storage. The constructor trusts its caller on that, and copies and
/// accessors trust the constructor; `Tensor::set_` is the checked way to make one.
class TensorImpl final : public intrusive_ptr_target, public Recycled<TensorImpl> {
public:
  /// Throws if a size is negative or their product overflows.
  TensorImpl(Storage storage, ScalarType type, IntArrayRef sizes, IntArrayRef strides,
             int64_t storageOffset)
      : storage_(std::move(storage)), sizes_(sizes), strides_(strides),
        storageOffset_(storageOffset), type_(type),
        itemsize_(static_cast<uint8_t>(elementSize(type))) {
    int64_t numel = 1;
    bool contiguous = true;
    for (size_t d = sizes.size(); d-- > 0;) {
      if (sizes[d] == 1)
        continue;
      contiguous &= strides[d] == numel;
      if (TENSORLIFT_UNLIKELY(sizes[d] <= 0 || __builtin_mul_overflow(numel, sizes[d], &numel))) {
        checkSizes(); // If that passes, there are no elements.
        return;
      }
    }
    numel_ = numel;
    contiguous_ = contiguous;
  }

  const Storage &storage() const { return storage_; }
  IntArrayRef sizes() const { return sizes_; }
  IntArrayRef strides() const { return strides_; }
  int64_t storage_offset() const { return storageOffset_; }
  int64_t dim() const { return static_cast<int64_t>(sizes_.size()); }
  int64_t numel() const { return numel_; }
  ScalarType scalar_type() const { return type_; }
  int64_t itemsize() const { return itemsize_; }
  Device device() const { return body().device(); }
  bool is_contiguous() const { return contiguous_; }

  /// The first element, or null if there is none.
  const void *data() const { return firstElement(const_cast<void *>(body().data())); }
  void *mutable_data() const { return firstElement(body().mutable_data()); }

  bool requires_grad() const { return requiresGrad_; }
  void set_requires_grad(bool value) { requiresGrad_ = value; }
  PythonRole python_role() const { return pythonRole_; }
  void set_python_role(PythonRole role) { pythonRole_ = role; }

  /// Takes over the storage, type and shape of `other`, so that all handles to this see the change.
  void assign(TensorImpl &&other) noexcept;

private:
  const StorageImpl &body() const { return *storage_.unsafeGetStorageImpl(); }

  void *firstElement(void *base) const {
    return numel_ == 0 ? nullptr : static_cast<char *>(base) + storageOffset_ * itemsize_;
  }

  /// Throws if a size is negative or their product overflows.
  void checkSizes() const;

  Storage storage_;
  DimVector sizes_;
  DimVector strides_;
  int64_t storageOffset_;
  int64_t numel_ = 0;
  ScalarType type_;
  uint8_t itemsize_;
  bool contiguous_ = true;
  bool requiresGrad_ = false;
  PythonRole pythonRole_ = PythonRole::None;
};

static_assert(sizeof(TensorImpl) <= 168, "every view allocates one of these");

} // namespace tensorlift
