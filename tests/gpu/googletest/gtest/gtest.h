// The part of GoogleTest's interface that the GPU tests use, for a machine that does not have it.
#pragma once

#include <cstring>
#include <functional>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace testing {

class Test {
public:
  virtual ~Test() = default;
  virtual void SetUp() {}
  virtual void TestBody() = 0;
};

inline bool IsSubstring(const std::string &part, const std::string &text) {
  return text.find(part) != std::string::npos;
}

namespace internal {

enum class Outcome { Passed, Skipped, Failed };

/// That of the running test.
inline Outcome outcome = Outcome::Passed;

struct Case {
  const char *name;
  Test *(*make)();
};

inline std::vector<Case> cases;

/// Marks the test, and prints what is streamed into it as one line.
class Report {
public:
  Report(Outcome result, const char *file, int line) {
    if (outcome != Outcome::Failed)
      outcome = result;
    std::cout << file << ":" << line << ": ";
  }
  Report(const Report &) = delete;
  ~Report() { std::cout << "\n"; }

  template <class T>
  const Report &operator<<(const T &value) const {
    std::cout << value;
    return *this;
  }
};

/// Makes a report an expression of type void, which a test can return.
struct Discard {
  void operator&(const Report &) const {}
};

template <class T>
auto print(std::ostream &out, const T &value, int) -> decltype(void(out << value)) {
  out << value;
}
template <class T>
void print(std::ostream &out, const T &, long) {
  out << "(cannot be printed)";
}
template <class T>
void print(std::ostream &out, const std::vector<T> &values, int) {
  for (const T &value : values)
    out << value << " ";
}

/// Nothing if `predicate` holds for the values, and otherwise the values.
template <class Predicate, class... Values>
std::string mismatch(const Predicate &predicate, const Values &...values) {
  if (predicate(values...))
    return "";
  std::ostringstream out;
  ((out << "\n  ", print(out, values, 0)), ...);
  return out.str() + "\n  ";
}

template <class Exception, class Action, class Predicate>
bool throws(const Action &action, const Predicate &accepts) {
  try {
    action();
  } catch (const Exception &error) {
    return accepts(error.what());
  }
  return false;
}

} // namespace internal
} // namespace testing

#define GTEST_REPORT_(result)                                                                      \
  ::testing::internal::Discard() &                                                                 \
      ::testing::internal::Report(::testing::internal::Outcome::result, __FILE__, __LINE__)

#define GTEST_SKIP() return GTEST_REPORT_(Skipped)

#define GTEST_EXPECT_(text, ...)                                                                   \
  if (const std::string gtestValues = ::testing::internal::mismatch(__VA_ARGS__);                  \
      gtestValues.empty()) {                                                                       \
  } else                                                                                           \
    GTEST_REPORT_(Failed) << "expected " text << gtestValues

#define EXPECT_EQ(a, b) GTEST_EXPECT_(#a " == " #b, std::equal_to<>(), a, b)
#define EXPECT_NE(a, b) GTEST_EXPECT_(#a " != " #b, std::not_equal_to<>(), a, b)
#define EXPECT_TRUE(a) GTEST_EXPECT_(#a, std::equal_to<bool>(), static_cast<bool>(a), true)
#define EXPECT_FALSE(a) EXPECT_TRUE(!(a))
#define EXPECT_PRED_FORMAT2(predicate, a, b) GTEST_EXPECT_(#predicate, predicate, a, b)
#define EXPECT_THROW(statement, Exception)                                                         \
  GTEST_EXPECT_(#statement " to throw " #Exception, std::equal_to<bool>(),                         \
                ::testing::internal::throws<Exception>([&] { statement; },                         \
                                                       [](const char *) { return true; }),         \
                true)

// NOLINTBEGIN(bugprone-macro-parentheses)
#define GTEST_TEST_(suite, name, Base)                                                             \
  struct suite##_##name##_Test : Base {                                                            \
    void TestBody() override;                                                                      \
  };                                                                                               \
  [[maybe_unused]] const bool suite##_##name##_added =                                             \
      (::testing::internal::cases.push_back(                                                       \
           {#suite "." #name, []() -> ::testing::Test * { return new suite##_##name##_Test; }}),   \
       true);                                                                                      \
  void suite##_##name##_Test::TestBody()
// NOLINTEND(bugprone-macro-parentheses)

#define TEST(suite, name) GTEST_TEST_(suite, name, ::testing::Test)
#define TEST_F(fixture, name) GTEST_TEST_(fixture, name, fixture)
