#pragma once

#include <vector_types.h>

namespace cooperative_groups {

struct thread_group {
  __device__ void sync() const;
  __device__ unsigned size() const, num_threads() const, thread_rank() const;
};
struct grid_group : thread_group {};
struct thread_block : thread_group {
  __device__ dim3 group_index() const, thread_index() const, group_dim() const;
};
struct coalesced_group : thread_group {
  template <typename T>
  __device__ T shfl(T, unsigned) const;
  template <typename T>
  __device__ T shfl_up(T, unsigned) const;
  template <typename T>
  __device__ T shfl_down(T, unsigned) const;
  template <typename T>
  __device__ T shfl_xor(T, unsigned) const;
  __device__ int any(int) const, all(int) const;
  __device__ unsigned ballot(int) const, meta_group_rank() const, meta_group_size() const;
};
template <unsigned Size, typename Parent = void>
struct thread_block_tile : coalesced_group {};

__device__ grid_group this_grid();
__device__ thread_block this_thread_block();
__device__ coalesced_group coalesced_threads();
__device__ thread_group tiled_partition(const thread_group &, unsigned);
template <unsigned Size>
__device__ thread_block_tile<Size> tiled_partition(const thread_group &);
__device__ void sync(const thread_group &);

template <typename T>
struct plus {};
template <typename T>
struct less {};
template <typename T>
struct greater {};
template <typename T, typename Operation>
__device__ T reduce(const thread_group &, T, Operation);

} // namespace cooperative_groups
