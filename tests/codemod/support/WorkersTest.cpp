#include "support/Workers.h"

#include "frontend/Evidence.h"
#include "support/Serialize.h"

#include <gmock/gmock.h>

#include <csignal>

namespace tensorlift::codemod {
namespace {

using testing::HasSubstr;

TEST(Workers, AKilledWorkerCostsOnlyItsJob) {
  // More than a pipe holds, so that the workers have to be drained as they write.
  constexpr size_t Size = 1 << 20;
  std::vector<WorkerResult> Results = runInWorkers(
      4,
      [](size_t Index) {
        if (Index == 1)
          std::raise(SIGKILL);
        return std::string(Size, 'a' + Index);
      },
      {.Jobs = 3}, "");
  EXPECT_THAT(Results[1].Failure, HasSubstr("was killed"));
  for (size_t Index : {0, 2, 3}) {
    EXPECT_EQ(Results[Index].Failure, "");
    EXPECT_EQ(Results[Index].Output, std::string(Size, 'a' + Index));
  }
}

TEST(Workers, JobsAreBoundedByMemoryAndByCores) {
  constexpr uint64_t GiB = 1 << 30;
  EXPECT_EQ(jobsFor(64, 6 * GiB), 4U);
  EXPECT_EQ(jobsFor(2, 64 * GiB), 2U);
  EXPECT_EQ(jobsFor(8, GiB / 2), 1U);
}

TEST(Serialize, CarriesAnyBytesAndRefusesACutMessage) {
  Evidence Sent;
  Occurrence &S = Sent.Files.emplace_back().Occurrences.emplace_back();
  S.Name = std::string("\xE9\0", 2);
  S.Kind = OccurrenceKind::Quoted;
  S.Edits = {{70000, 4, {{"new", "a::new"}}}};
  std::string Bytes = serialize(Sent);
  EXPECT_TRUE(deserialize<Evidence>(Bytes).value().Files.at(0).Occurrences.at(0) == S);
  for (size_t Size = 0; Size != Bytes.size(); ++Size)
    EXPECT_FALSE(deserialize<Evidence>(StringRef(Bytes).take_front(Size)));
}

TEST(Workers, ReadsFilesThatHaveNoSize) { EXPECT_NE(readKernelFile("/proc/self/stat"), ""); }

TEST(Workers, KeepsToTheContainersShareOfCores) {
  EXPECT_EQ(coresWithin("150000 100000\n", 64), 2U);
  EXPECT_EQ(coresWithin("800000 100000\n", 4), 4U);
  EXPECT_EQ(coresWithin("max 100000\n", 64), 64U);
  EXPECT_EQ(coresWithin("", 8), 8U);
}

} // namespace
} // namespace tensorlift::codemod
