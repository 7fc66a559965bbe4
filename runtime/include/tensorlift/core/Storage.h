#pragma once

#include <tensorlift/core/Allocator.h>
#include <tensorlift/support/IntrusivePtr.h>
#include <tensorlift/support/Recycled.h>

#include <memory>

namespace tensorlift {

class StorageImpl;

/// Keeps another library in step with a storage whose memory it shares. It is called from any
/// thread, and may refuse by throwing.
class StorageObserver {
public:
  virtual ~StorageObserver() = default;
  /// The address is about to be handed out.
  virtual void beforeAccess() = 0;
  /// An operation in place is about to write. As in ATen, a write through a pointer goes unseen.
  virtual void beforeWrite(StorageImpl &storage) = 0;
};

/// A run of untyped bytes that any number of tensors view.
///
/// It never shrinks, so a view that was in bounds stays in bounds. It moves only to grow, and not
/// while there is a `StorageLoan` of it.
class StorageImpl final : public intrusive_ptr_target, public Recycled<StorageImpl> {
public:
  struct use_byte_size_t {};

  /// `allocator` may be null unless the storage is `resizable`.
  StorageImpl(use_byte_size_t, size_t nbytes, DataPtr data, Allocator *allocator, bool resizable)
      : data_(std::move(data)), nbytes_(nbytes), allocator_(allocator), resizable_(resizable) {
    TENSORLIFT_CHECK_VALUE(allocator || !resizable, "a resizable storage needs an allocator");
  }
  ~StorageImpl() { delete observer(); }

  size_t nbytes() const { return nbytes_; }
  Device device() const { return data_.device(); }
  const DataPtr &data_ptr() const { return data_; }
  Allocator *allocator() const { return allocator_; }
  bool resizable() const { return resizable_; }

  const void *data() const {
    if (StorageObserver *watching = observer())
      watching->beforeAccess();
    return data_.get();
  }
  void *mutable_data() const {
    TENSORLIFT_CHECK(!readOnly_, "cannot write to read-only memory (", nbytes_, " bytes on ",
                     device(),
                     "); read it through const_data_ptr or an accessor of const elements,",
                     " or clone() it first");
    return const_cast<void *>(data());
  }

  bool is_read_only() const { return readOnly_; }
  /// Refuses all later writes, through every view. This cannot be undone.
  void set_read_only() { readOnly_ = true; }

  /// Null if there is none.
  StorageObserver *observer() const { return observer_.load(std::memory_order_acquire); }
  /// A storage keeps its first observer for life.
  void set_observer(std::unique_ptr<StorageObserver> observer) {
    TENSORLIFT_INTERNAL_ASSERT(!this->observer());
    observer_.store(observer.release(), std::memory_order_release);
  }

  using intrusive_ptr_target::isOnLoan;

  /// Moves to a block of at least `nbytes`, keeping the contents.
  void reserve(size_t nbytes);

private:
  DataPtr data_;
  size_t nbytes_;
  Allocator *allocator_;
  std::atomic<StorageObserver *> observer_{nullptr};
  bool resizable_;
  bool readOnly_ = false;
};

/// Keeps a storage alive and in place while another framework holds its address.
using StorageLoan = intrusive_ptr<StorageImpl, OwnerKind::Loan>;

/// A shared handle to a `StorageImpl`.
class Storage {
public:
  using use_byte_size_t = StorageImpl::use_byte_size_t;

  Storage() = default;
  Storage(intrusive_ptr<StorageImpl> impl) : impl_(std::move(impl)) {}

  Storage(use_byte_size_t tag, size_t nbytes, DataPtr data, Allocator *allocator = nullptr,
          bool resizable = false)
      : impl_(make_intrusive<StorageImpl>(tag, nbytes, std::move(data), allocator, resizable)) {}

  Storage(use_byte_size_t tag, size_t nbytes, Allocator *allocator, bool resizable = false) {
    TENSORLIFT_CHECK_VALUE(allocator, "cannot allocate ", nbytes, " bytes from a null allocator");
    impl_ =
        make_intrusive<StorageImpl>(tag, nbytes, allocator->allocate(nbytes), allocator, resizable);
  }

  size_t nbytes() const { return impl().nbytes(); }
  Device device() const { return impl().device(); }
  DeviceType device_type() const { return device().type(); }
  const DataPtr &data_ptr() const { return impl().data_ptr(); }
  const void *data() const { return impl().data(); }
  void *mutable_data() const { return impl().mutable_data(); }
  Allocator *allocator() const { return impl().allocator(); }
  bool resizable() const { return impl().resizable(); }
  bool is_read_only() const { return impl().is_read_only(); }
  StorageObserver *observer() const { return impl().observer(); }

  explicit operator bool() const { return static_cast<bool>(impl_); }
  size_t use_count() const { return impl_.use_count(); }
  bool unique() const { return use_count() == 1; }
  bool is_alias_of(const Storage &other) const { return impl_ && impl_.get() == other.impl_.get(); }
  StorageImpl *unsafeGetStorageImpl() const { return impl_.get(); }

private:
  StorageImpl &impl() const {
    TENSORLIFT_CHECK(impl_, "the storage is undefined");
    return *impl_;
  }

  intrusive_ptr<StorageImpl> impl_;
};

} // namespace tensorlift
