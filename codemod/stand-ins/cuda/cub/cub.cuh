// CUB's collectives.
#pragma once

#include <cuda_runtime_api.h>

#define CUB_VERSION 200001

namespace cub {

struct NullType {};
struct Sum {
  template <typename T>
  __host__ __device__ T operator()(const T &, const T &) const;
};
struct Max : Sum {};
struct Min : Sum {};
struct ArgMax : Sum {};
struct ArgMin : Sum {};

template <typename Key, typename Value>
struct KeyValuePair {
  KeyValuePair() = default;
  __host__ __device__ KeyValuePair(Key, Value);
  Key key;
  Value value;
};
template <typename T>
struct DoubleBuffer {
  __host__ __device__ DoubleBuffer(T * = nullptr, T * = nullptr);
  __host__ __device__ T *Current(), *Alternate();
};

enum {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_WARP_REDUCTIONS,
  BLOCK_SCAN_RAKING,
  BLOCK_SCAN_RAKING_MEMOIZE,
  BLOCK_SCAN_WARP_SCANS
};

#define TENSORLIFT_ANY(Result, Name)                                                               \
  template <typename... Arguments>                                                                 \
  static __host__ __device__ Result Name(Arguments &&...);

/// Every collective of a block or warp, whatever its sizes and algorithm.
template <typename T, int... Tuning>
struct Collective {
  struct TempStorage {};
  Collective() = default;
  __device__ Collective(TempStorage &);
  TENSORLIFT_ANY(T, Sum)
  TENSORLIFT_ANY(T, Reduce)
  TENSORLIFT_ANY(T, HeadSegmentedSum)
  TENSORLIFT_ANY(T, TailSegmentedSum)
  TENSORLIFT_ANY(void, ExclusiveScan)
  TENSORLIFT_ANY(void, ExclusiveSum)
  TENSORLIFT_ANY(void, InclusiveScan)
  TENSORLIFT_ANY(void, InclusiveSum)
  TENSORLIFT_ANY(void, Load)
  TENSORLIFT_ANY(void, Store)
  TENSORLIFT_ANY(void, Sort)
  TENSORLIFT_ANY(void, SortDescending)
};
template <typename T, int... Tuning>
using BlockLoad = Collective<T, Tuning...>;
template <typename T, int... Tuning>
using BlockStore = Collective<T, Tuning...>;
template <typename T, int... Tuning>
using BlockReduce = Collective<T, Tuning...>;
template <typename T, int... Tuning>
using BlockScan = Collective<T, Tuning...>;
template <typename T, int... Tuning>
using WarpReduce = Collective<T, Tuning...>;
template <typename T, int... Tuning>
using WarpScan = Collective<T, Tuning...>;
template <typename T, int Threads, int Items, typename Value = NullType, int... Tuning>
using BlockRadixSort = Collective<T, Threads, Items, Tuning...>;

/// Every algorithm over a whole device.
struct Device {
  TENSORLIFT_ANY(cudaError_t, ArgMax)
  TENSORLIFT_ANY(cudaError_t, ArgMin)
  TENSORLIFT_ANY(cudaError_t, Encode)
  TENSORLIFT_ANY(cudaError_t, ExclusiveScan)
  TENSORLIFT_ANY(cudaError_t, ExclusiveSum)
  TENSORLIFT_ANY(cudaError_t, Flagged)
  TENSORLIFT_ANY(cudaError_t, If)
  TENSORLIFT_ANY(cudaError_t, InclusiveScan)
  TENSORLIFT_ANY(cudaError_t, InclusiveSum)
  TENSORLIFT_ANY(cudaError_t, Max)
  TENSORLIFT_ANY(cudaError_t, Min)
  TENSORLIFT_ANY(cudaError_t, Reduce)
  TENSORLIFT_ANY(cudaError_t, ReduceByKey)
  TENSORLIFT_ANY(cudaError_t, SortKeys)
  TENSORLIFT_ANY(cudaError_t, SortKeysDescending)
  TENSORLIFT_ANY(cudaError_t, SortPairs)
  TENSORLIFT_ANY(cudaError_t, SortPairsDescending)
  TENSORLIFT_ANY(cudaError_t, Sum)
  TENSORLIFT_ANY(cudaError_t, Unique)
};
using DevicePartition = Device;
using DeviceRadixSort = Device;
using DeviceReduce = Device;
using DeviceRunLengthEncode = Device;
using DeviceScan = Device;
using DeviceSegmentedRadixSort = Device;
using DeviceSegmentedReduce = Device;
using DeviceSelect = Device;

#undef TENSORLIFT_ANY

} // namespace cub
