// Runs loops on PyTorch's pool of threads.
#include <ATen/Parallel.h>

#include <tensorlift/stable/Python.h>
#include <tensorlift/stable/shim.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <utility>

extern "C" {
TENSORLIFT_SHIM AOTITorchError torch_parallel_for(int64_t begin, int64_t end, int64_t grainSize,
                                                  void (*body)(int64_t, int64_t, void *),
                                                  void *context);
TENSORLIFT_SHIM AOTITorchError torch_get_thread_idx(uint32_t *index);
TENSORLIFT_SHIM AOTITorchError torch_get_num_threads(uint32_t *count);
}

namespace tensorlift::stable {
namespace {

thread_local bool inParallelRegion = false;

/// An exception that crossed the shim would lose its class, so the first one waits here.
struct Loop {
  LoopBody body;
  const void *context;
  bool isParallel;
  bool canWait = python::Gil::canWait();
  std::atomic<bool> failed = false;
  std::exception_ptr failure = nullptr;
};

void runPart(int64_t begin, int64_t end, void *context) {
  Loop &loop = *static_cast<Loop *>(context);
  const python::Worker worker(loop.canWait);
  const bool outer = std::exchange(inParallelRegion, inParallelRegion || loop.isParallel);
  try {
    loop.body(loop.context, begin, end);
  } catch (...) {
    if (!loop.failed.exchange(true))
      loop.failure = std::current_exception();
  }
  inParallelRegion = outer;
}

} // namespace

void parallelFor(int64_t begin, int64_t end, int64_t grainSize, LoopBody body,
                 const void *context) {
  if (begin >= end)
    return;
  Loop loop{body, context,
            end - begin > std::max<int64_t>(grainSize, 1) && !inParallelRegion &&
                at::get_num_threads() > 1};
  {
    // A part may call an operator that goes through Python, for which its thread needs the GIL.
    std::optional<python::Unlock> unlock;
    if (loop.isParallel)
      unlock.emplace();
    check(torch_parallel_for(begin, end, grainSize, runPart, &loop));
  }
  if (loop.failure)
    std::rethrow_exception(loop.failure);
}

} // namespace tensorlift::stable

int at::get_num_threads() {
  uint32_t count = 0;
  tensorlift::stable::check(torch_get_num_threads(&count));
  return static_cast<int>(count);
}

int at::get_thread_num() {
  uint32_t index = 0;
  tensorlift::stable::check(torch_get_thread_idx(&index));
  return static_cast<int>(index);
}

bool at::in_parallel_region() { return tensorlift::stable::inParallelRegion; }
