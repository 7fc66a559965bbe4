#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>

namespace tensorlift {

/// The kinds of device that ported code names. The numbers are ATen's.
enum class DeviceType : int8_t {
  CPU = 0,
  CUDA = 1,
  OPENCL = 4,
  HIP = 6,
  MAIA = 8,
  XLA = 9,
  XPU = 12,
  MPS = 13,
  Meta = 14,
  HPU = 15,
  MTIA = 19,
  PrivateUse1 = 20,
  /// The size of a table with an entry for each.
  COMPILE_TIME_MAX_DEVICE_TYPES = 21,
};

inline constexpr DeviceType kCPU = DeviceType::CPU;
inline constexpr DeviceType kCUDA = DeviceType::CUDA;
inline constexpr DeviceType kHIP = DeviceType::HIP;
inline constexpr DeviceType kMAIA = DeviceType::MAIA;
inline constexpr DeviceType kXPU = DeviceType::XPU;
inline constexpr DeviceType kMPS = DeviceType::MPS;
inline constexpr DeviceType kMeta = DeviceType::Meta;
inline constexpr DeviceType kPrivateUse1 = DeviceType::PrivateUse1;

/// `"CUDA"`, or `"cuda"` in lower case.
std::string DeviceTypeName(DeviceType type, bool lower_case = false);
std::ostream &operator<<(std::ostream &out, DeviceType type);

} // namespace tensorlift
