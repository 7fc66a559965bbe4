# The state, and what was reached through it.
rules:
  - id: state
    type: THCState
    remove_variable: true
    exact: true
    why: >-
      PyTorch keeps this state itself. The variable goes with its last use, and CUDA is still
      initialised where it was.
    advice: nothing takes a THCState any more; remove it, and the arguments that pass it on
    examples:
      - before: |
          extern THCState *state;
          void f() { THCState *local = at::globalContext().lazyInitCUDA(); }
        after: void f() { at::globalContext().lazyInitDevice(at::kCUDA); }

  - id: lazy-init-cuda
    macro: lazyInitCUDA()
    removed: true
    replace: lazyInitDevice(at::kCUDA)
    exact: true
    since: "2.6"
    why: The call also initialises CUDA, which the first allocation may rely on.
    examples:
      - before: THCState *state = at::globalContext().lazyInitCUDA();
        after: "[[maybe_unused]] static const bool state_ready = (at::globalContext().lazyInitDevice(at::kCUDA), true);"

  - id: get-state
    macro: getTHCState()
    removed: true
    replace: hasCUDA()
    exact: true
    why: >-
      The call did not initialise CUDA, so it worked on a machine without a GPU. What is left of it
      can be deleted.
    examples:
      - before: void f() { THCState *state = at::globalContext().getTHCState(); }
        after: void f() { at::globalContext().hasCUDA(); }

  - id: get-current-stream
    match: THCState_getCurrentStream($state)
    replace: at::cuda::getCurrentCUDAStream().stream()
    exact: true
    why: This is what the old function did. The default stream would lose the order of work.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCState_getCurrentStream(state); }
        after: void f() { at::cuda::getCurrentCUDAStream().stream(); }

  - id: get-current-stream-on-device
    match: THCState_getCurrentStreamOnDevice($state, $device)
    replace: at::cuda::getCurrentCUDAStream(static_cast<c10::DeviceIndex>($device)).stream()
    exact: true
    why: This is what the old function did.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCState_getCurrentStreamOnDevice(state, 1); }
        after: void f() { at::cuda::getCurrentCUDAStream(static_cast<c10::DeviceIndex>(1)).stream(); }

  - id: get-current-${id}-handle
    for_each:
      - {id: blas, name: Blas}
      - {id: sparse, name: Sparse}
    match: THCState_getCurrent${name}Handle($state)
    replace: at::cuda::getCurrentCUDA${name}Handle()
    exact: true
    why: Unlike a new handle, this one is bound to the current stream.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCState_getCurrent${name}Handle(state); }
        after: void f() { at::cuda::getCurrentCUDA${name}Handle(); }

  - id: get-current-device-properties
    match: THCState_getCurrentDeviceProperties($state)
    replace: at::cuda::getCurrentDeviceProperties()
    exact: true
    why: This is what the old function did.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCState_getCurrentDeviceProperties(state); }
        after: void f() { at::cuda::getCurrentDeviceProperties(); }

  - id: cuda-malloc
    match: THCudaMalloc($state, $bytes)
    replace: c10::cuda::CUDACachingAllocator::raw_alloc($bytes)
    includes: c10/cuda/CUDACachingAllocator.h
    exact: true
    why: >-
      The memory still comes from PyTorch's pool; cudaMalloc would bypass it and synchronise. The
      old function also polled for an earlier CUDA error.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCudaMalloc(state, 16); }
        after: |
          #include <c10/cuda/CUDACachingAllocator.h>
          void f() { c10::cuda::CUDACachingAllocator::raw_alloc(16); }

  - id: cuda-free
    match: THCudaFree($state, $memory)
    replace: c10::cuda::CUDACachingAllocator::raw_delete($memory)
    includes: c10/cuda/CUDACachingAllocator.h
    exact: true
    why: The memory goes back to PyTorch's pool.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCudaFree(state, nullptr); }
        after: |
          #include <c10/cuda/CUDACachingAllocator.h>
          void f() { c10::cuda::CUDACachingAllocator::raw_delete(nullptr); }

  - id: thrust-allocator
    type: THCThrustAllocator
    why: It has moved to ATen.
    advice: use at::cuda::ThrustAllocator, which takes no state
    examples:
      - before: |
          #include <THC/THCThrustAllocator.cuh>
          THCThrustAllocator *allocator;
