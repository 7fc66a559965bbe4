// Sorts and sums of device memory, on the current stream. PyTorch compiles these in advance, and
// here they are compiled with the file, which therefore has to be CUDA.
#pragma once

#include <ATen/cuda/cub.cuh>

namespace at::cuda::cub {
inline namespace TENSORLIFT_ATEN_BACK_END {

/// How many bits a sort has to look at.
inline int get_num_bits(uint64_t max_key) { return 64 - __builtin_clzll(max_key | 1); }

inline int itemCount(int64_t count) {
  TORCH_CHECK(count >= 0 && count <= INT32_MAX, "CUB cannot take ", count, " elements")
  return static_cast<int>(count);
}

/// `keys_out` may be null.
template <class Key, class Value>
void radix_sort_pairs(const Key *keys_in, Key *keys_out, const Value *values_in, Value *values_out,
                      int64_t count, bool descending = false, int64_t begin_bit = 0,
                      int64_t end_bit = sizeof(Key) * 8) {
  const int items = itemCount(count);
  const auto spare = getCUDADeviceAllocator()->allocate(keys_out ? 0 : items * sizeof(Key));
  Key *sorted = keys_out ? keys_out : static_cast<Key *>(spare.get());
  if (descending)
    CUB_WRAPPER(::cub::DeviceRadixSort::SortPairsDescending, keys_in, sorted, values_in, values_out,
                items, begin_bit, end_bit, getCurrentCUDAStream());
  else
    CUB_WRAPPER(::cub::DeviceRadixSort::SortPairs, keys_in, sorted, values_in, values_out, items,
                begin_bit, end_bit, getCurrentCUDAStream());
}

template <class Key>
void radix_sort_keys(const Key *keys_in, Key *keys_out, int64_t count, bool descending = false,
                     int64_t begin_bit = 0, int64_t end_bit = sizeof(Key) * 8) {
  if (descending)
    CUB_WRAPPER(::cub::DeviceRadixSort::SortKeysDescending, keys_in, keys_out, itemCount(count),
                begin_bit, end_bit, getCurrentCUDAStream());
  else
    CUB_WRAPPER(::cub::DeviceRadixSort::SortKeys, keys_in, keys_out, itemCount(count), begin_bit,
                end_bit, getCurrentCUDAStream());
}

template <class T>
void inclusive_sum(const T *input, T *output, int64_t count) {
  CUB_WRAPPER(::cub::DeviceScan::InclusiveSum, input, output, itemCount(count),
              getCurrentCUDAStream());
}

template <class T>
void exclusive_sum(const T *input, T *output, int64_t count) {
  CUB_WRAPPER(::cub::DeviceScan::ExclusiveSum, input, output, itemCount(count),
              getCurrentCUDAStream());
}

} // namespace TENSORLIFT_ATEN_BACK_END
} // namespace at::cuda::cub
