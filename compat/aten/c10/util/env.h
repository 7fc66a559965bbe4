#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace c10::utils {
inline namespace without_pytorch {

inline std::optional<std::string> get_env(const char *name) {
  const char *value = std::getenv(name);
  return value ? std::optional<std::string>(value) : std::nullopt;
}

inline bool has_env(const char *name) { return get_env(name).has_value(); }

/// Has a value only if the variable is 0 or 1.
inline std::optional<bool> check_env(const char *name) {
  const std::optional<std::string> value = get_env(name);
  return value == "0" || value == "1" ? std::optional<bool>(value == "1") : std::nullopt;
}

} // namespace without_pytorch
} // namespace c10::utils
