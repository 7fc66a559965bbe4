#include "External.h"
#include "Shape.h"

#include <tensorlift/tensor/DLPack.h>

#include <memory>

namespace tensorlift {

using namespace detail;

namespace {

struct TypeCode {
  ScalarType type;
  DLDataTypeCode code;
  uint8_t bits;
};

constexpr TypeCode kTypeCodes[] = {
    {kFloat, kDLFloat, 32},
    {kHalf, kDLFloat, 16},
    {kBFloat16, kDLBfloat, 16},
    {kDouble, kDLFloat, 64},
    {kLong, kDLInt, 64},
    {kInt, kDLInt, 32},
    {kShort, kDLInt, 16},
    {kChar, kDLInt, 8},
    {kBool, kDLBool, 8},
    {kByte, kDLUInt, 8},
    {kUInt16, kDLUInt, 16},
    {kUInt32, kDLUInt, 32},
    {kUInt64, kDLUInt, 64},
    {kComplexFloat, kDLComplex, 64},
    {kComplexDouble, kDLComplex, 128},
};

/// One table serves both directions. An export takes the first row that matches.
constexpr std::pair<DeviceType, DLDeviceType> kDeviceCodes[] = {
    {kCPU, kDLCPU},      {kCUDA, kDLCUDA},          {kHIP, kDLROCM},
    {kXPU, kDLOneAPI},   {kMPS, kDLMetal},          {DeviceType::OPENCL, kDLOpenCL},
    {kMAIA, kDLMAIA},    {kPrivateUse1, kDLExtDev}, {kCPU, kDLCUDAHost},
    {kCPU, kDLROCMHost}, {kCUDA, kDLCUDAManaged},
};

/// What an exported struct owns. It has its own copy of the shape, since `resize_` changes the
/// tensor's.
template <class Managed>
struct Export final : Recycled<Export<Managed>> {
  Managed managed;
  StorageLoan storage;
  DimVector sizes;
  DimVector strides;

  explicit Export(const Tensor &source)
      : storage(StorageLoan::reclaim_copy(source.storage().unsafeGetStorageImpl())),
        sizes(source.sizes()), strides(source.strides()) {}
};

template <class Managed>
Managed *exportTensor(const Tensor &source, bool readOnly) {
  auto owner = std::make_unique<Export<Managed>>(source);
  Managed &managed = owner->managed;
  toDLPackNonOwning(source, &managed.dl_tensor, readOnly);
  managed.dl_tensor.shape = owner->sizes.data();
  managed.dl_tensor.strides = owner->strides.data();
  if constexpr (std::is_same_v<Managed, DLManagedTensorVersioned>) {
    managed.version = {DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION};
    managed.flags = readOnly ? DLPACK_FLAG_BITMASK_READ_ONLY : 0;
  }
  managed.deleter = [](Managed *self) { delete static_cast<Export<Managed> *>(self->manager_ctx); };
  managed.manager_ctx = owner.release();
  return &managed;
}

/// Comes before any check, so that a refusal releases `source` too.
template <class Managed>
DataPtr takeOwnership(Managed *source, Deleter &deleter, void *data) {
  if (deleter)
    return ownerFor(std::move(deleter), data);
  const auto release = [](void *context) {
    auto *managed = static_cast<Managed *>(context);
    if (managed->deleter)
      managed->deleter(managed);
  };
  return {data, source, release, kCPU};
}

Tensor importTensor(DataPtr &&owner, const DLTensor &source) {
  const ScalarType type = toScalarType(source.dtype);
  const Device device = dlDeviceToTorchDevice(source.device.device_type, source.device.device_id);
  TENSORLIFT_CHECK_BUFFER(device.type() != kMPS && device.type() != DeviceType::OPENCL,
                          "cannot import a tensor on ", device,
                          ", whose data is a handle and not an address");
  TENSORLIFT_CHECK_BUFFER(source.ndim >= 0, "a DLPack tensor has ", source.ndim, " dimensions");
  TENSORLIFT_CHECK_BUFFER(source.shape || source.ndim == 0, "a DLPack tensor has ", source.ndim,
                          " dimensions and a null shape");
  TENSORLIFT_CHECK_BUFFER(source.byte_offset <= PTRDIFF_MAX &&
                              source.byte_offset <= ~reinterpret_cast<uintptr_t>(source.data),
                          "DLPack byte_offset ", source.byte_offset, " leaves the address space");

  void *first = source.data ? static_cast<char *>(source.data) + source.byte_offset : nullptr;
  const IntArrayRef sizes(source.shape, source.ndim);
  if (source.strides)
    return viewExternal(first, sizes, {source.strides, sizes.size()}, type, device,
                        std::move(owner));
  return viewExternal(first, sizes, contiguousStrides(sizes), type, device, std::move(owner));
}

} // namespace

ScalarType toScalarType(const DLDataType &type) {
  for (const TypeCode &row : kTypeCodes)
    if (row.code == type.code && row.bits == type.bits && type.lanes == 1)
      return row.type;
  TENSORLIFT_THROW(BufferError, "unsupported DLPack dtype: code ", int{type.code}, ", bits ",
                   int{type.bits}, ", lanes ", type.lanes);
}

DLDataType getDLDataType(ScalarType type) {
  for (const TypeCode &row : kTypeCodes)
    if (row.type == type)
      return {static_cast<uint8_t>(row.code), row.bits, 1};
  TENSORLIFT_THROW(BufferError, "DLPack has no dtype for ", type);
}

DLDevice torchDeviceToDLDevice(Device device) {
  TENSORLIFT_CHECK_BUFFER(device.is_cpu() || device.has_index(),
                          "DLPack needs an index for device ", device);
  for (const auto &[type, code] : kDeviceCodes)
    if (type == device.type())
      return {code, device.is_cpu() ? 0 : device.index()};
  TENSORLIFT_THROW(BufferError, "DLPack has no code for device ", device);
}

Device dlDeviceToTorchDevice(DLDeviceType wanted, int32_t index, void * /*data*/) {
  for (const auto &[type, code] : kDeviceCodes) {
    if (code != wanted)
      continue;
    if (type == kCPU)
      return kCPU;
    TENSORLIFT_CHECK_BUFFER(index >= 0 && index < kMaxDevices, "DLPack device index ", index,
                            " is out of range [0, ", kMaxDevices - 1, "]");
    return {type, index};
  }
  TENSORLIFT_THROW(BufferError, "unsupported DLPack device type ", static_cast<int>(wanted));
}

void toDLPackNonOwning(const Tensor &source, DLTensor *out, bool read_only) {
  TENSORLIFT_CHECK_VALUE(out, "the DLTensor to fill in is null");
  TENSORLIFT_CHECK_BUFFER(read_only || !source.storage().is_read_only(),
                          "cannot export read-only memory as writable; use toDLPackVersioned, "
                          "which marks it, or export a clone()");
  *out = {.data = const_cast<void *>(source.const_data_ptr()),
          .device = torchDeviceToDLDevice(source.device()),
          .ndim = static_cast<int32_t>(source.dim()),
          .dtype = getDLDataType(source),
          .shape = const_cast<int64_t *>(source.sizes().data()),
          .strides = const_cast<int64_t *>(source.strides().data()),
          .byte_offset = 0};
}

DLManagedTensor *toDLPack(const Tensor &source) {
  return exportTensor<DLManagedTensor>(source, false);
}

DLManagedTensorVersioned *toDLPackVersioned(const Tensor &source) {
  return exportTensor<DLManagedTensorVersioned>(source, source.storage().is_read_only());
}

DLManagedTensorVersioned *toDLPackVersionedReadOnly(const Tensor &source) {
  return exportTensor<DLManagedTensorVersioned>(source, true);
}

Tensor fromDLPack(DLManagedTensor *source, Deleter deleter) {
  TENSORLIFT_CHECK_VALUE(source, "the DLPack tensor to import is null");
  return importTensor(takeOwnership(source, deleter, source->dl_tensor.data), source->dl_tensor);
}

Tensor fromDLPackVersioned(DLManagedTensorVersioned *source, Deleter deleter) {
  TENSORLIFT_CHECK_VALUE(source, "the DLPack tensor to import is null");
  // Under another major version, only the fields before `dl_tensor` are where we expect them.
  const bool readable = source->version.major == DLPACK_MAJOR_VERSION;
  DataPtr owner = takeOwnership(source, deleter, readable ? source->dl_tensor.data : nullptr);
  TENSORLIFT_CHECK_BUFFER(readable, "cannot import DLPack version ", source->version.major, ".",
                          source->version.minor, "; the major version must be ",
                          DLPACK_MAJOR_VERSION);

  Tensor tensor = importTensor(std::move(owner), source->dl_tensor);
  if (source->flags & DLPACK_FLAG_BITMASK_READ_ONLY)
    tensor.storage().unsafeGetStorageImpl()->set_read_only();
  return tensor;
}

} // namespace tensorlift
