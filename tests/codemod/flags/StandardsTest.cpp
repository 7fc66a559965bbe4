#include "flags/Standards.h"

#include "flags/Flags.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

namespace tensorlift::codemod {
namespace {

std::string raised(StringRef Command) {
  return llvm::join(raiseStandards(splitCommand(Command), 20), " ");
}

TEST(Standards, RaisesEverySpelling) {
  EXPECT_EQ(raised("-std=c++11 --std=gnu++1z /std:c++14"), "-std=c++20 --std=gnu++20 /std:c++20");
  EXPECT_EQ(raised("-std c++98 --std c++14"), "-std c++20 --std c++20");
  EXPECT_EQ(raised("-Xcompiler=-std=c++11,-O2,-std=c++14"), "-Xcompiler=-std=c++20,-O2,-std=c++20");
}

TEST(Standards, LeavesTheRest) {
  for (StringRef Command : {"-std=c++23 -std=c++2a", "-std=c99", "-DA=-std=c++11 -D B=-std=c++11",
                            "--my-std=c++11", "-o c++14", "-std"})
    EXPECT_EQ(raised(Command), Command.str());
}

TEST(Standards, IsNoNamespace) { EXPECT_TRUE(findStandardFlags("x = -std::abs(y);").empty()); }

TEST(Standards, KnowsAComputedVersion) {
  for (StringRef Text : {"'-std=c++' + n", "-std=c++1${N}", "f'-std={name}'"}) {
    std::vector<StandardFlag> Flags = findStandardFlags(Text);
    ASSERT_EQ(Flags.size(), 1U) << Text.str();
    EXPECT_TRUE(Flags.front().isComputed());
    EXPECT_FALSE(Flags.front().isOlderThan(20));
  }
}

} // namespace
} // namespace tensorlift::codemod
