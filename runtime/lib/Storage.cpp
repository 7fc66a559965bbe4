#include <tensorlift/core/DeviceGuard.h>
#include <tensorlift/core/Storage.h>

#include <cstring>

namespace tensorlift {

void StorageImpl::reserve(size_t nbytes) {
  if (nbytes <= nbytes_)
    return;
  const char *obstacle = !resizable_  ? "its memory is external or not resizable"
                         : readOnly_  ? "it is read-only"
                         : isOnLoan() ? "it has been exported by DLPack and is still in use"
                                      : nullptr;
  TENSORLIFT_CHECK(!obstacle, "cannot grow a storage from ", nbytes_, " to ", nbytes,
                   " bytes: ", obstacle);

  const DeviceGuard guard(device());
  StorageImpl grown(use_byte_size_t(), nbytes, allocator_->allocate(nbytes), allocator_, true);
  auto *from = static_cast<char *>(data_.get());
  auto *to = static_cast<char *>(grown.data_.get());
  if (nbytes_ > 0 && device().is_cpu())
    std::memcpy(to, from, nbytes_);
  else if (nbytes_ > 0)
    getDeviceRuntime(device().type()).transfer({grown, to}, {*this, from}, nbytes_, false);
  data_ = std::move(grown.data_);
  nbytes_ = nbytes;
}

} // namespace tensorlift
