// The runtime has no thread pool, so these run on the calling thread.
#pragma once

#include <c10/macros/Macros.h>

namespace at {
inline namespace without_pytorch {

inline int get_num_threads() { return 1; }
inline int get_thread_num() { return 0; }
inline bool in_parallel_region() { return false; }

template <typename Body>
void parallel_for(int64_t begin, int64_t end, int64_t /*grain_size*/, const Body &body) {
  if (begin < end)
    body(begin, end);
}

template <typename T, typename Body, typename Combine>
T parallel_reduce(int64_t begin, int64_t end, int64_t /*grain_size*/, T identity, const Body &body,
                  const Combine &) {
  return begin < end ? body(begin, end, identity) : identity;
}

} // namespace without_pytorch
} // namespace at
