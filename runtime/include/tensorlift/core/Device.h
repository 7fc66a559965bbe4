#pragma once

#include <tensorlift/core/DeviceType.h>
#include <tensorlift/support/Error.h>

#include <string_view>

namespace tensorlift {

using DeviceIndex = int8_t;
inline constexpr int kMaxDevices = INT8_MAX + 1;

/// A kind of device and which one of them. Index -1 means the current one.
class Device {
public:
  using Type = DeviceType;

  /// Takes a wide index so that one which does not fit is refused, not truncated.
  Device(DeviceType type, int64_t index = -1)
      : type_(type), index_(static_cast<DeviceIndex>(index)) {
    const int last = type == kCPU ? 0 : kMaxDevices - 1;
    TENSORLIFT_CHECK_VALUE(index >= -1 && index <= last, "device index ", index,
                           " is out of range [-1, ", last, "] for ", type);
  }

  /// Parses `"cpu"`, `"cuda"` or `"cuda:1"`.
  template <class Text, class = std::enable_if_t<std::is_convertible_v<Text, std::string_view>>>
  Device(const Text &text) : Device(parse(text)) {}

  DeviceType type() const { return type_; }
  DeviceIndex index() const { return index_; }
  bool has_index() const { return index_ != -1; }
  bool is_cpu() const { return type_ == kCPU; }
  bool is_cuda() const { return type_ == kCUDA; }
  bool is_hip() const { return type_ == kHIP; }
  bool is_xpu() const { return type_ == kXPU; }
  bool is_mps() const { return type_ == kMPS; }
  bool is_meta() const { return type_ == kMeta; }
  bool is_xla() const { return type_ == DeviceType::XLA; }
  bool is_hpu() const { return type_ == DeviceType::HPU; }
  bool is_mtia() const { return type_ == DeviceType::MTIA; }
  bool is_privateuseone() const { return type_ == kPrivateUse1; }
  void set_index(int64_t index) { *this = Device(type_, index); }
  std::string str() const;

  friend bool operator==(Device a, Device b) { return a.type_ == b.type_ && a.index_ == b.index_; }
  friend bool operator!=(Device a, Device b) { return !(a == b); }
  friend std::ostream &operator<<(std::ostream &out, Device device) { return out << device.str(); }

private:
  static Device parse(std::string_view text);

  DeviceType type_;
  DeviceIndex index_;
};

} // namespace tensorlift

template <>
struct std::hash<tensorlift::Device> {
  size_t operator()(tensorlift::Device device) const noexcept {
    return static_cast<size_t>(device.type()) << 8 | static_cast<uint8_t>(device.index());
  }
};
