# What CUB dropped in CUDA 13.
helpers:
  cub-min: |
    #ifndef CUB_MIN_FUNCTOR
    #define CUB_MIN_FUNCTOR
    // Gives its first operand if one is NaN, where cuda::minimum gives its second.
    struct CubMin {
      template <typename T, typename U>
      __host__ __device__ auto operator()(const T &a, const U &b) const { return b < a ? b : a; }
    };
    #endif
  transform-iterator: |
    #ifndef CUB_TRANSFORM_ITERATOR
    #define CUB_TRANSFORM_ITERATOR
    // Thrust's iterator, with its template parameters in the order that CUB's had.
    template <typename Value, typename Function, typename Iterator, typename Offset = void>
    using CubTransformIterator = thrust::transform_iterator<Function, Iterator, Value, Value>;
    #endif
  int-to-type: |
    #ifndef CUB_INT_TO_TYPE
    #define CUB_INT_TO_TYPE
    template <int N>
    struct CubInt2Type {
      enum { VALUE = N };
    };
    #endif

rules:
  - id: cub-${id}
    for_each:
      - {id: sum, old: Sum, new: cuda::std::plus, header: cuda/std/functional, since: "1.13"}
      - {id: difference, old: Difference, new: cuda::std::minus, header: cuda/std/functional, since: "1.13"}
      - {id: division, old: Division, new: cuda::std::divides, header: cuda/std/functional, since: "1.13"}
      - {id: equality, old: Equality, new: cuda::std::equal_to, header: cuda/std/functional, since: "1.13"}
      - {id: inequality, old: Inequality, new: cuda::std::not_equal_to, header: cuda/std/functional, since: "1.13"}
      - {id: max, old: Max, new: cuda::maximum, header: cuda/functional, since: "2.9"}
    type: cub::${old}
    removed: true
    rename: ${new}<>
    includes: ${header}
    since: ${since}
    why: CUDA 13 has removed the functor.
    examples:
      - file: example.cu
        before: |
          #include <cub/thread/thread_operators.cuh>
          auto op = cub::${old}();
        after: |
          #include <cub/thread/thread_operators.cuh>
          #include <${header}>
          auto op = ${new}<>();

  - id: cub-min
    type: cub::Min
    removed: true
    helper: cub-min
    rename: "::CubMin"
    why: >-
      CUDA 13 has removed the functor. cuda::minimum<> is the same only where no value is NaN or a
      zero of the other sign.
    examples:
      - file: example.cu
        before: auto op = cub::Min();
        after: auto op = CubMin();

  # The last template argument was the type of the offset, which Thrust chooses itself.
  - id: cub-${id}-iterator
    for_each:
      - {id: counting, class: CountingInput, header: counting_input, before: "<int, long> i(1)", after: "<int> i(1)"}
      - {id: constant, class: ConstantInput, header: constant_input, before: "<float> i(1)", after: "<float> i(1)"}
    type: cub::${class}Iterator
    removed: true
    rename: thrust::${id}_iterator
    keep_template_args: 1
    includes: thrust/iterator/${id}_iterator.h
    since: "2.9"
    why: CUDA 13 has removed it in favour of Thrust's.
    examples:
      - file: example.cu
        before: |
          #include <cub/thread/thread_operators.cuh>
          #include <cub/iterator/${header}_iterator.cuh>
          cub::${class}Iterator${before};
        after: |
          #include <cub/thread/thread_operators.cuh>
          #include <thrust/iterator/${id}_iterator.h>
          thrust::${id}_iterator${after};

  - id: cub-discard-iterator
    type: cub::DiscardOutputIterator
    removed: true
    rename: thrust::discard_iterator
    keep_template_args: 0
    includes: thrust/iterator/discard_iterator.h
    since: "2.9"
    why: CUDA 13 has removed it in favour of Thrust's.
    examples:
      - file: example.cu
        before: |
          #include <cub/thread/thread_operators.cuh>
          #include <cub/iterator/discard_output_iterator.cuh>
          cub::DiscardOutputIterator<int> i;
        after: |
          #include <cub/thread/thread_operators.cuh>
          #include <thrust/iterator/discard_iterator.h>
          thrust::discard_iterator<> i;

  - id: cub-transform-iterator
    type: cub::TransformInputIterator
    removed: true
    helper: transform-iterator
    rename: "::CubTransformIterator"
    includes: thrust/iterator/transform_iterator.h
    since: "2.9"
    why: >-
      CUDA 13 has removed it in favour of thrust::transform_iterator<Function, Iterator, Value>, whose
      template arguments come in another order.
    examples:
      - before: |
          #include <thrust/iterator/transform_iterator.h>
          using Roots = cub::TransformInputIterator<float, float (*)(float), const float *>;
        after: |
          #include <thrust/iterator/transform_iterator.h>


          using Roots = CubTransformIterator<float, float (*)(float), const float *>;

  - id: cub-${id}-iterator-header
    for_each:
      - {id: counting, header: counting_input}
      - {id: constant, header: constant_input}
      - {id: discard, header: discard_output}
      - {id: transform, header: transform_input}
    header: cub/iterator/${header}_iterator.cuh
    rename: thrust/iterator/${id}_iterator.h
    since: "2.9"
    why: CUDA 13 has removed the iterator in favour of Thrust's.
    examples:
      - before: "#include <cub/iterator/${header}_iterator.cuh>"
        after: "#include <thrust/iterator/${id}_iterator.h>"

  - id: cub-int-to-type
    type: cub::Int2Type
    removed: true
    helper: int-to-type
    rename: "::CubInt2Type"
    why: CUDA 13 has removed it. cuda::std::integral_constant has no member VALUE.
    examples:
      - before: int n = cub::Int2Type<2>::VALUE;
        after: int n = CubInt2Type<2>::VALUE;

  - id: cub-${id}
    for_each:
      - {id: lane-id, old: LaneId, register: laneid}
      - {id: warp-id, old: WarpId, register: warpid}
      - {id: lane-mask-lt, old: LaneMaskLt, register: lanemask_lt}
      - {id: lane-mask-le, old: LaneMaskLe, register: lanemask_le}
      - {id: lane-mask-gt, old: LaneMaskGt, register: lanemask_gt}
      - {id: lane-mask-ge, old: LaneMaskGe, register: lanemask_ge}
    function: cub::${old}
    removed: true
    rename: cuda::ptx::get_sreg_${register}
    includes: cuda/ptx
    since: "2.9"
    why: CUDA 13 has removed it. Both read the same register.
    examples:
      - file: example.cu
        before: |
          #include <cub/thread/thread_operators.cuh>
          #include <cuda/ptx>
          __device__ unsigned f() { return cub::${old}(); }
        after: |
          #include <cub/thread/thread_operators.cuh>
          #include <cuda/ptx>
          __device__ unsigned f() { return cuda::ptx::get_sreg_${register}(); }

  - id: cub-${id}
    for_each:
      - {id: cta-sync, old: "CTA_SYNC()", new: "__syncthreads()", before: "CTA_SYNC()", after: "__syncthreads()"}
      - {id: warp-sync, old: "WARP_SYNC($mask)", new: "__syncwarp($mask)", before: "WARP_SYNC(3)", after: "__syncwarp(3)"}
      - {id: warp-any, old: "WARP_ANY($test, $mask)", new: "__any_sync($mask, $test)", before: "WARP_ANY(1, 3)", after: "__any_sync(3, 1)"}
      - {id: warp-all, old: "WARP_ALL($test, $mask)", new: "__all_sync($mask, $test)", before: "WARP_ALL(1, 3)", after: "__all_sync(3, 1)"}
      - {id: warp-ballot, old: "WARP_BALLOT($test, $mask)", new: "__ballot_sync($mask, $test)", before: "WARP_BALLOT(1, 3)", after: "__ballot_sync(3, 1)"}
    match: cub::${old}
    removed: true
    replace: ${new}
    why: CUDA 13 has removed the function, which only called the intrinsic.
    examples:
      - file: example.cu
        before: |
          #include <cub/thread/thread_operators.cuh>
          __device__ void f() { cub::${before}; }
        after: |
          #include <cub/thread/thread_operators.cuh>
          __device__ void f() { ${after}; }

  - id: cub-${id}
    for_each:
      - {id: max-macro, macro: CUB_MAX, new: "($b > $a ? $b : $a)", after: "(b > a ? b : a)"}
      - {id: min-macro, macro: CUB_MIN, new: "($b < $a ? $b : $a)", after: "(b < a ? b : a)"}
      - {id: quotient-ceiling, macro: CUB_QUOTIENT_CEILING, new: "(($a + $b - 1) / $b)", after: "((a + b - 1) / b)"}
      - {id: round-up, macro: CUB_ROUND_UP_NEAREST, new: "(($a + $b - 1) / $b * $b)", after: "((a + b - 1) / b * b)"}
      - {id: round-down, macro: CUB_ROUND_DOWN_NEAREST, new: "($a / $b * $b)", after: "(a / b * b)"}
    macro: ${macro}($a, $b)
    removed: true
    replace: ${new}
    exact: true
    why: CUDA 13 has removed the macro. The functions that replace it need operands of one type.
    examples:
      - file: example.cu
        before: |
          #include <cub/thread/thread_operators.cuh>
          long f(int a, long b) { return ${macro}(a, b); }
        after: |
          #include <cub/thread/thread_operators.cuh>
          long f(int a, long b) { return ${after}; }

  - id: cub-${id}
    for_each:
      - {id: if, old: If, advice: "write std::conditional_t<C, A, B> for If<C, A, B>::Type"}
      - {id: equals, old: Equals, advice: "write std::is_same_v<A, B> for Equals<A, B>::VALUE"}
      - {id: fp-limits, old: FpLimits, advice: "use max() and lowest() of cuda::std::numeric_limits"}
      - {id: texture-iterator, old: TexRefInputIterator, advice: "use cub::TexObjInputIterator"}
      - {id: spmv, old: DeviceSpmv, advice: "use cusparseSpMV, with a CSR descriptor"}
      - {id: grid-barrier, old: GridBarrier, advice: "use cooperative_groups::this_grid().sync(), in a cooperative launch"}
      - {id: grid-barrier-lifetime, old: GridBarrierLifetime, advice: "delete it; cooperative_groups::this_grid().sync() needs no storage"}
    type: cub::${old}
    removed: true
    why: CUDA 13 has removed it.
    advice: ${advice}
    examples:
      - before: cub::${old} *p;

  - id: cub-${id}
    for_each:
      - {id: divide-and-round-up, old: DivideAndRoundUp, advice: "use cuda::ceil_div from <cuda/cmath>, which takes no negative operand and gives the common type"}
      - {id: alias-temporaries, old: AliasTemporaries, advice: "divide the storage yourself, at multiples of 256 bytes"}
    function: cub::${old}
    removed: true
    why: CUDA 13 has removed it.
    advice: ${advice}
    examples:
      - before: void f() { cub::${old}(1, 2); }

  - id: cub-inside-thrust
    error: "'thrust/system/cuda/detail/cub/.*' file not found"
    spelling: Thrust's copy of CUB
    why: From CUDA 11 on, CUB is a library of its own in the toolkit.
    advice: include <cub/cub.cuh>, write cub in place of thrust::cuda_cub::cub, and run fix again
    examples:
      - file: example.cu
        before: "#include <thrust/system/cuda/detail/cub/cub.cuh>"

  - id: cub-debug-synchronous
    error: >-
      no matching function for call to
      '(Sort(Keys|Pairs)(Descending)?|(In|Ex)clusive(Sum|Scan)|Sum|Reduce|ReduceByKey|Flagged|Unique|Encode|Histogram(Even|Range))'
    spelling: a call of CUB with debug_synchronous
    why: CUDA 13 has removed the last parameter of the algorithms in cub::Device*.
    advice: >-
      if a bool follows the stream, delete it; defining CUB_DEBUG_SYNC does what true did
    examples:
      - file: example.cu
        before: |
          #include <cub/device/device_reduce.cuh>
          void f(size_t bytes, int *p) { cub::DeviceReduce::Sum(nullptr, bytes, p, p, 1, 0, false); }
