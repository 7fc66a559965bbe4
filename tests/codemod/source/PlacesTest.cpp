#include "source/Places.h"

#include <gtest/gtest.h>

namespace tensorlift::codemod {
namespace {

/// The text of `new a.c` is that of `old.c` less its first five bytes.
std::string mapped(StringRef Message) {
  const SourceFile Origin("old.c", "1\n2\n int x;\r\nint y;", Ownership::Given);
  return mapPlaces(Message, "new a.c", StringRef(Origin.Text).drop_front(5), Origin,
                   [](unsigned Offset) { return Offset + 5; });
}

TEST(Places, KeepTheirPrecision) {
  EXPECT_EQ(mapped("new a.c:1:5: bad"), "old.c:3:6: bad");
  EXPECT_EQ(mapped("at new a.c:2, and at new a.c:2:5"), "at old.c:4, and at old.c:4:5");
  EXPECT_EQ(mapped("new a.c: bad"), "old.c: bad");
}

TEST(Places, InOtherFilesStay) {
  for (StringRef Message : {"at dir/new a.c:1:5", "at new a.cpp:1:5", "at b.c:1:5"})
    EXPECT_EQ(mapped(Message), Message);
}

TEST(Places, BeyondTheTextAreAtItsEnd) { EXPECT_EQ(mapped("new a.c:99:99"), "old.c:4:7"); }

} // namespace
} // namespace tensorlift::codemod
