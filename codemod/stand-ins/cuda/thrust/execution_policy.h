// Thrust's algorithms, and the policies that each may take as its first argument.
#pragma once

#include <cuda_runtime_api.h>
#include <system_error>
#include <thrust/device_ptr.h>

namespace thrust {

struct policy {
  __host__ __device__ policy on(cudaStream_t) const;
  template <typename Allocator>
  __host__ __device__ policy operator()(Allocator &&) const;
};
constexpr policy host, device, seq;
namespace cuda {
constexpr policy par, par_nosync;
}
namespace system {
namespace cuda = thrust::cuda;
}
using std::system_error;
const std::error_category &cuda_category();

/// The type of the argument at `Index`, not counting a policy.
template <int Index, typename... A>
using argument =
    std::tuple_element_t<Index + std::is_same<std::tuple_element_t<0, tuple<A...>>, policy>::value,
                         tuple<A...>>;

#define TENSORLIFT_ALGORITHM(Name, ...)                                                            \
  template <typename... A>                                                                         \
  __host__ __device__ __VA_ARGS__ Name(A...);
#define TENSORLIFT_ITERATOR(Name, Index) TENSORLIFT_ALGORITHM(Name, argument<Index, A...>)
#define TENSORLIFT_ITERATORS(Name, First, Second)                                                  \
  TENSORLIFT_ALGORITHM(Name, pair<argument<First, A...>, argument<Second, A...>>)

TENSORLIFT_ALGORITHM(fill, void)
TENSORLIFT_ALGORITHM(fill_n, void)
TENSORLIFT_ALGORITHM(for_each, void)
TENSORLIFT_ALGORITHM(for_each_n, void)
TENSORLIFT_ALGORITHM(generate, void)
TENSORLIFT_ALGORITHM(replace, void)
TENSORLIFT_ALGORITHM(replace_if, void)
TENSORLIFT_ALGORITHM(reverse, void)
TENSORLIFT_ALGORITHM(scatter, void)
TENSORLIFT_ALGORITHM(scatter_if, void)
TENSORLIFT_ALGORITHM(sequence, void)
TENSORLIFT_ALGORITHM(sort, void)
TENSORLIFT_ALGORITHM(sort_by_key, void)
TENSORLIFT_ALGORITHM(stable_sort, void)
TENSORLIFT_ALGORITHM(stable_sort_by_key, void)
TENSORLIFT_ALGORITHM(tabulate, void)
TENSORLIFT_ALGORITHM(all_of, bool)
TENSORLIFT_ALGORITHM(any_of, bool)
TENSORLIFT_ALGORITHM(none_of, bool)
TENSORLIFT_ALGORITHM(equal, bool)
TENSORLIFT_ALGORITHM(is_sorted, bool)
TENSORLIFT_ALGORITHM(binary_search, bool)
TENSORLIFT_ALGORITHM(count, long)
TENSORLIFT_ALGORITHM(count_if, long)
TENSORLIFT_ALGORITHM(reduce, value_of<argument<0, A...>>)
TENSORLIFT_ITERATOR(find, 0)
TENSORLIFT_ITERATOR(find_if, 0)
TENSORLIFT_ITERATOR(lower_bound, 0)
TENSORLIFT_ITERATOR(upper_bound, 0)
TENSORLIFT_ITERATOR(max_element, 0)
TENSORLIFT_ITERATOR(min_element, 0)
TENSORLIFT_ITERATOR(partition, 0)
TENSORLIFT_ITERATOR(stable_partition, 0)
TENSORLIFT_ITERATOR(remove, 0)
TENSORLIFT_ITERATOR(remove_if, 0)
TENSORLIFT_ITERATOR(unique, 0)
TENSORLIFT_ITERATOR(adjacent_difference, 2)
TENSORLIFT_ITERATOR(copy, 2)
TENSORLIFT_ITERATOR(copy_if, 2)
TENSORLIFT_ITERATOR(copy_n, 2)
TENSORLIFT_ITERATOR(exclusive_scan, 2)
TENSORLIFT_ITERATOR(inclusive_scan, 2)
TENSORLIFT_ITERATOR(remove_copy_if, 2)
TENSORLIFT_ITERATOR(transform, 2)
TENSORLIFT_ITERATOR(transform_if, 2)
TENSORLIFT_ITERATOR(unique_copy, 2)
TENSORLIFT_ITERATOR(exclusive_scan_by_key, 3)
TENSORLIFT_ITERATOR(inclusive_scan_by_key, 3)
TENSORLIFT_ITERATOR(gather, 3)
TENSORLIFT_ITERATOR(inner_product, 3)
TENSORLIFT_ITERATOR(transform_reduce, 3)
TENSORLIFT_ITERATORS(minmax_element, 0, 0)
TENSORLIFT_ITERATORS(reduce_by_key, 3, 4)
TENSORLIFT_ITERATORS(unique_by_key, 0, 2)

#undef TENSORLIFT_ITERATORS
#undef TENSORLIFT_ITERATOR
#undef TENSORLIFT_ALGORITHM

} // namespace thrust
