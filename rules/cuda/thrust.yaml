# What Thrust dropped in CUDA 12 and 13.
helpers:
  unary-function: |
    #ifndef THRUST_UNARY_FUNCTION
    #define THRUST_UNARY_FUNCTION
    template <typename Argument, typename Result>
    struct ThrustUnaryFunction {
      using argument_type = Argument;
      using result_type = Result;
    };
    #endif
  binary-function: |
    #ifndef THRUST_BINARY_FUNCTION
    #define THRUST_BINARY_FUNCTION
    template <typename First, typename Second, typename Result>
    struct ThrustBinaryFunction {
      using first_argument_type = First;
      using second_argument_type = Second;
      using result_type = Result;
    };
    #endif
  identity: |
    #ifndef THRUST_IDENTITY_FUNCTOR
    #define THRUST_IDENTITY_FUNCTOR
    // Converts to T, which cuda::std::identity does not.
    template <typename T>
    struct ThrustIdentity {
      __host__ __device__ constexpr const T &operator()(const T &x) const { return x; }
    };
    #endif

rules:
  - id: thrust-${old}-function
    for_each:
      - {old: unary, new: Unary, arguments: "int, bool"}
      - {old: binary, new: Binary, arguments: "int, int, bool"}
    type: thrust::${old}_function
    removed: true
    helper: ${old}-function
    rename: "::Thrust${new}Function"
    why: >-
      CUDA 13 has removed it. It only declared names such as result_type; where no code uses those,
      the base class can go.
    examples:
      - before: "struct Test : thrust::${old}_function<${arguments}> {};"
        after: "struct Test : Thrust${new}Function<${arguments}> {};"

  - id: thrust-identity
    type: thrust::identity
    removed: true
    helper: identity
    rename: "::ThrustIdentity"
    why: CUDA 13 has removed it. cuda::std::identity is the same only for an argument of that type.
    examples:
      - before: thrust::identity<bool> is_set;
        after: ThrustIdentity<bool> is_set;

  - id: thrust-${old}
    for_each:
      - {old: not1, functor: logical_not}
      - {old: not2, functor: less}
    function: thrust::${old}
    removed: true
    rename: not_fn
    since: "2.9"
    why: CUDA 13 has removed it.
    examples:
      - before: |
          #include <thrust/functional.h>
          auto test = thrust::${old}(thrust::${functor}<int>());
        after: |
          #include <thrust/functional.h>
          auto test = thrust::not_fn(thrust::${functor}<int>());

  - id: thrust-${id}
    for_each:
      - {id: optional, old: optional, advice: "use cuda::std::optional from <cuda/std/optional>"}
      - {id: null-type, old: null_type, advice: "leave it out, since a tuple now has just its own elements"}
      - id: pinned-allocator
        old: cuda::experimental::pinned_allocator
        advice: >-
          use thrust::universal_host_pinned_allocator from <thrust/universal_allocator.h>, and
          thrust::raw_pointer_cast on its pointers
    type: thrust::${old}
    removed: true
    why: Thrust has removed it.
    advice: ${advice}
    examples:
      - before: thrust::${old} *p;

  - id: thrust-${id}-header
    for_each:
      - {id: optional, old: optional.h, new: cuda/std/optional}
      - {id: pinned-allocator, old: system/cuda/experimental/pinned_allocator.h, new: thrust/universal_allocator.h}
    header: thrust/${old}
    since: "2.9"
    why: Thrust has removed it.
    advice: include <${new}>, and use the class in that
    examples:
      - before: "#include <thrust/${old}>"

  - id: thrust-tuple-member
    error: no member named '(get|get_head|get_tail|head|tail)' in '(thrust|cuda::std)::tuple<
    spelling: a member of thrust::tuple
    why: Thrust's tuple is now cuda::std::tuple, which has no members for its elements.
    advice: write thrust::get<N>(t) for t.get<N>()
    examples:
      - before: |
          #include <thrust/tuple.h>
          int first(thrust::tuple<int, float> t) { return t.get<0>(); }
