// The types of a function's result and parameters.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

namespace c10::guts {
inline namespace without_pytorch {

namespace typelist {
template <class... Types>
struct typelist;

template <class List>
struct to_tuple;
template <class... Types>
struct to_tuple<typelist<Types...>> : std::common_type<std::tuple<Types...>> {};
// NOLINTBEGIN(readability-redundant-typename): C++17 needs it.
template <class List>
using to_tuple_t = typename to_tuple<List>::type;

template <class List>
using size = std::tuple_size<to_tuple_t<List>>;
template <size_t index, class List>
using element_t = std::tuple_element_t<index, to_tuple_t<List>>;
template <class List>
using head_t = element_t<0, List>;
} // namespace typelist

template <class Function>
struct function_traits;
template <class Result, class... Parameters>
struct function_traits<Result(Parameters...)> {
  using func_type = Result(Parameters...);
  using return_type = Result;
  using parameter_types = typelist::typelist<Parameters...>;
  static constexpr size_t number_of_parameters = sizeof...(Parameters);
};

/// The same, for a pointer to a function or a class with one `operator()`.
template <class Callable>
struct infer_function_traits : infer_function_traits<decltype(&Callable::operator())> {};
template <class Result, class... Parameters>
struct infer_function_traits<Result(Parameters...)> {
  using type = function_traits<Result(Parameters...)>;
};
template <class Function>
struct infer_function_traits<Function *> : infer_function_traits<Function> {};
template <class Class, class Result, class... Parameters>
struct infer_function_traits<Result (Class::*)(Parameters...)>
    : infer_function_traits<Result(Parameters...)> {};
template <class Class, class Result, class... Parameters>
struct infer_function_traits<Result (Class::*)(Parameters...) const>
    : infer_function_traits<Result(Parameters...)> {};
template <class Callable>
using infer_function_traits_t = typename infer_function_traits<Callable>::type;
// NOLINTEND(readability-redundant-typename)

template <class...>
struct false_t : std::false_type {};

} // namespace without_pytorch
} // namespace c10::guts
