#pragma once

#include <c10/core/TensorOptions.h>

// Much code relies on PyTorch to bring these in.
#include <map>
#include <mutex>

namespace at {
inline namespace TENSORLIFT_ATEN_BACK_END {

/// What `Tensor::type` returns: a backend and a dtype.
class DeprecatedTypeProperties {
public:
  /// Old code keeps references to types, so each lasts as long as the process.
  static DeprecatedTypeProperties &of(Backend backend, ScalarType type) {
    constexpr int kTypes = UINT8_MAX + 1,
                  kCount = (static_cast<int>(Backend::Undefined) + 1) * kTypes;
    static DeprecatedTypeProperties *const all = [] {
      auto *table = new DeprecatedTypeProperties[kCount];
      for (int i = 0; i < kCount; ++i)
        table[i] = {static_cast<Backend>(i / kTypes), static_cast<ScalarType>(i % kTypes)};
      return table;
    }();
    return all[static_cast<int>(backend) * kTypes + static_cast<uint8_t>(type)];
  }

  DeprecatedTypeProperties(Backend backend, ScalarType type) : backend_(backend), type_(type) {}

  Backend backend() const { return backend_; }
  DeviceType device_type() const { return backendToDeviceType(backend_); }
  Layout layout() const { return is_sparse() ? Layout::Sparse : kStrided; }
  bool is_cuda() const { return device_type() == kCUDA; }
  bool is_sparse() const { return isSparse(backend_); }
  ScalarType scalarType() const { return type_; }
  caffe2::TypeMeta typeMeta() const { return scalarTypeToTypeMeta(type_); }
  std::string toString() const {
    return type_ == ScalarType::Undefined ? "UndefinedType" : c10::str(backend_, type_, "Type");
  }

  DeprecatedTypeProperties &toBackend(Backend backend) const { return of(backend, type_); }
  DeprecatedTypeProperties &toScalarType(ScalarType type) const { return of(backend_, type); }
  DeprecatedTypeProperties &cpu() const { return toBackend(Backend::CPU); }
  DeprecatedTypeProperties &cuda() const { return toBackend(Backend::CUDA); }

  TensorOptions options(int16_t index = -1) const {
    return TensorOptions(type_).device(device_type(), index).layout(layout());
  }
  operator TensorOptions() const { return options(); }
  inline Tensor copy(const Tensor &source, bool non_blocking = false) const;

  bool operator==(const DeprecatedTypeProperties &other) const {
    return backend_ == other.backend_ && type_ == other.type_;
  }
  bool operator!=(const DeprecatedTypeProperties &other) const { return !(*this == other); }
  friend std::ostream &operator<<(std::ostream &out, const DeprecatedTypeProperties &type) {
    return out << type.toString();
  }

private:
  DeprecatedTypeProperties() = default;

  Backend backend_;
  ScalarType type_;
};

inline DeprecatedTypeProperties &CPU(ScalarType type) {
  return DeprecatedTypeProperties::of(Backend::CPU, type);
}
inline DeprecatedTypeProperties &CUDA(ScalarType type) {
  return DeprecatedTypeProperties::of(Backend::CUDA, type);
}

} // namespace TENSORLIFT_ATEN_BACK_END
} // namespace at
