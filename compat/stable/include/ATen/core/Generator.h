#pragma once

#include <c10/core/TensorOptions.h>

#include <memory>

namespace at {
inline namespace stable_abi {

/// A `torch.Generator`. An operator that is given one is called through Python.
class Generator {
public:
  Generator() = default;
  explicit Generator(std::shared_ptr<void> object) : object_(std::move(object)) {}

  bool defined() const { return object_ != nullptr; }
  void *pythonObject() const { return object_.get(); }

  TENSORLIFT_CALLS_PYTHON Device device() const;
  TENSORLIFT_CALLS_PYTHON uint64_t current_seed() const;
  TENSORLIFT_CALLS_PYTHON void set_current_seed(uint64_t seed);
  /// Seeds it at random.
  TENSORLIFT_CALLS_PYTHON uint64_t seed();
  TENSORLIFT_CALLS_PYTHON Tensor get_state() const;
  TENSORLIFT_CALLS_PYTHON void set_state(const Tensor &state);
  TENSORLIFT_CALLS_PYTHON Generator clone() const;

  bool operator==(const Generator &other) const { return pythonObject() == other.pythonObject(); }
  bool operator!=(const Generator &other) const { return !(*this == other); }

private:
  std::shared_ptr<void> object_;
};

} // namespace stable_abi
} // namespace at
