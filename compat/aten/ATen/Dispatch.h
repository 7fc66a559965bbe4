#pragma once

#include <c10/core/ScalarType.h>
#include <tensorlift/scalar/Dispatch.h>

namespace detail {

/// As in PyTorch, the macros pass their type through this, which the legacy layer overloads.
inline c10::ScalarType scalar_type(c10::ScalarType type) { return type; }

} // namespace detail

#define AT_DISPATCH_SWITCH(type, ...)                                                              \
  TENSORLIFT_DISPATCH_SWITCH(::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_CASE(...) TENSORLIFT_DISPATCH_CASE(__VA_ARGS__)
#define AT_PRIVATE_CASE_TYPE_USING_HINT(type, Alias, ...)                                          \
  TENSORLIFT_DISPATCH_CASE_AS(Alias, type, __VA_ARGS__)

#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...) TENSORLIFT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(a, ...)                                                \
  AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(type, ...)                                                      \
  TENSORLIFT_DISPATCH_INTEGRAL_TYPES(::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(a, type, ...)                                               \
  TENSORLIFT_DISPATCH_INTEGRAL_TYPES_AND(a, ::detail::scalar_type(type), __VA_ARGS__)

#define AT_DISPATCH_CASE_FLOATING_TYPES(...) TENSORLIFT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND(a, ...)                                                \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND2(a, b, ...)                                            \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                                     \
  AT_DISPATCH_CASE(a, __VA_ARGS__) AT_DISPATCH_CASE(b, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND3(a, b, c, ...)                                         \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                                     \
  AT_DISPATCH_CASE(a, __VA_ARGS__) AT_DISPATCH_CASE(b, __VA_ARGS__) AT_DISPATCH_CASE(c, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND4(a, b, c, d, ...)                                      \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                                     \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                                                 \
  AT_DISPATCH_CASE(b, __VA_ARGS__) AT_DISPATCH_CASE(c, __VA_ARGS__) AT_DISPATCH_CASE(d, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND4(a, b, c, d, type, name, ...)                               \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND4(a, b, c, d, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(...)                                              \
  AT_DISPATCH_CASE_FLOATING_TYPES_AND(::c10::kHalf, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES(type, ...)                                                      \
  TENSORLIFT_DISPATCH_FLOATING_TYPES(::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND(a, type, ...)                                               \
  TENSORLIFT_DISPATCH_FLOATING_TYPES_AND(a, ::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(a, b, type, ...)                                           \
  TENSORLIFT_DISPATCH_FLOATING_TYPES_AND2(a, b, ::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(a, b, c, type, ...)                                        \
  TENSORLIFT_DISPATCH_FLOATING_TYPES_AND3(a, b, c, ::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(type, ...)                                             \
  TENSORLIFT_DISPATCH_FLOATING_TYPES_AND_HALF(::detail::scalar_type(type), __VA_ARGS__)

#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...)                                               \
  TENSORLIFT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(type, ...)                                              \
  TENSORLIFT_DISPATCH_REDUCED_FLOATING_TYPES(::detail::scalar_type(type), __VA_ARGS__)

#define AT_DISPATCH_CASE_COMPLEX_TYPES(...) TENSORLIFT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES(type, ...)                                                       \
  TENSORLIFT_DISPATCH_COMPLEX_TYPES(::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES_AND(a, type, ...)                                                \
  TENSORLIFT_DISPATCH_COMPLEX_TYPES_AND(a, ::detail::scalar_type(type), __VA_ARGS__)

#define AT_DISPATCH_CASE_ALL_TYPES(...) TENSORLIFT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND(a, ...)                                                     \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND2(a, b, ...)                                                 \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__)                                                          \
  AT_DISPATCH_CASE(a, __VA_ARGS__) AT_DISPATCH_CASE(b, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND3(a, b, c, ...)                                              \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__)                                                          \
  AT_DISPATCH_CASE(a, __VA_ARGS__) AT_DISPATCH_CASE(b, __VA_ARGS__) AT_DISPATCH_CASE(c, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES(type, ...)                                                           \
  TENSORLIFT_DISPATCH_ALL_TYPES(::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(a, type, ...)                                                    \
  TENSORLIFT_DISPATCH_ALL_TYPES_AND(a, ::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(a, b, type, ...)                                                \
  TENSORLIFT_DISPATCH_ALL_TYPES_AND2(a, b, ::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(a, b, c, type, ...)                                             \
  TENSORLIFT_DISPATCH_ALL_TYPES_AND3(a, b, c, ::detail::scalar_type(type), __VA_ARGS__)

#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...)                                           \
  TENSORLIFT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(type, ...)                                          \
  TENSORLIFT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(a, type, ...)                                  \
  TENSORLIFT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(a, ::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, type, ...)                               \
  TENSORLIFT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, ::detail::scalar_type(type),           \
                                                      __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, type, ...)                            \
  TENSORLIFT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, ::detail::scalar_type(type),        \
                                                      __VA_ARGS__)

#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...)                                                \
  TENSORLIFT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, ...)                               \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)                                              \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                                                 \
  AT_DISPATCH_CASE(b, __VA_ARGS__) AT_DISPATCH_CASE(c, __VA_ARGS__) AT_DISPATCH_CASE(d, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, type, name, ...)                        \
  AT_DISPATCH_SWITCH(type, name,                                                                   \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, __VA_ARGS__))
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX(type, ...)                                               \
  TENSORLIFT_DISPATCH_ALL_TYPES_AND_COMPLEX(::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(a, type, ...)                                        \
  TENSORLIFT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(a, ::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(a, b, type, ...)                                    \
  TENSORLIFT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(a, b, ::detail::scalar_type(type), __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, type, ...)                                 \
  TENSORLIFT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, ::detail::scalar_type(type), __VA_ARGS__)

#define AT_DISPATCH_INDEX_TYPES(type, ...)                                                         \
  TENSORLIFT_DISPATCH_INDEX_TYPES(::detail::scalar_type(type), __VA_ARGS__)

// The longer lists. Each is a shorter one and one more type.
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND5(a, b, c, d, e, ...)                                   \
  AT_DISPATCH_CASE_FLOATING_TYPES_AND4(a, b, c, d, __VA_ARGS__) AT_DISPATCH_CASE(e, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND5(a, b, c, d, e, type, name, ...)                            \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND5(a, b, c, d, e, __VA_ARGS__))

#define AT_DISPATCH_CASE_COMPLEX_TYPES_AND(a, ...)                                                 \
  AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_CASE_COMPLEX_TYPES_AND2(a, b, ...)                                             \
  AT_DISPATCH_CASE_COMPLEX_TYPES_AND(a, __VA_ARGS__) AT_DISPATCH_CASE(b, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES_AND2(a, b, type, name, ...)                                      \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_COMPLEX_TYPES_AND2(a, b, __VA_ARGS__))

#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND1(a, ...)                                   \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, ...)                                \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND1(a, __VA_ARGS__) AT_DISPATCH_CASE(b, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, ...)                             \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, __VA_ARGS__)                              \
  AT_DISPATCH_CASE(c, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, ...)                          \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, __VA_ARGS__)                           \
  AT_DISPATCH_CASE(d, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, type, name, ...)                   \
  AT_DISPATCH_SWITCH(type, name,                                                                   \
                     AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND5(a, b, c, d, e, ...)                       \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, __VA_ARGS__)                        \
  AT_DISPATCH_CASE(e, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND5(a, b, c, d, e, type, name, ...)                \
  AT_DISPATCH_SWITCH(type, name,                                                                   \
                     AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND5(a, b, c, d, e, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND6(a, b, c, d, e, f, ...)                    \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND5(a, b, c, d, e, __VA_ARGS__)                     \
  AT_DISPATCH_CASE(f, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND6(a, b, c, d, e, f, type, name, ...)             \
  AT_DISPATCH_SWITCH(                                                                              \
      type, name, AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND6(a, b, c, d, e, f, __VA_ARGS__))

#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND(a, ...)                                         \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND2(a, b, ...)                                     \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND(a, __VA_ARGS__) AT_DISPATCH_CASE(b, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, ...)                                  \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND2(a, b, __VA_ARGS__) AT_DISPATCH_CASE(c, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, ...)                            \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, __VA_ARGS__)                             \
  AT_DISPATCH_CASE(e, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, type, name, ...)                     \
  AT_DISPATCH_SWITCH(type, name,                                                                   \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND6(a, b, c, d, e, f, ...)                         \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, __VA_ARGS__)                          \
  AT_DISPATCH_CASE(f, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND6(a, b, c, d, e, f, type, name, ...)                  \
  AT_DISPATCH_SWITCH(type, name,                                                                   \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND6(a, b, c, d, e, f, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND7(a, b, c, d, e, f, g, ...)                      \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND6(a, b, c, d, e, f, __VA_ARGS__)                       \
  AT_DISPATCH_CASE(g, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND7(a, b, c, d, e, f, g, type, name, ...)               \
  AT_DISPATCH_SWITCH(                                                                              \
      type, name, AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND7(a, b, c, d, e, f, g, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND8(a, b, c, d, e, f, g, h, ...)                   \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND7(a, b, c, d, e, f, g, __VA_ARGS__)                    \
  AT_DISPATCH_CASE(h, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND8(a, b, c, d, e, f, g, h, type, name, ...)            \
  AT_DISPATCH_SWITCH(                                                                              \
      type, name,                                                                                  \
      AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND8(a, b, c, d, e, f, g, h, __VA_ARGS__))
