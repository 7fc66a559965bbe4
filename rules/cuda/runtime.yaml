# The runtime and the driver API.
helpers:
  mem-location: |
    #ifndef MEM_LOCATION_OF_DEVICE
    #define MEM_LOCATION_OF_DEVICE
    inline cudaMemLocation memLocationOf(int device) {
      if (device == cudaCpuDeviceId)
        return {cudaMemLocationTypeHost, 0};
      return {cudaMemLocationTypeDevice, device};
    }
    #endif

rules:
  - id: thread-${id}
    for_each:
      - {id: synchronize, old: Synchronize, new: Synchronize, arguments: ""}
      - {id: exit, old: Exit, new: Reset, arguments: ""}
      - {id: set-limit, old: SetLimit, new: SetLimit, arguments: "cudaLimitStackSize, 4096"}
      - {id: get-limit, old: GetLimit, new: GetLimit, arguments: "nullptr, cudaLimitStackSize"}
      - {id: set-cache-config, old: SetCacheConfig, new: SetCacheConfig, arguments: cudaFuncCachePreferL1}
      - {id: get-cache-config, old: GetCacheConfig, new: GetCacheConfig, arguments: nullptr}
    function: cudaThread${old}
    rename: cudaDevice${new}
    exact: true
    why: CUDA 13 has removed the old name.
    examples:
      - before: void f() { cudaThread${old}(${arguments}); }
        after: void f() { cudaDevice${new}(${arguments}); }

  - id: ${id}
    for_each:
      - {id: clock-rate, field: clockRate, attribute: ClockRate}
      - {id: memory-clock-rate, field: memoryClockRate, attribute: MemoryClockRate}
      - {id: compute-mode, field: computeMode, attribute: ComputeMode}
      - {id: device-overlap, field: deviceOverlap, attribute: GpuOverlap}
      - {id: kernel-exec-timeout-enabled, field: kernelExecTimeoutEnabled, attribute: KernelExecTimeout}
      - {id: max-texture-1d-linear, field: maxTexture1DLinear, attribute: MaxTexture1DLinearWidth}
      - {id: precision-ratio, field: singleToDoublePrecisionPerfRatio, attribute: SingleToDoublePrecisionPerfRatio}
    field: cudaDeviceProp::${field}
    removed: true
    why: CUDA 13 has removed the field.
    advice: ask cudaDeviceGetAttribute for cudaDevAttr${attribute}
    examples:
      - before: int f(cudaDeviceProp p) { return p.${field}; }

  - id: multi-device-launch-field
    field: cudaDeviceProp::cooperativeMultiDeviceLaunch
    removed: true
    why: CUDA 13 has removed launches on several devices at once.
    advice: write 0, since no device has them now
    examples:
      - before: int f(cudaDeviceProp p) { return p.cooperativeMultiDeviceLaunch; }

  - id: pointer-memory-type
    field: cudaPointerAttributes::memoryType
    removed: true
    rename: type
    unsafe: true
    why: >-
      CUDA 11 has removed the field. `type` can also be cudaMemoryTypeManaged, and is
      cudaMemoryTypeUnregistered for ordinary host memory, on which the query used to fail.
    examples:
      - before: bool f(cudaPointerAttributes a) { return a.memoryType == cudaMemoryTypeDevice; }
        after: bool f(cudaPointerAttributes a) { return a.type == cudaMemoryTypeDevice; }

  - id: pointer-is-managed
    field: cudaPointerAttributes::isManaged
    removed: true
    why: CUDA 11 has removed the field.
    advice: compare the field `type` with cudaMemoryTypeManaged
    examples:
      - before: bool f(cudaPointerAttributes a) { return a.isManaged; }

  - id: ${id}
    for_each:
      - id: mem-prefetch
        function: cudaMemPrefetchAsync
        old: $pointer, $size, $device
        new: $pointer, $size, memLocationOf($device), 0
        before: p, 8, cudaCpuDeviceId
        after: p, 8, memLocationOf(cudaCpuDeviceId), 0
      - id: mem-prefetch-on-stream
        function: cudaMemPrefetchAsync
        old: $pointer, $size, $device, $stream
        new: $pointer, $size, memLocationOf($device), 0, $stream
        before: p, 8, 1, cudaStreamPerThread
        after: p, 8, memLocationOf(1), 0, cudaStreamPerThread
      - id: mem-advise
        function: cudaMemAdvise
        old: $pointer, $size, $advice, $device
        new: $pointer, $size, $advice, memLocationOf($device)
        before: p, 8, cudaMemAdviseSetAccessedBy, 1
        after: p, 8, cudaMemAdviseSetAccessedBy, memLocationOf(1)
    match: ${function}(${old})
    removed: true
    replace: ${function}(${new})
    helper: mem-location
    since: "2.9"
    why: In CUDA 13 it takes a cudaMemLocation in place of the device's number.
    examples:
      - before: void f(void *p) { ${function}(${before}); }
        after: void f(void *p) { ${function}(${after}); }

  - id: ${id}
    for_each:
      - {id: configure-call, old: cudaConfigureCall, advice: "launch with <<<...>>> or cudaLaunchKernel"}
      - {id: setup-argument, old: cudaSetupArgument, advice: "launch with <<<...>>> or cudaLaunchKernel"}
      - {id: launch, old: cudaLaunch, advice: "launch with <<<...>>> or cudaLaunchKernel"}
      - id: multi-device-launch
        old: cudaLaunchCooperativeKernelMultiDevice
        advice: call cudaLaunchCooperativeKernel for each device, and order them with events
      - id: profiler-initialize
        old: cudaProfilerInitialize
        advice: delete the call, and give the settings to Nsight Systems
      - id: capture-info-v2
        old: cudaStreamGetCaptureInfo_v2
        advice: call cudaStreamGetCaptureInfo, with nullptr for the edge data before the count
    function: ${old}
    removed: true
    why: CUDA has removed it.
    advice: ${advice}
    examples:
      - before: void f() { ${old}(0); }

  # The driver's names are macros for versioned ones, which Clang's errors show.
  - id: context-create
    error: no matching function for call to 'cuCtxCreate_v4'
    spelling: cuCtxCreate(context, flags, device)
    why: In CUDA 13 it has one more parameter.
    advice: write cuCtxCreate(context, nullptr, flags, device)
    examples:
      - before: |
          #include <cuda.h>
          void f(CUcontext *context) { cuCtxCreate(context, 0, 0); }

  - id: driver-mem-location
    error: no matching function for call to 'cuMem(Advise|PrefetchAsync)_v2
    spelling: cuMemAdvise or cuMemPrefetchAsync with a CUdevice
    why: In CUDA 13 they take a CUmemLocation.
    advice: >-
      pass CUmemLocation{CU_MEM_LOCATION_TYPE_DEVICE, device}; cuMemPrefetchAsync also takes flags
      of 0 after it
    examples:
      - before: |
          #include <cuda.h>
          void f(CUdeviceptr p) { cuMemPrefetchAsync(p, 8, 0, nullptr); }

  - id: graph-edge-data
    error: >-
      no matching function for call to
      'cu(da)?(Graph(AddNode|GetEdges|(Add|Remove|NodeGet)Dependencies|NodeGetDependentNodes)|Stream(GetCaptureInfo|UpdateCaptureDependencies))['_]
    spelling: a graph function without edge data
    why: In CUDA 13 the functions that list a graph's edges have a parameter for their data.
    advice: pass nullptr before the count of edges or nodes
    examples:
      - before: void f(cudaGraph_t g, size_t *n) { cudaGraphGetEdges(g, nullptr, nullptr, n); }

  - id: graph-exec-update
    error: no matching function for call to 'cu(da)?GraphExecUpdate['_]
    spelling: cudaGraphExecUpdate(exec, graph, node, result)
    why: From CUDA 12 on it fills one struct.
    advice: pass a cudaGraphExecUpdateResultInfo, and read its errorNode and result
    examples:
      - before: void f(cudaGraphExec_t e, cudaGraph_t g) { cudaGraphExecUpdate(e, g, nullptr, nullptr); }
