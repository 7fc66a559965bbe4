#include "flags/DroppedGpus.h"

#include "flags/Flags.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

namespace tensorlift::codemod {
namespace {

/// With "PTX" for the flag that is added.
std::string replaced(StringRef Command) {
  Strings Words = replaceDroppedGpus(splitCommand(Command), 75).Arguments;
  std::ranges::replace(Words, "-gencode=arch=compute_75,code=compute_75", "PTX");
  return llvm::join(Words, " ");
}

/// A letter for each entry: kept, raised (up) or removed.
std::string planned(StringRef List, unsigned Oldest = 75) {
  std::vector<PlacedGpuFlag> Entries;
  for (const GpuFlag &Entry : parseGpuList(List))
    Entries.push_back({Entry, 0, true});
  std::string Letters;
  for (GpuChange Change : planGpuChanges(Entries, Oldest))
    Letters += Change == GpuChange::None ? '=' : Change == GpuChange::Raise ? '^' : '-';
  return Letters;
}

TEST(DroppedGpus, BecomePtxOnACommandLine) {
  EXPECT_EQ(replaced("-arch sm_35 -c a.cu"), "-c a.cu PTX");
  EXPECT_EQ(replaced("--generate-code=arch=compute_52,code=[compute_52,sm_52]"), "PTX");
  EXPECT_EQ(replaced("-gencode code=sm_70,arch=compute_70 -arch=sm_80"), "-arch=sm_80 PTX");
  EXPECT_EQ(replaced("-arch=compute_60 -O2 -code sm_60,sm_61"), "-O2 PTX");
}

TEST(DroppedGpus, DoNotTakeSupportedOnesAlong) {
  EXPECT_EQ(replaced("-arch=compute_60 -code=sm_80"), "-arch=compute_75 -code=sm_80 PTX");
  EXPECT_EQ(replaced("-code=sm_80,sm_60 -arch compute_60"),
            "-code=sm_80,sm_75 -arch=compute_75 PTX");
  EXPECT_EQ(replaced("-arch=compute_60 -code=sm_60 -code=sm_86"),
            "-arch=compute_75 -code=sm_75 -code=sm_86 PTX");
  EXPECT_EQ(replaced("-gencode 'arch=compute_60,code=\"sm_60,sm_86\"'"),
            "-gencode=arch=compute_75,code=\"sm_75,sm_86\" PTX");
}

TEST(DroppedGpus, LeaveNoOptionWithoutItsValue) {
  EXPECT_EQ(replaced("-Xptxas -arch=sm_60 -O2"), "-Xptxas -arch=sm_75 -O2 PTX");
}

TEST(DroppedGpus, AreNotFoundElsewhere) {
  for (StringRef Command : {"-arch=native", "-arch=sm_100f -gencode arch=compute_90a,code=sm_90a",
                            "-DGPU=-arch=sm_60 -o sm_60.o", "-march=sm_60", "-arch"})
    EXPECT_EQ(replaced(Command), Command.str());
}

TEST(DroppedGpus, AreRaisedInAListIfTheyRanOnTheOldest) {
  EXPECT_EQ(planned("6.1;7.0;8.0"), "-^=");
  EXPECT_EQ(planned("6.1;7.0;7.5"), "--=");
  EXPECT_EQ(planned("5.2+PTX 7.5"), "^=");
  EXPECT_EQ(planned("60-real;61-virtual;80"), "-^=");
  EXPECT_EQ(planned("Kepler;Maxwell;Turing", 50), "-==");
  EXPECT_EQ(planned("8.6(6.0)"), "^");
}

TEST(DroppedGpus, LeaveNoListEmpty) {
  EXPECT_EQ(planned("5.0;6.0"), "-^");
  EXPECT_EQ(planned("6.0;${MORE}"), "^=");
}

} // namespace
} // namespace tensorlift::codemod
