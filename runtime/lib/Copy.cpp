// Everything that moves elements: check the request, reduce it to a plan, and hand that to a
// device.
#include "CpuCopy.h"
#include "Shape.h"

#include <tensorlift/core/DeviceGuard.h>
#include <tensorlift/tensor/Factories.h>

namespace tensorlift {

using namespace detail;

namespace {

char *firstByte(const Tensor &tensor) {
  return static_cast<char *>(const_cast<void *>(tensor.const_data_ptr()));
}

/// The strides with which `source` is read for each element of a tensor of `sizes`.
DimVector broadcastStrides(const Tensor &source, IntArrayRef sizes) {
  DimVector strides(sizes.size());
  const int64_t added = static_cast<int64_t>(sizes.size()) - source.dim();
  for (int64_t d = 0; d < source.dim(); ++d) {
    const int64_t size = source.sizes()[d];
    TENSORLIFT_CHECK_VALUE(added >= 0 && (size == 1 || size == sizes[d + added]),
                           "cannot copy sizes ", source.sizes(), " into sizes ", sizes,
                           ": they do not broadcast");
    strides[d + added] = size == 1 ? 0 : source.strides()[d];
  }
  return strides;
}

/// Orders the loops so that `dst` is written upwards through memory, and merges those that continue
/// each other. A loop that stays on one element of `dst` is dropped; only a fill has one.
CopyPlan planCopy(const Tensor &dst, const char *src, ScalarType srcType, IntArrayRef srcStrides) {
  CopyPlan plan{firstByte(dst), src, dst.scalar_type(), srcType, {}, {}, {}};
  const auto addLoop = [&](int64_t size, int64_t dstStride, int64_t srcStride) {
    plan.sizes.push_back(size);
    plan.dstStrides.push_back(dstStride);
    plan.srcStrides.push_back(srcStride);
  };
  const auto srcWidth = static_cast<int64_t>(elementSize(srcType));
  for (const int64_t d : dimsByStride(dst.sizes(), dst.strides())) {
    const int64_t size = dst.sizes()[d];
    int64_t dstStride = dst.strides()[d] * dst.element_size();
    int64_t srcStride = srcStrides[d] * srcWidth;
    if (dstStride < 0) {
      plan.dst += (size - 1) * std::exchange(dstStride, -dstStride);
      plan.src += (size - 1) * std::exchange(srcStride, -srcStride);
    }
    if (!plan.sizes.empty() && dstStride == plan.sizes.back() * plan.dstStrides.back() &&
        srcStride == plan.sizes.back() * plan.srcStrides.back())
      plan.sizes.back() *= size;
    else if (dstStride != 0)
      addLoop(size, dstStride, srcStride);
  }
  if (plan.sizes.empty())
    addLoop(1, dst.element_size(), 0);
  return plan;
}

/// `onDevice` is `DeviceRuntime::copy` or `DeviceRuntime::fill`.
void runPlan(Device device, CopyPlan plan, void (DeviceRuntime::*onDevice)(const CopyPlan &)) {
  if (device.is_cpu())
    return copyOnCpu(std::move(plan));
  const DeviceGuard guard(device);
  (getDeviceRuntime(device.type()).*onDevice)(plan);
}

/// By address and not by storage, since two imports of one array have a storage each.
bool extentsIntersect(const Tensor &a, const Tensor &b) {
  const auto bounds = [](const Tensor &tensor) {
    const Extent extent = extentOf(tensor.sizes(), tensor.strides(), tensor.element_size());
    const auto first = reinterpret_cast<uintptr_t>(tensor.const_data_ptr());
    return std::pair(first + extent.begin, first + extent.end);
  };
  const auto [aBegin, aEnd] = bounds(a);
  const auto [bBegin, bEnd] = bounds(b);
  return aBegin < bEnd && bBegin < aEnd;
}

/// Whether each element of `dst` is the very bytes that it would be copied from.
bool coincides(const Tensor &dst, const Tensor &src, IntArrayRef srcStrides) {
  return dst.device() == src.device() && firstByte(dst) == firstByte(src) &&
         dst.element_size() == src.element_size() &&
         sameSteps(dst.sizes(), dst.strides(), srcStrides);
}

void copyWithinDevice(const Tensor &dst, const Tensor &src, IntArrayRef srcStrides) {
  if (!extentsIntersect(dst, src))
    return runPlan(dst.device(), planCopy(dst, firstByte(src), src.scalar_type(), srcStrides),
                   &DeviceRuntime::copy);

  TENSORLIFT_CHECK(!dst.is_non_overlapping_and_dense() || !src.is_non_overlapping_and_dense() ||
                       coincides(dst, src, srcStrides),
                   "the source of a copy (sizes ", src.sizes(), ", strides ", src.strides(),
                   ") overlaps its destination (sizes ", dst.sizes(), ", strides ", dst.strides(),
                   "), which starts ", firstByte(dst) - firstByte(src),
                   " bytes after it; clone() the source first");
  // Interleaved views, such as two columns of a matrix, may or may not share elements. Reading
  // everything first is right in both cases.
  dst.copy_(src.clone());
}

/// Only plain bytes cross between devices, so the source is first given the destination's type and
/// layout where it is.
void copyAcrossDevices(const Tensor &dst, const Tensor &src, IntArrayRef srcStrides,
                       bool nonBlocking) {
  if (!dst.is_cpu() && !src.is_cpu() && dst.device().type() != src.device().type()) {
    dst.copy_(src.cpu());
  } else if (!dst.is_non_overlapping_and_dense()) {
    dst.copy_(empty_like(dst).copy_(src));
  } else if (dst.scalar_type() != src.scalar_type() ||
             !sameSteps(dst.sizes(), dst.strides(), srcStrides)) {
    dst.copy_(empty_like(dst, src.device()).copy_(src), nonBlocking);
  } else {
    getDeviceRuntime((dst.is_cpu() ? src : dst).device().type())
        .transfer({*dst.storage().unsafeGetStorageImpl(), firstByte(dst)},
                  {*src.storage().unsafeGetStorageImpl(), firstByte(src)}, dst.nbytes(),
                  nonBlocking);
  }
}

void checkWritable(const Tensor &tensor) { static_cast<void>(tensor.mutable_data_ptr()); }

void announceWrite(const Tensor &tensor) {
  if (StorageObserver *observer = tensor.storage().observer())
    observer->beforeWrite(*tensor.storage().unsafeGetStorageImpl());
}

} // namespace

Tensor &Tensor::copy_(const Tensor &source, bool non_blocking) const {
  auto &self = const_cast<Tensor &>(*this);
  checkWritable(self);
  const DimVector sourceStrides = broadcastStrides(source, sizes());
  if (numel() == 0 ||
      (scalar_type() == source.scalar_type() && coincides(self, source, sourceStrides)))
    return self;
  TENSORLIFT_CHECK(is_contiguous() || !overlapsItself(sizes(), strides()),
                   "cannot copy into a tensor whose elements overlap each other (sizes ", sizes(),
                   ", strides ", strides(), "); clone() it first");
  announceWrite(self);
  if (device() == source.device())
    copyWithinDevice(self, source, sourceStrides);
  else
    copyAcrossDevices(self, source, sourceStrides, non_blocking);
  return self;
}

Tensor &Tensor::fill_(const Scalar &value) const {
  checkWritable(*this);
  alignas(complex<double>) char element[sizeof(complex<double>)];
  value.store(scalar_type(), element);
  announceWrite(*this);
  if (numel() > 0)
    runPlan(device(), planCopy(*this, element, scalar_type(), DimVector(sizes().size())),
            &DeviceRuntime::fill);
  return const_cast<Tensor &>(*this);
}

Scalar Tensor::item() const {
  TENSORLIFT_CHECK_VALUE(numel() == 1, "item() needs exactly one element, but sizes ", sizes(),
                         " have ", numel());
  return is_cpu() ? Scalar::load(scalar_type(), const_data_ptr()) : cpu().item();
}

Tensor Tensor::clone(std::optional<MemoryFormat> format) const {
  return empty_like(*this, {}, format).copy_(*this);
}

Tensor Tensor::contiguous(MemoryFormat format) const {
  if (is_contiguous(format))
    return *this;
  TENSORLIFT_CHECK_VALUE(format != MemoryFormat::Preserve,
                         "contiguous() needs a definite memory format, not Preserve");
  return clone(format);
}

Tensor Tensor::to(TensorOptions changes, bool non_blocking, bool copy,
                  std::optional<MemoryFormat> format) const {
  TensorOptions target = options().merge_in(changes);
  // As in ATen, a device without an index is the current one, even for a tensor on another GPU.
  target = target.device(resolveDevice(target.device()));
  const MemoryFormat layout =
      format.value_or(changes.memory_format_opt().value_or(MemoryFormat::Preserve));
  if (!copy && target.dtype() == dtype() && target.device() == device() &&
      (layout == MemoryFormat::Preserve || is_contiguous(layout)) &&
      (!target.pinned_memory() || is_pinned()))
    return *this;
  return empty_like(*this, target, format).copy_(*this, non_blocking);
}

Tensor Tensor::pin_memory() const { return to(options().pinned_memory(true)); }

} // namespace tensorlift
