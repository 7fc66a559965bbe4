# Functions and types for device code.
tables:
  vector-types:
    - {type: long4}
    - {type: ulong4}
    - {type: longlong4}
    - {type: ulonglong4}
    - {type: double4}
  warp-functions:
    - {id: shfl, function: __shfl, arguments: "v, 1"}
    - {id: shfl-up, function: __shfl_up, arguments: "v, 1"}
    - {id: shfl-down, function: __shfl_down, arguments: "v, 1, 16"}
    - {id: shfl-xor, function: __shfl_xor, arguments: "v, 1"}
    - {id: any, function: __any, arguments: v}
    - {id: all, function: __all, arguments: v}
    - {id: ballot, function: __ballot, arguments: v}

rules:
  - id: ${type}
    for_each: vector-types
    type: ${type}
    rename: ${type}_16a
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: ${type} v;
        after: ${type}_16a v;

  - id: make-${type}
    for_each: vector-types
    match: make_${type}($values...)
    replace: make_${type}_16a($values...)
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: auto v = make_${type}(1, 2, 3, 4);
        after: auto v = make_${type}_16a(1, 2, 3, 4);

  - id: ${id}
    for_each: warp-functions
    match: ${function}($arguments...)
    replace: ${function}_sync(__activemask(), $arguments...)
    unsafe: true
    why: >-
      It does not exist on sm_70 and later, where the threads of a warp need not run in step, so
      __activemask() may leave out some that used to take part. Where the whole warp gets here,
      0xffffffff is the right mask.
    examples:
      - file: example.cu
        before: __device__ int f(int v) { return ${function}(${arguments}); }
        after: __device__ int f(int v) { return ${function}_sync(__activemask(), ${arguments}); }

  # What the pattern cannot see, such as a call in a template that is never instantiated.
  - id: ${id}-name
    for_each: warp-functions
    function: ${function}
    why: It does not exist on sm_70 and later.
    advice: >-
      use ${function}_sync with the mask of the threads that take part; a full mask is wrong in divergent
      code
    examples:
      - file: example.cu
        before: template <typename T> __device__ T f(T v) { return ${function}(${arguments}); }

  - id: ${id}
    for_each:
      - {id: saturate, old: saturate, new: __saturatef, arguments: v}
      - {id: float-as-int, old: float_as_int, new: __float_as_int, arguments: v}
      - {id: float-as-uint, old: float_as_uint, new: __float_as_uint, arguments: v}
      - {id: int-as-float, old: int_as_float, new: __int_as_float, arguments: "1"}
      - {id: uint-as-float, old: uint_as_float, new: __uint_as_float, arguments: "1"}
      - {id: float2int, old: float2int, new: __float2int_rz, arguments: v}
      - {id: float2uint, old: float2uint, new: __float2uint_rz, arguments: v}
      - {id: int2float, old: int2float, new: __int2float_rn, arguments: "1"}
      - {id: uint2float, old: uint2float, new: __uint2float_rn, arguments: "1"}
      - {id: mul24, old: mul24, new: __mul24, arguments: "2, 3"}
      - {id: umul24, old: umul24, new: __umul24, arguments: "2, 3"}
    function: ${old}
    removed: true
    rename: ${new}
    why: CUDA 12 has removed the name, which only called the intrinsic.
    examples:
      - file: example.cu
        before: __device__ float f(float v) { return ${old}(${arguments}); }
        after: __device__ float f(float v) { return ${new}(${arguments}); }

  - id: ${old}
    for_each:
      - {old: mulhi}
      - {old: mul64hi}
    function: ${old}
    removed: true
    why: CUDA 12 has removed it.
    advice: use __${old} if both operands are signed, and otherwise __u${old}
    examples:
      - before: int f() { return ${old}(2, 3); }

  - id: synchronize-on-device
    error: __host__ function 'cudaDeviceSynchronize' in __|call to __host__ function 'cudaDeviceSynchronize'|no matching function for call to 'cudaDeviceSynchronize'
    spelling: cudaDeviceSynchronize in device code
    why: From CUDA 12 on, a kernel cannot wait for the kernels that it has launched.
    advice: move the code that follows into a kernel, and launch that into cudaStreamTailLaunch
    examples:
      - file: example.cu
        before: __global__ void k() { cudaDeviceSynchronize(); }

  - id: multi-grid
    function: cooperative_groups::this_multi_grid
    removed: true
    why: CUDA 13 has removed launches on several devices at once.
    advice: use this_grid() on each device, and order the devices with events
    examples:
      - before: void f() { cooperative_groups::this_multi_grid(); }
