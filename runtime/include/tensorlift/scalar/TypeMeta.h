#pragma once

#include <tensorlift/scalar/ScalarType.h>

#include <optional>
#include <string_view>

namespace tensorlift {

/// What `Tensor::dtype` returns: an element type that can tell its size and name.
class TypeMeta {
public:
  constexpr TypeMeta() = default;
  constexpr TypeMeta &operator=(ScalarType type) { return *this = TypeMeta(type); }

  template <class T>
  static constexpr TypeMeta Make() {
    return fromScalarType(CppTypeToScalarType<T>::value);
  }
  static constexpr TypeMeta fromScalarType(ScalarType type) { return TypeMeta(type); }
  constexpr ScalarType toScalarType() const { return type_; }
  constexpr bool isScalarType(ScalarType type) const { return type_ == type; }

  template <class T>
  constexpr bool Match() const {
    return *this == Make<T>();
  }

  /// Zero for the undefined type.
  size_t itemsize() const { return type_ == ScalarType::Undefined ? 0 : elementSize(type_); }

  /// The C++ spelling, such as `"float"`.
  std::string_view name() const;

  friend constexpr bool operator==(TypeMeta a, TypeMeta b) { return a.type_ == b.type_; }
  friend constexpr bool operator!=(TypeMeta a, TypeMeta b) { return a.type_ != b.type_; }
  friend constexpr bool operator==(TypeMeta a, ScalarType b) { return a.type_ == b; }
  friend constexpr bool operator!=(TypeMeta a, ScalarType b) { return a.type_ != b; }
  friend constexpr bool operator==(ScalarType a, TypeMeta b) { return a == b.type_; }
  friend constexpr bool operator!=(ScalarType a, TypeMeta b) { return a != b.type_; }
  friend std::ostream &operator<<(std::ostream &out, TypeMeta meta) { return out << meta.name(); }

private:
  constexpr explicit TypeMeta(ScalarType type) : type_(type) {}

  ScalarType type_ = ScalarType::Undefined;
};

constexpr TypeMeta scalarTypeToTypeMeta(ScalarType type) { return TypeMeta::fromScalarType(type); }
constexpr ScalarType typeMetaToScalarType(TypeMeta meta) { return meta.toScalarType(); }

} // namespace tensorlift
