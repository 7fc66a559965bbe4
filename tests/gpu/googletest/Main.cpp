#include <gtest/gtest.h>

#include <map>
#include <memory>

using namespace testing::internal;

static Outcome run(const Case &testCase) {
  outcome = Outcome::Passed;
  try {
    const std::unique_ptr<testing::Test> test(testCase.make());
    test->SetUp();
    if (outcome == Outcome::Passed)
      test->TestBody();
  } catch (const std::exception &error) {
    GTEST_REPORT_(Failed) << "uncaught exception: " << error.what();
  }
  return outcome;
}

int main() {
  const char *const words[] = {"passed", "skipped", "FAILED"};
  std::map<Outcome, int> counts;
  for (const Case &testCase : cases) {
    const Outcome result = run(testCase);
    ++counts[result];
    // Flushed, so that a crash shows how far the tests got.
    std::cout << words[static_cast<int>(result)] << " " << testCase.name << "\n" << std::flush;
  }
  std::cout << counts[Outcome::Passed] << " passed, " << counts[Outcome::Skipped] << " skipped, "
            << counts[Outcome::Failed] << " failed\n";
  return cases.empty() || counts[Outcome::Failed] > 0;
}
