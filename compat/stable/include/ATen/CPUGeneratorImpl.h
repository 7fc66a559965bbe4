#pragma once

#include <ATen/core/Tensor.h>

namespace at {

inline constexpr uint64_t default_rng_seed_val = 67280421310721;

namespace detail {
inline namespace stable_abi {
TENSORLIFT_CALLS_PYTHON const Generator &getDefaultCPUGenerator();
TENSORLIFT_CALLS_PYTHON Generator createCPUGenerator(uint64_t seed = default_rng_seed_val);
} // namespace stable_abi
} // namespace detail

inline namespace stable_abi {

/// It only names the kind of generator. The engine is out of reach, so operators draw the numbers.
struct CPUGeneratorImpl;

template <class Impl, class = std::enable_if_t<std::is_same_v<Impl, CPUGeneratorImpl>>>
TENSORLIFT_CALLS_PYTHON Generator make_generator(uint64_t seed = default_rng_seed_val) {
  return detail::createCPUGenerator(seed);
}

} // namespace stable_abi
} // namespace at
