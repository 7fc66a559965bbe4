// Thrust's pointers, iterators and vectors.
#pragma once

#include <thrust/functional.h>
#include <vector>

namespace thrust {

template <typename Self, typename Value>
struct iterator_base {
  using value_type = Value;
  using difference_type = long;
  using pointer = Value *;
  using reference = Value &;
  using iterator_category = std::random_access_iterator_tag;

  __host__ __device__ Value &operator*() const, &operator[](long) const;
  __host__ __device__ Self operator+(long) const, operator-(long) const, operator++(int);
  __host__ __device__ Self &operator++(), &operator--(), &operator+=(long), &operator-=(long);
  __host__ __device__ long operator-(const iterator_base &) const;
  __host__ __device__ bool operator==(const iterator_base &) const;
  __host__ __device__ bool operator!=(const iterator_base &) const;
  __host__ __device__ bool operator<(const iterator_base &) const;
};

template <typename T>
struct device_ptr : iterator_base<device_ptr<T>, T> {
  __host__ __device__ explicit device_ptr(T * = nullptr);
  template <typename U>
  __host__ __device__ device_ptr(device_ptr<U>);
  __host__ __device__ T *get() const;
};
template <typename T>
__host__ __device__ device_ptr<T> device_pointer_cast(T *);
template <typename T>
__host__ __device__ T *raw_pointer_cast(device_ptr<T>);
template <typename T>
__host__ __device__ T *raw_pointer_cast(T *);
template <typename T>
device_ptr<T> device_malloc(size_t);
template <typename T>
void device_free(device_ptr<T>);

template <typename Iterator>
using value_of = typename std::iterator_traits<Iterator>::value_type;
template <typename Iterators>
struct zipped;
template <typename... Iterators>
struct zipped<tuple<Iterators...>> {
  using type = tuple<value_of<Iterators>...>;
};

#define TENSORLIFT_ITERATOR(Name, Value, ...)                                                      \
  struct Name : iterator_base<Name<__VA_ARGS__>, Value> {                                          \
    template <typename... Arguments>                                                               \
    __host__ __device__ explicit Name(Arguments...);                                               \
  };
template <typename T>
TENSORLIFT_ITERATOR(counting_iterator, T, T)
template <typename T>
TENSORLIFT_ITERATOR(constant_iterator, T, T)
template <typename T = int>
TENSORLIFT_ITERATOR(discard_iterator, T, T)
template <typename I>
TENSORLIFT_ITERATOR(reverse_iterator, value_of<I>, I)
template <typename I, typename Indices>
TENSORLIFT_ITERATOR(permutation_iterator, value_of<I>, I, Indices)
template <typename F, typename I>
TENSORLIFT_ITERATOR(transform_iterator, decltype(std::declval<F>()(*std::declval<I>())), F, I)
template <typename Iterators>
TENSORLIFT_ITERATOR(zip_iterator, typename zipped<Iterators>::type, Iterators)
#undef TENSORLIFT_ITERATOR

template <typename T>
__host__ __device__ counting_iterator<T> make_counting_iterator(T);
template <typename T>
__host__ __device__ constant_iterator<T> make_constant_iterator(T);
__host__ __device__ discard_iterator<> make_discard_iterator();
template <typename I>
__host__ __device__ reverse_iterator<I> make_reverse_iterator(I);
template <typename I, typename Indices>
__host__ __device__ permutation_iterator<I, Indices> make_permutation_iterator(I, Indices);
template <typename I, typename F>
__host__ __device__ transform_iterator<F, I> make_transform_iterator(I, F);
template <typename... Iterators>
__host__ __device__ zip_iterator<tuple<Iterators...>> make_zip_iterator(tuple<Iterators...>);

template <typename T, typename Allocator = void>
struct host_vector : std::vector<T> {
  using std::vector<T>::vector;
  host_vector() = default;
  host_vector(const std::vector<T> &);
};
template <typename T, typename Allocator = void>
struct device_vector : host_vector<T> {
  using host_vector<T>::host_vector;
  device_ptr<T> data() const;
};

} // namespace thrust
