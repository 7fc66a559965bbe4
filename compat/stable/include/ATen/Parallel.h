// Loops on PyTorch's pool of threads.
#pragma once

#include <ATen/Config.h>
#include <c10/macros/Macros.h>

#include <optional>
#include <vector>

namespace tensorlift::stable {
using LoopBody = void (*)(const void *context, int64_t begin, int64_t end);
void parallelFor(int64_t begin, int64_t end, int64_t grainSize, LoopBody body, const void *context);
} // namespace tensorlift::stable

namespace at {

namespace internal {
inline constexpr int64_t GRAIN_SIZE = 32768;
} // namespace internal

inline namespace stable_abi {

int get_num_threads();
int get_thread_num();
/// Knows of the loops that this binary started.
bool in_parallel_region();
TENSORLIFT_CALLS_PYTHON void set_num_threads(int count);
TENSORLIFT_CALLS_PYTHON int get_num_interop_threads();
inline void init_num_threads() { get_num_threads(); }

inline int64_t divup(int64_t x, int64_t y) { return (x + y - 1) / y; }

/// If the body throws, this throws the first of its exceptions once every part has ended.
template <class Body>
void parallel_for(int64_t begin, int64_t end, int64_t grain_size, const Body &body) {
  const auto run = [&body](int64_t first, int64_t last) { body(first, last); };
  ::tensorlift::stable::parallelFor(
      begin, end, grain_size,
      [](const void *context, int64_t first, int64_t last) {
        (*static_cast<decltype(&run)>(context))(first, last);
      },
      &run);
}

template <class T, class Body, class Combine>
T parallel_reduce(int64_t begin, int64_t end, int64_t grain_size, const T identity,
                  const Body &body, const Combine &combine) {
  if (begin >= end)
    return identity;
  if (end - begin <= grain_size || in_parallel_region() || get_num_threads() == 1)
    return body(begin, end, identity);

  // Optionals, since threads cannot share a vector<bool>.
  std::vector<std::optional<T>> parts(get_num_threads(), identity);
  parallel_for(begin, end, grain_size, [&](int64_t first, int64_t last) {
    parts.at(get_thread_num()) = body(first, last, identity);
  });
  T result = identity;
  for (const std::optional<T> &part : parts)
    result = combine(result, *part);
  return result;
}

} // namespace stable_abi

namespace internal {
inline namespace stable_abi {
inline void lazy_init_num_threads() { init_num_threads(); }
} // namespace stable_abi
} // namespace internal

} // namespace at
