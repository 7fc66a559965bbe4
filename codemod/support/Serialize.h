// MessagePack for plain data. Unlike JSON it carries bytes that are not UTF-8.
//
// A struct takes part by listing its members: `auto fields() { return std::tie(A, B); }`.
#pragma once

#include "support/LLVM.h"

#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"

#include <tuple>

namespace tensorlift::codemod {
namespace serialize_detail {

template <typename T>
void write(llvm::msgpack::Writer &Out, T &Value) {
  if constexpr (std::is_scalar_v<T>) {
    Out.write(static_cast<uint64_t>(Value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    Out.write(StringRef(Value));
  } else if constexpr (std::ranges::range<T>) {
    Out.writeArraySize(Value.size());
    for (auto &Element : Value)
      write(Out, Element);
  } else {
    std::apply([&](auto &...Fields) { (write(Out, Fields), ...); }, Value.fields());
  }
}

inline bool readObject(llvm::msgpack::Reader &In, llvm::msgpack::Type Kind,
                       llvm::msgpack::Object &Object) {
  return llvm::expectedToOptional(In.read(Object)).value_or(false) && Object.Kind == Kind;
}

template <typename T>
bool read(llvm::msgpack::Reader &In, T &Value) {
  using llvm::msgpack::Type;
  [[maybe_unused]] llvm::msgpack::Object Object;
  if constexpr (std::is_scalar_v<T>) {
    if (!readObject(In, Type::UInt, Object))
      return false;
    Value = static_cast<T>(Object.UInt);
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (!readObject(In, Type::String, Object))
      return false;
    Value = Object.Raw.str();
  } else if constexpr (std::ranges::range<T>) {
    if (!readObject(In, Type::Array, Object))
      return false;
    for (size_t I = 0; I != Object.Length; ++I)
      if (!read(In, Value.emplace_back()))
        return false;
  } else {
    return std::apply([&](auto &...Fields) { return (read(In, Fields) && ...); }, Value.fields());
  }
  return true;
}

} // namespace serialize_detail

template <typename T>
std::string serialize(T Value) {
  std::string Bytes;
  llvm::raw_string_ostream Stream(Bytes);
  llvm::msgpack::Writer Out(Stream);
  serialize_detail::write(Out, Value);
  return Bytes;
}

/// The value that `serialize` wrote, or nothing if the bytes are cut short or damaged.
template <typename T>
std::optional<T> deserialize(StringRef Bytes) {
  llvm::msgpack::Reader In(Bytes);
  T Value;
  if (!serialize_detail::read(In, Value))
    return std::nullopt;
  return Value;
}

} // namespace tensorlift::codemod
