#pragma once

#include <tensorlift/tensorlift.h>

#include <gtest/gtest.h>

#include <numeric>

namespace tensorlift::test {

using Values = std::vector<double>;

/// A contiguous CPU tensor that counts from zero.
inline Tensor iota(IntArrayRef sizes, ScalarType type = kFloat) {
  const Tensor tensor = empty(sizes, kLong);
  std::iota(tensor.data_ptr<int64_t>(), tensor.data_ptr<int64_t>() + tensor.numel(), 0);
  return tensor.to(type);
}

/// The elements in row-major order, read one by one so as not to rely on the copy loops.
inline Values valuesOf(const Tensor &tensor) {
  if (tensor.dim() == 0)
    return {tensor.item<double>()};
  Values values;
  for (int64_t i = 0; i < tensor.size(0); ++i)
    for (const double value : valuesOf(tensor[i]))
      values.push_back(value);
  return values;
}

inline std::vector<ScalarType> allScalarTypes() {
#define TENSORLIFT_ENUMERATOR(Type, Name, number) k##Name,
  return {TENSORLIFT_FORALL_SCALAR_TYPES(TENSORLIFT_ENUMERATOR)};
#undef TENSORLIFT_ENUMERATOR
}

/// The message of the `Exception` that `action` throws.
template <class Exception>
std::string messageOf(const std::function<void()> &action) {
  try {
    action();
  } catch (const Exception &error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

} // namespace tensorlift::test

/// Expects the statement that comes last to throw `Exception`, with `part` in the message.
#define EXPECT_REFUSED(Exception, part, ...)                                                       \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, part,                                                  \
                      tensorlift::test::messageOf<Exception>([&] { __VA_ARGS__; }))
