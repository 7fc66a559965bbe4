#pragma once

#include <tensorlift/core/Backend.h>
#include <tensorlift/core/Device.h>
#include <tensorlift/core/Layout.h>
#include <tensorlift/scalar/TypeMeta.h>

#include <optional>

namespace tensorlift {

/// What a factory should make: `dtype(kHalf).device(kCUDA, 1)`. Each setter returns a copy. What is
/// not set comes from the source tensor if there is one, and is otherwise float on the CPU.
class TensorOptions {
public:
  TensorOptions() = default;
  TensorOptions(ScalarType type) : TensorOptions(TensorOptions().dtype(type)) {}
  TensorOptions(TypeMeta type) : TensorOptions(type.toScalarType()) {}
  TensorOptions(MemoryFormat format) : TensorOptions(TensorOptions().memory_format(format)) {}
  TensorOptions(Layout layout) : TensorOptions(TensorOptions().layout(layout)) {}
  TensorOptions(DeviceType type, int64_t index) : TensorOptions(Device(type, index)) {}
  TensorOptions(Backend backend)
      : TensorOptions(TensorOptions(backendToDeviceType(backend))
                          .layout(isSparse(backend) ? Layout::Sparse : kStrided)) {}

  template <class T, class = std::enable_if_t<std::is_convertible_v<const T &, Device>>>
  TensorOptions(const T &device) : TensorOptions(TensorOptions().device(Device(device))) {}

  [[nodiscard]] TensorOptions dtype(std::optional<ScalarType> type) const {
    return with(kDtype, type);
  }
  [[nodiscard]] TensorOptions dtype(TypeMeta type) const { return dtype(type.toScalarType()); }
  template <class T, class = std::enable_if_t<std::is_same_v<T, TypeMeta>>>
  [[nodiscard]] TensorOptions dtype(std::optional<T> type) const {
    return type ? dtype(*type) : without(kDtype);
  }
  template <class T>
  [[nodiscard]] TensorOptions dtype() const {
    return dtype(CppTypeToScalarType<T>::value);
  }
  [[nodiscard]] TensorOptions device(std::optional<Device> device) const {
    if (!device)
      return without(kDeviceType).without(kDeviceIndex);
    return with<DeviceType>(kDeviceType, device->type())
        .with<DeviceIndex>(kDeviceIndex, device->index());
  }
  [[nodiscard]] TensorOptions device(DeviceType type, int64_t index) const {
    return device(Device(type, index));
  }
  [[nodiscard]] TensorOptions device_index(int64_t index) const { return device(kCUDA, index); }
  [[nodiscard]] TensorOptions pinned_memory(std::optional<bool> pinned) const {
    return with(kPinned, pinned);
  }
  [[nodiscard]] TensorOptions memory_format(std::optional<MemoryFormat> format) const {
    return with(kMemoryFormat, format);
  }
  [[nodiscard]] TensorOptions layout(std::optional<Layout> layout) const {
    if (layout.value_or(kStrided) != kStrided)
      detail::requireFramework("a layout other than kStrided");
    return with(kLayout, layout);
  }
  [[nodiscard]] TensorOptions requires_grad(std::optional<bool> required) const {
    if (required.value_or(false))
      detail::requireFramework("requires_grad(true)");
    return with(kRequiresGrad, required);
  }

  TypeMeta dtype() const {
    return TypeMeta::fromScalarType(get<ScalarType>(kDtype).value_or(kFloat));
  }
  Device device() const { return {get<DeviceType>(kDeviceType).value_or(kCPU), device_index()}; }
  DeviceIndex device_index() const { return get<DeviceIndex>(kDeviceIndex).value_or(-1); }
  Backend backend() const {
    if (is_sparse())
      return device().is_cuda() ? Backend::SparseCUDA : Backend::SparseCPU;
    return deviceTypeToBackend(device().type());
  }
  Layout layout() const { return layout_opt().value_or(kStrided); }
  bool is_sparse() const { return layout() == Layout::Sparse; }
  bool pinned_memory() const { return pinned_memory_opt().value_or(false); }
  bool requires_grad() const { return requires_grad_opt().value_or(false); }

  std::optional<TypeMeta> dtype_opt() const {
    return has_dtype() ? std::optional(dtype()) : std::nullopt;
  }
  std::optional<Device> device_opt() const {
    return has_device() ? std::optional(device()) : std::nullopt;
  }
  std::optional<Layout> layout_opt() const { return get<Layout>(kLayout); }
  std::optional<bool> pinned_memory_opt() const { return get<bool>(kPinned); }
  std::optional<bool> requires_grad_opt() const { return get<bool>(kRequiresGrad); }
  std::optional<MemoryFormat> memory_format_opt() const { return get<MemoryFormat>(kMemoryFormat); }

  bool has_dtype() const { return has(kDtype); }
  bool has_device() const { return has(kDeviceType); }
  bool has_layout() const { return has(kLayout); }
  bool has_requires_grad() const { return has(kRequiresGrad); }
  bool has_pinned_memory() const { return has(kPinned); }
  bool has_memory_format() const { return has(kMemoryFormat); }

  /// Compares the dtype and the kind of device, but not its index.
  bool type_equal(const TensorOptions &other) const {
    return dtype() == other.dtype() && device().type() == other.device().type();
  }

  /// These options, overridden by whatever `other` sets.
  [[nodiscard]] TensorOptions merge_in(TensorOptions other) const {
    for (const Field field :
         {kDtype, kDeviceType, kDeviceIndex, kLayout, kMemoryFormat, kPinned, kRequiresGrad})
      if (!other.has(field))
        other.fields_ |= fields_ & maskOf(field);
    return other;
  }

private:
  // Each option is a byte of one word, which stays in a register. As separate members they would be
  // stored one by one and loaded together, and that stall is a tenth of the cost of `empty`.
  enum Field : uint8_t {
    kDtype,
    kDeviceType,
    kDeviceIndex,
    kLayout,
    kMemoryFormat,
    kPinned,
    kRequiresGrad
  };

  /// Added to each value, the least of which is -1, so that zero can mean that none is set.
  static constexpr int kBias = 2;

  static constexpr uint64_t maskOf(Field field) { return uint64_t{0xff} << 8 * field; }
  bool has(Field field) const { return (fields_ & maskOf(field)) != 0; }

  template <class T>
  std::optional<T> get(Field field) const {
    if (!has(field))
      return std::nullopt;
    return static_cast<T>(static_cast<uint8_t>(fields_ >> 8 * field) - kBias);
  }

  TensorOptions without(Field field) const {
    TensorOptions copy = *this;
    copy.fields_ &= ~maskOf(field);
    return copy;
  }

  template <class T>
  TensorOptions with(Field field, std::optional<T> value) const {
    TensorOptions copy = without(field);
    if (value)
      copy.fields_ |= uint64_t{static_cast<uint8_t>(static_cast<int>(*value) + kBias)} << 8 * field;
    return copy;
  }

  uint64_t fields_ = 0;
};

inline TensorOptions dtype(ScalarType type) { return type; }
inline TensorOptions dtype(TypeMeta type) { return type; }
template <class T>
TensorOptions dtype() {
  return TypeMeta::Make<T>();
}
inline TensorOptions device(Device device) { return device; }
inline TensorOptions memory_format(MemoryFormat format) { return format; }

std::ostream &operator<<(std::ostream &out, const TensorOptions &options);

} // namespace tensorlift
