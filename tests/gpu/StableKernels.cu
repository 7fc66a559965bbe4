// Operators that use the CUDA parts of the stable back end, for test_stable.py.
#include <ATen/ATen.h>
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/CUDAEvent.h>
#include <ATen/cuda/CUDAUtils.h>
#include <ATen/cuda/ThrustAllocator.h>
#include <ATen/cuda/cub.h>
#include <ATen/cuda/detail/IndexUtils.cuh>
#include <ATen/cuda/detail/KernelUtils.h>
#include <ATen/native/cuda/GridSampler.cuh>
#include <ATen/native/cuda/KernelUtils.cuh>
#include <ATen/native/cuda/UpSample.cuh>
#include <ATen/native/cuda/block_reduce.cuh>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAMathCompat.h>
#include <c10/util/complex.h>
#include <torch/library.h>

#include <thrust/execution_policy.h>
#include <thrust/sort.h>

namespace {

using at::Tensor;
using at::cuda::getCurrentCUDAStream;
using at::cuda::detail::GET_BLOCKS;
using at::cuda::detail::IndexToOffset;
using at::cuda::detail::TensorInfo;

constexpr int kThreads = at::cuda::detail::CUDA_NUM_THREADS;

template <class T>
__global__ void reduceKernel(TensorInfo<const T, int> in, T *out, int count) {
  CUDA_KERNEL_LOOP(i, count) {
    const T value = in.data[IndexToOffset<const T, int, -1>::get(i, in)];
    at::native::fastAtomicAdd(out, 0, 4, value, true);
    gpuAtomicMul(out + 1, value);
    gpuAtomicMax(out + 2, value);
    gpuAtomicMin(out + 3, value);
  }
}

/// The sum, the product, the maximum and the minimum of the elements and 1.
Tensor reduce(const Tensor &x) {
  const Tensor out = at::ones({4}, x.options());
  AT_DISPATCH_ALL_TYPES_AND2(at::kHalf, at::kBFloat16, x.scalar_type(), "reduce", [&] {
    reduceKernel<<<GET_BLOCKS(x.numel()), kThreads, 0, getCurrentCUDAStream()>>>(
        at::cuda::detail::getTensorInfo<const scalar_t, int>(x), out.data_ptr<scalar_t>(),
        x.numel());
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}

__global__ void convertKernel(const at::Half *half, at::BFloat16 *brain, c10::complex<float> *z) {
  *brain = __float2bfloat16(c10::cuda::compat::exp(float(__ldg(half))));
  z->real_ = __bfloat162float(static_cast<__nv_bfloat16>(*brain));
  gpuAtomicAdd(z + 1, 2 * std::conj(exp(*z)) * std::abs(std::pow(*z, 2.0F)));
}

void convert(const Tensor &half, const Tensor &brain, const Tensor &z) {
  convertKernel<<<1, 1, 0, getCurrentCUDAStream()>>>(half.const_data_ptr<at::Half>(),
                                                     brain.data_ptr<at::BFloat16>(),
                                                     z.data_ptr<c10::complex<float>>());
}

__global__ void negateKernel(at::PackedTensorAccessor32<float, 2, at::RestrictPtrTraits> x) {
  x[blockIdx.x][threadIdx.x] *= -1;
}

/// One thread for each column, so that too many of them fail the launch.
void negate(const Tensor &x) {
  const at::cuda::OptionalCUDAGuard guard(device_of(x));
  negateKernel<<<x.size(0), x.size(1), 0, getCurrentCUDAStream()>>>(
      x.packed_accessor32<float, 2, at::RestrictPtrTraits>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

void negateOnAnotherStream(const Tensor &x) {
  const at::cuda::CUDAStream first = getCurrentCUDAStream(), other = at::cuda::getStreamFromPool();
  at::cuda::CUDAEvent ready, done;
  ready.record(first);
  {
    const at::cuda::CUDAStreamGuard guard(other);
    ready.block(other);
    negate(x);
    done.record();
  }
  done.block(first);
}

Tensor square(const Tensor &x) {
  const Tensor out = at::empty_like(x);
  const int n = x.size(0);
  const float one = 1, zero = 0, *in = x.const_data_ptr<float>();
  TORCH_CUDABLAS_CHECK(cublasSgemm(at::cuda::getCurrentCUDABlasHandle(), CUBLAS_OP_N, CUBLAS_OP_N,
                                   n, n, n, &one, in, n, in, n, &zero, out.data_ptr<float>(), n));
  return out;
}

/// The running sums, the order of a descending sort, and the elements sorted by Thrust.
std::vector<Tensor> scanAndSort(const Tensor &x) {
  namespace cub = at::cuda::cub;
  const int *in = x.const_data_ptr<int>();
  const Tensor sums = at::empty_like(x), order = at::empty_like(x), sorted = x.clone();
  const Tensor indices = at::arange(x.numel(), x.options());
  cub::inclusive_sum(in, sums.data_ptr<int>(), x.numel());
  cub::radix_sort_pairs<int, int>(in, nullptr, indices.const_data_ptr<int>(), order.data_ptr<int>(),
                                  x.numel(), true, 0, cub::get_num_bits(x.max().item<int>()));
  at::cuda::ThrustAllocator allocator;
  thrust::sort(thrust::cuda::par(allocator).on(getCurrentCUDAStream()), sorted.data_ptr<int>(),
               sorted.data_ptr<int>() + x.numel());
  return {sums, order, sorted};
}

/// Tensors of four elements, from each call that has a C function of its own or moves memory.
std::vector<Tensor> factories(const Tensor &like) {
  const auto options = at::device(at::kCUDA).dtype(like.dtype());
  return {at::zeros({4}, options),
          at::ones({4}, options),
          at::full({4}, 2, options),
          at::empty({4}, options).fill_(3),
          at::empty_strided({4}, {2}, options).fill_(4),
          like.new_zeros({4}) + 5,
          like.new_empty({4}).fill_(at::full({}, 6, options).item()),
          at::full({4}, 7, like.dtype()).cuda(),
          at::full({4}, 8, at::dtype(like.dtype()).pinned_memory(true)).to(options, true),
          at::from_blob(like.data_ptr(), {4}, like.options())};
}

std::vector<int64_t> facts() {
  return {at::cuda::current_device(), at::cuda::device_count(),
          at::cuda::getCurrentDeviceProperties()->multiProcessorCount,
          reinterpret_cast<int64_t>(getCurrentCUDAStream().stream())};
}

/// For each coordinate, a thread finds its position, the slope, and a bicubic sample of four
/// squares. The last two rows are the sum and the maximum of the coordinates.
__global__ void locateKernel(const float *xs, at::native::GridSamplerPadding padding, bool aligns,
                             at::PackedTensorAccessor32<float, 2> out) {
  using namespace at::native;
  __shared__ float shared[C10_WARP_SIZE];
  const int i = threadIdx.x;
  const float x = xs[i];
  out[0][i] = grid_sampler_compute_source_index(x, 4, padding, aligns);
  out[1][i] = grid_sampler_compute_source_index_set_grad(x, 4, padding, aligns, &out[2][i]);
  out[3][i] = cubic_interp1d(0.F, 1.F, 4.F, 9.F, x - floorf(x));
  out[4][i] = cuda_utils::BlockReduceSum(x, shared);
  out[5][i] = cuda_utils::BlockReduceMax(x, shared);
}

Tensor locate(const Tensor &xs, int64_t padding, bool aligns) {
  const Tensor out = xs.new_empty({6, xs.numel()});
  locateKernel<<<1, xs.numel(), 0, getCurrentCUDAStream()>>>(
      xs.data_ptr<float>(), at::native::GridSamplerPadding(padding), aligns,
      out.packed_accessor32<float, 2>());
  return out;
}

void recordCurrentStream(const Tensor &x) {
  c10::cuda::CUDACachingAllocator::recordStream(x.storage().data_ptr(), getCurrentCUDAStream());
}

void allocateTensor(int64_t bytes) { at::empty({bytes}, at::device(at::kCUDA).dtype(at::kByte)); }
void allocateMemory(int64_t bytes) { c10::cuda::CUDACachingAllocator::get()->allocate(bytes); }

} // namespace

TORCH_LIBRARY(stable_kernels, m) {
  m.def("reduce(Tensor x) -> Tensor");
  m.def("convert", convert);
  m.def("negate", negate);
  m.def("negate_on_another_stream", negateOnAnotherStream);
  m.def("square", square);
  m.def("scan_and_sort", scanAndSort);
  m.def("factories", factories);
  m.def("locate", locate);
  m.def("record_current_stream", recordCurrentStream);
  m.def("facts", facts);
  m.def("allocate_tensor", allocateTensor);
  m.def("allocate_memory", allocateMemory);
}

TORCH_LIBRARY_IMPL(stable_kernels, CUDA, m) { m.impl("reduce", reduce); }
