// The matchers that the GPU tests use. Each is a predicate.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

namespace testing {

inline auto HasSubstr(const std::string &part) {
  return [part](const std::string &text) { return IsSubstring(part, text); };
}

template <class... Values>
auto ElementsAre(Values... values) {
  return [expected = std::vector{values...}](const auto &actual) {
    return std::equal(actual.begin(), actual.end(), expected.begin(), expected.end());
  };
}

template <class Exception, class Matcher>
auto ThrowsMessage(const Matcher &matcher) {
  return [matcher](const auto &action) { return internal::throws<Exception>(action, matcher); };
}

} // namespace testing

#define EXPECT_THAT(value, matcher) GTEST_EXPECT_(#value " to match " #matcher, matcher, value)
