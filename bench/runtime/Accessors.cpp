// One loop written with accessors and with raw pointers, over data that fits in the cache.
#include "Compare.h"

#include <tensorlift/tensorlift.h>

namespace {

using namespace tensorlift;

template <class In, class Out>
[[gnu::noinline]] void addWithAccessors(In in, Out out) {
  for (decltype(in.size(0)) i = 0; i < in.size(0); ++i)
    for (decltype(i) j = 0; j < in.size(1); ++j)
      out[i][j] += in[i][j];
}

template <class T>
[[gnu::noinline]] void addWithStrides(const T *in, T *out, IntArrayRef sizes, IntArrayRef inStrides,
                                      IntArrayRef outStrides) {
  const int64_t rows = sizes[0], columns = sizes[1];
  const int64_t inRow = inStrides[0], inColumn = inStrides[1];
  const int64_t outRow = outStrides[0], outColumn = outStrides[1];
  for (int64_t i = 0; i < rows; ++i)
    for (int64_t j = 0; j < columns; ++j)
      out[i * outRow + j * outColumn] += in[i * inRow + j * inColumn];
}

/// Knows that the tensors are contiguous, which the accessors have to find out.
template <class T>
[[gnu::noinline]] void addWithPointers(const T *in, T *out, int64_t rows, int64_t columns) {
  for (int64_t i = 0; i < rows; ++i)
    for (int64_t j = 0; j < columns; ++j)
      out[i * columns + j] += in[i * columns + j];
}

template <class T, class GetAccessor>
void compare(const char *name, GetAccessor accessorOf) {
  const Tensor in = zeros({64, 512}, dtype<T>()), out = zeros_like(in);
  addCase(name, "tensorlift", [=] {
    addWithAccessors(accessorOf(in), accessorOf(out));
    return 0;
  });
  addCase(name, "raw pointers with strides", [=] {
    addWithStrides(in.const_data_ptr<T>(), out.data_ptr<T>(), in.sizes(), in.strides(),
                   out.strides());
    return 0;
  });
  addCase(name, "raw contiguous pointers", [=] {
    addWithPointers(in.const_data_ptr<T>(), out.data_ptr<T>(), in.size(0), in.size(1));
    return 0;
  });
}

} // namespace

void addAccessorCases() {
  compare<float>("accessor float", [](const Tensor &t) { return t.accessor<float, 2>(); });
  compare<int64_t>("accessor int64", [](const Tensor &t) { return t.accessor<int64_t, 2>(); });
  compare<float>("packed_accessor32 float",
                 [](const Tensor &t) { return t.packed_accessor32<float, 2>(); });
  compare<float>("packed_accessor64 float",
                 [](const Tensor &t) { return t.packed_accessor64<float, 2>(); });
}
