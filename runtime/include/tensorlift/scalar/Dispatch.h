// Macros that run a lambda with `scalar_t` naming the C++ type of a dtype:
//
//   TENSORLIFT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "scale", [&] {
//     scale(x.data_ptr<scalar_t>(), x.numel());
//   });
//
// Each has the name, arguments and set of types of its `AT_DISPATCH_` namesake.
#pragma once

#include <tensorlift/scalar/ScalarType.h>

/// Chooses among the `TENSORLIFT_DISPATCH_CASE`s that follow `name`, and throws if none matches.
#define TENSORLIFT_DISPATCH_SWITCH(type, name, ...)                                                \
  [&] {                                                                                            \
    const ::tensorlift::ScalarType tensorliftDispatched = (type);                                  \
    switch (tensorliftDispatched) {                                                                \
      __VA_ARGS__                                                                                  \
    default:                                                                                       \
      TENSORLIFT_THROW(NotImplementedError, '"', name, "\" not implemented for '",                 \
                       tensorliftDispatched, "'");                                                 \
    }                                                                                              \
  }()

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TENSORLIFT_DISPATCH_CASE_AS(Alias, type, ...)                                              \
  case type: {                                                                                     \
    using Alias [[maybe_unused]] = ::tensorlift::ScalarTypeToCPPTypeT<type>;                       \
    return __VA_ARGS__();                                                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define TENSORLIFT_DISPATCH_CASE(type, ...) TENSORLIFT_DISPATCH_CASE_AS(scalar_t, type, __VA_ARGS__)

// Groups of cases.

#define TENSORLIFT_DISPATCH_CASE_INTEGRAL_TYPES(...)                                               \
  TENSORLIFT_DISPATCH_CASE(::tensorlift::kByte, __VA_ARGS__)                                       \
  TENSORLIFT_DISPATCH_CASE(::tensorlift::kChar, __VA_ARGS__)                                       \
  TENSORLIFT_DISPATCH_CASE(::tensorlift::kShort, __VA_ARGS__)                                      \
  TENSORLIFT_DISPATCH_CASE(::tensorlift::kInt, __VA_ARGS__)                                        \
  TENSORLIFT_DISPATCH_CASE(::tensorlift::kLong, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_CASE_FLOATING_TYPES(...)                                               \
  TENSORLIFT_DISPATCH_CASE(::tensorlift::kFloat, __VA_ARGS__)                                      \
  TENSORLIFT_DISPATCH_CASE(::tensorlift::kDouble, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...)                                       \
  TENSORLIFT_DISPATCH_CASE(::tensorlift::kHalf, __VA_ARGS__)                                       \
  TENSORLIFT_DISPATCH_CASE(::tensorlift::kBFloat16, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_CASE_COMPLEX_TYPES(...)                                                \
  TENSORLIFT_DISPATCH_CASE(::tensorlift::kComplexFloat, __VA_ARGS__)                               \
  TENSORLIFT_DISPATCH_CASE(::tensorlift::kComplexDouble, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_CASE_ALL_TYPES(...)                                                    \
  TENSORLIFT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__)                                             \
  TENSORLIFT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)
#define TENSORLIFT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...)                                   \
  TENSORLIFT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                             \
  TENSORLIFT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)
#define TENSORLIFT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...)                                        \
  TENSORLIFT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__)                                                  \
  TENSORLIFT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)

// A group, and up to three more types.

#define TENSORLIFT_DISPATCH_GROUP(GROUP, type, name, ...)                                          \
  TENSORLIFT_DISPATCH_SWITCH(type, name, TENSORLIFT_DISPATCH_CASE_##GROUP(__VA_ARGS__))
#define TENSORLIFT_DISPATCH_GROUP_AND(GROUP, a, type, name, ...)                                   \
  TENSORLIFT_DISPATCH_SWITCH(type, name,                                                           \
                             TENSORLIFT_DISPATCH_CASE_##GROUP(__VA_ARGS__)                         \
                                 TENSORLIFT_DISPATCH_CASE(a, __VA_ARGS__))
#define TENSORLIFT_DISPATCH_GROUP_AND2(GROUP, a, b, type, name, ...)                               \
  TENSORLIFT_DISPATCH_SWITCH(type, name,                                                           \
                             TENSORLIFT_DISPATCH_CASE_##GROUP(__VA_ARGS__)                         \
                                 TENSORLIFT_DISPATCH_CASE(a, __VA_ARGS__)                          \
                                     TENSORLIFT_DISPATCH_CASE(b, __VA_ARGS__))
#define TENSORLIFT_DISPATCH_GROUP_AND3(GROUP, a, b, c, type, name, ...)                            \
  TENSORLIFT_DISPATCH_SWITCH(                                                                      \
      type, name,                                                                                  \
      TENSORLIFT_DISPATCH_CASE_##GROUP(__VA_ARGS__) TENSORLIFT_DISPATCH_CASE(a, __VA_ARGS__)       \
          TENSORLIFT_DISPATCH_CASE(b, __VA_ARGS__) TENSORLIFT_DISPATCH_CASE(c, __VA_ARGS__))

#define TENSORLIFT_DISPATCH_INTEGRAL_TYPES(...)                                                    \
  TENSORLIFT_DISPATCH_GROUP(INTEGRAL_TYPES, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_INTEGRAL_TYPES_AND(...)                                                \
  TENSORLIFT_DISPATCH_GROUP_AND(INTEGRAL_TYPES, __VA_ARGS__)

#define TENSORLIFT_DISPATCH_FLOATING_TYPES(...)                                                    \
  TENSORLIFT_DISPATCH_GROUP(FLOATING_TYPES, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_FLOATING_TYPES_AND(...)                                                \
  TENSORLIFT_DISPATCH_GROUP_AND(FLOATING_TYPES, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_FLOATING_TYPES_AND2(...)                                               \
  TENSORLIFT_DISPATCH_GROUP_AND2(FLOATING_TYPES, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_FLOATING_TYPES_AND3(...)                                               \
  TENSORLIFT_DISPATCH_GROUP_AND3(FLOATING_TYPES, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_FLOATING_TYPES_AND_HALF(...)                                           \
  TENSORLIFT_DISPATCH_FLOATING_TYPES_AND(::tensorlift::kHalf, __VA_ARGS__)

#define TENSORLIFT_DISPATCH_REDUCED_FLOATING_TYPES(...)                                            \
  TENSORLIFT_DISPATCH_GROUP(REDUCED_FLOATING_TYPES, __VA_ARGS__)

#define TENSORLIFT_DISPATCH_COMPLEX_TYPES(...) TENSORLIFT_DISPATCH_GROUP(COMPLEX_TYPES, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_COMPLEX_TYPES_AND(...)                                                 \
  TENSORLIFT_DISPATCH_GROUP_AND(COMPLEX_TYPES, __VA_ARGS__)

#define TENSORLIFT_DISPATCH_ALL_TYPES(...) TENSORLIFT_DISPATCH_GROUP(ALL_TYPES, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_ALL_TYPES_AND(...) TENSORLIFT_DISPATCH_GROUP_AND(ALL_TYPES, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_ALL_TYPES_AND2(...)                                                    \
  TENSORLIFT_DISPATCH_GROUP_AND2(ALL_TYPES, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_ALL_TYPES_AND3(...)                                                    \
  TENSORLIFT_DISPATCH_GROUP_AND3(ALL_TYPES, __VA_ARGS__)

#define TENSORLIFT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(...)                                        \
  TENSORLIFT_DISPATCH_GROUP(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(...)                                   \
  TENSORLIFT_DISPATCH_GROUP_AND(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(...)                                   \
  TENSORLIFT_DISPATCH_GROUP_AND2(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(...)                                   \
  TENSORLIFT_DISPATCH_GROUP_AND3(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)

#define TENSORLIFT_DISPATCH_ALL_TYPES_AND_COMPLEX(...)                                             \
  TENSORLIFT_DISPATCH_GROUP(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(...)                                         \
  TENSORLIFT_DISPATCH_GROUP_AND(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(...)                                        \
  TENSORLIFT_DISPATCH_GROUP_AND2(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define TENSORLIFT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(...)                                        \
  TENSORLIFT_DISPATCH_GROUP_AND3(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)

/// Names the type `index_t`, so that it nests with the others.
#define TENSORLIFT_DISPATCH_INDEX_TYPES(type, name, ...)                                           \
  TENSORLIFT_DISPATCH_SWITCH(                                                                      \
      type, name,                                                                                  \
      TENSORLIFT_DISPATCH_CASE_AS(index_t, ::tensorlift::kInt, __VA_ARGS__)                        \
          TENSORLIFT_DISPATCH_CASE_AS(index_t, ::tensorlift::kLong, __VA_ARGS__))
