// Reads an operator's schema.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tensorlift::stable {

/// What a caller relies on in an operator's schema. Defaults are left out, since every argument is
/// passed, and `SymInt` is `int`, since the two are boxed alike.
struct Schema {
  struct Parameter {
    std::string type, name;
    bool isKeywordOnly, isWritten;

    bool operator==(const Parameter &other) const {
      return type == other.type && name == other.name && isKeywordOnly == other.isKeywordOnly;
    }
  };

  /// Reads `aten::add(Tensor self, *, Scalar alpha=1) -> Tensor`, with or without the name.
  static Schema parse(std::string_view text);

  bool operator==(const Schema &) const = default;

  std::vector<Parameter> parameters;
  std::vector<std::string> results;
};

} // namespace tensorlift::stable
