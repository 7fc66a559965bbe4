// The names of devices, backends and layouts, and the conversions between them.
#include <tensorlift/core/TensorOptions.h>
#include <tensorlift/support/ArrayRef.h>

#include <cctype>
#include <charconv>

namespace tensorlift {
namespace {

struct DeviceKind {
  DeviceType type;
  Backend backend;
  const char *name;
};

constexpr DeviceKind kDeviceKinds[] = {
    {kCPU, Backend::CPU, "CPU"},
    {kCUDA, Backend::CUDA, "CUDA"},
    {DeviceType::OPENCL, Backend::Undefined, "OPENCL"},
    {kHIP, Backend::HIP, "HIP"},
    {kMAIA, Backend::MAIA, "MAIA"},
    {DeviceType::XLA, Backend::Undefined, "XLA"},
    {DeviceType::HPU, Backend::Undefined, "HPU"},
    {DeviceType::MTIA, Backend::Undefined, "MTIA"},
    {kXPU, Backend::XPU, "XPU"},
    {kMPS, Backend::MPS, "MPS"},
    {kMeta, Backend::Meta, "Meta"},
    {kPrivateUse1, Backend::PrivateUse1, "PrivateUseOne"},
    {kCPU, Backend::SparseCPU, "SparseCPU"},
    {kCUDA, Backend::SparseCUDA, "SparseCUDA"},
};

const DeviceKind &kindOf(DeviceType type) {
  for (const DeviceKind &kind : kDeviceKinds)
    if (kind.type == type)
      return kind;
  TENSORLIFT_THROW(ValueError, "unknown device type ", static_cast<int>(type));
}

} // namespace

std::string DeviceTypeName(DeviceType type, bool lower_case) {
  std::string name = kindOf(type).name;
  if (lower_case)
    for (char &letter : name)
      letter = static_cast<char>(std::tolower(letter));
  return name;
}

std::ostream &operator<<(std::ostream &out, DeviceType type) {
  return out << DeviceTypeName(type, /*lower_case=*/true);
}

std::string Device::str() const {
  return has_index() ? tensorlift::str(type_, ':', int{index_}) : tensorlift::str(type_);
}

Device Device::parse(std::string_view text) {
  const size_t colon = text.find(':');
  int64_t index = -1;
  if (colon != std::string_view::npos) {
    const std::string_view digits = text.substr(colon + 1);
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), index);
    TENSORLIFT_CHECK_VALUE(error == std::errc() && end == digits.end() && index >= 0,
                           "invalid index in device \"", text, '"');
  }
  for (const DeviceKind &kind : kDeviceKinds)
    if (text.substr(0, colon) == DeviceTypeName(kind.type, /*lower_case=*/true))
      return {kind.type, index};
  TENSORLIFT_THROW(ValueError, "unknown device \"", text,
                   R"("; expected one like "cpu" or "cuda:0")");
}

DeviceType backendToDeviceType(Backend backend) {
  for (const DeviceKind &kind : kDeviceKinds)
    if (kind.backend == backend && backend != Backend::Undefined)
      return kind.type;
  TENSORLIFT_THROW(ValueError, "the undefined backend has no device type");
}

Backend deviceTypeToBackend(DeviceType type) { return kindOf(type).backend; }

const char *toString(Backend backend) {
  for (const DeviceKind &kind : kDeviceKinds)
    if (kind.backend == backend && backend != Backend::Undefined)
      return kind.name;
  return "Undefined";
}

std::ostream &operator<<(std::ostream &out, Backend backend) { return out << toString(backend); }

std::ostream &operator<<(std::ostream &out, Layout layout) {
  constexpr const char *names[] = {"Strided",   "Sparse",    "SparseCsr", "Mkldnn",
                                   "SparseCsc", "SparseBsr", "SparseBsc", "Jagged"};
  return out << ArrayRef<const char *>(names).at(static_cast<size_t>(layout));
}

std::ostream &operator<<(std::ostream &out, MemoryFormat format) {
  constexpr const char *names[] = {"Contiguous", "Preserve", "ChannelsLast", "ChannelsLast3d"};
  return out << ArrayRef<const char *>(names).at(static_cast<size_t>(format));
}

std::ostream &operator<<(std::ostream &out, const TensorOptions &options) {
  out << "TensorOptions(dtype=" << options.dtype() << ", device=" << options.device();
  if (options.pinned_memory())
    out << ", pinned_memory=true";
  if (const auto format = options.memory_format_opt())
    out << ", memory_format=" << *format;
  return out << ')';
}

} // namespace tensorlift
