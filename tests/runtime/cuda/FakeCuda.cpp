#include "FakeCuda.h"

#include "KernelsOnHost.h"

#include <cuda.h>

#include <cstdlib>
#include <cstring>
#include <map>

/// The stream on which it was last recorded.
struct CUevent_st {
  std::string stream;
};

namespace {

using tensorlift::str;

constexpr int kGpus = 2;

struct State {
  int current = 0;
  bool hasContext[kGpus] = {};
  bool kernelFailed = false;
  std::string log;
} state;

/// The GPU of each block, or -1 if it is pinned.
std::map<const void *, int> blocks;

void createContext() {
  if (!std::exchange(state.hasContext[state.current], true))
    state.log += str("context on ", state.current, "\n");
}

std::string nameOf(cudaStream_t stream) {
  return str(state.current, ":", std::hex, reinterpret_cast<uintptr_t>(stream));
}

/// Logs a call that needs a context on the current GPU.
template <class... Words>
cudaError_t use(const Words &...words) {
  createContext();
  state.log += str(words..., "\n");
  return cudaSuccess;
}

void allocate(void **block, size_t nbytes, int gpu) { blocks[ *block = std::malloc(nbytes)] = gpu; }

void release(void *block) {
  if (blocks.erase(block) == 0)
    std::abort();
  std::free(block);
}

CUresult primaryContextState(CUdevice gpu, unsigned *flags, int *active) {
  *flags = 0;
  *active = state.hasContext[gpu];
  return CUDA_SUCCESS;
}

[[maybe_unused]] cudaError_t findInDriver(std::string_view name, void **address) {
  const bool known = name == "cuDevicePrimaryCtxGetState";
  *address = known ? reinterpret_cast<void *>(&primaryContextState) : nullptr;
  return cudaSuccess;
}

} // namespace

void fakeCudaReset() { state = {}; }
void fakeCudaFailKernel() { state.kernelFailed = true; }

const char *fakeCudaTakeLog() {
  static std::string taken;
  taken = std::exchange(state.log, {});
  return taken.c_str();
}

// This takes the place of Kernels.cu, which the linker then leaves in its archive.
cudaError_t tensorlift::cuda::detail::launch(const CopyPlan &plan, bool fills,
                                             cudaStream_t stream) {
  test::runOnHost<uint64_t>(plan, fills);
  return use("kernel on ", nameOf(stream));
}

// Errors and devices.

cudaError_t cudaGetLastError() { return cudaSuccess; }
const char *cudaGetErrorName(cudaError_t) { return "cudaErrorFake"; }
const char *cudaGetErrorString(cudaError_t) { return "a fake error"; }

cudaError_t cudaGetDeviceCount(int *count) {
  *count = kGpus;
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
  *available = *total = INT32_MAX;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int *gpu) {
  *gpu = state.current;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int gpu) {
  if (gpu < 0 || gpu >= kGpus)
    return cudaErrorInvalidDevice;
  state.current = gpu;
  if (CUDART_VERSION >= 12000)
    createContext();
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() { return use("synchronize ", state.current); }

#if CUDART_VERSION >= 13000
cudaError_t cudaGetDriverEntryPointByVersion(const char *name, void **address, unsigned,
                                             unsigned long long,
                                             cudaDriverEntryPointQueryResult *) {
  return findInDriver(name, address);
}
#elif CUDART_VERSION >= 12000
cudaError_t cudaGetDriverEntryPoint(const char *name, void **address, unsigned long long,
                                    cudaDriverEntryPointQueryResult *) {
  return findInDriver(name, address);
}
#endif

// Streams and events.

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned, int) {
  *stream = reinterpret_cast<cudaStream_t>(new char);
  return use("stream on ", state.current);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) { return use("query ", nameOf(stream)); }

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  if (std::exchange(state.kernelFailed, false))
    return cudaErrorLaunchFailure;
  return use("synchronize ", nameOf(stream));
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  return use(nameOf(stream), " waits for ", event->stream);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned) {
  createContext();
  *event = new CUevent_st;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  event->stream = nameOf(stream);
  return cudaSuccess;
}

cudaError_t cudaEventQuery(cudaEvent_t) { return cudaSuccess; }
cudaError_t cudaEventSynchronize(cudaEvent_t event) { return use("synchronize ", event->stream); }

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  delete event;
  return cudaSuccess;
}

// Memory.

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const cudaMemPoolProps *) {
  *pool = reinterpret_cast<cudaMemPool_t>(&blocks);
  return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void *) { return cudaSuccess; }
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t, size_t) { return cudaSuccess; }
cudaError_t cudaMemPoolDestroy(cudaMemPool_t) { return cudaSuccess; }

cudaError_t cudaMallocFromPoolAsync(void **block, size_t nbytes, cudaMemPool_t,
                                    cudaStream_t stream) {
  allocate(block, nbytes, state.current);
  return use("allocate on ", nameOf(stream));
}

cudaError_t cudaFreeAsync(void *block, cudaStream_t stream) {
  release(block);
  return use("free on ", nameOf(stream));
}

cudaError_t cudaHostAlloc(void **block, size_t nbytes, unsigned) {
  allocate(block, nbytes, -1);
  return use("allocate pinned");
}

cudaError_t cudaFreeHost(void *block) {
  release(block);
  return use("free pinned");
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *address) {
  const auto found = blocks.find(address);
  attributes->device = found == blocks.end() ? -1 : found->second;
  attributes->type = found == blocks.end() ? cudaMemoryTypeUnregistered
                     : found->second < 0   ? cudaMemoryTypeHost
                                           : cudaMemoryTypeDevice;
  return use("look up a pointer");
}

cudaError_t cudaMemsetAsync(void *dst, int value, size_t nbytes, cudaStream_t stream) {
  std::memset(dst, value, nbytes);
  return use("fill on ", nameOf(stream));
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t nbytes, cudaMemcpyKind,
                            cudaStream_t stream) {
  std::memcpy(dst, src, nbytes);
  return use("copy on ", nameOf(stream));
}

cudaError_t cudaMemcpyPeerAsync(void *dst, int, const void *src, int, size_t nbytes,
                                cudaStream_t stream) {
  return cudaMemcpyAsync(dst, src, nbytes, cudaMemcpyDeviceToDevice, stream);
}
