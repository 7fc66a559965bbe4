#include "rules/TargetReader.h"

#include "Snippets.h"

namespace tensorlift::codemod {
namespace {

class TargetReader : public testing::Test {
protected:
  Expected<Target> read(StringRef Keys, StringRef Start = "library: Geo, headers: geo/, ") {
    YamlReader In(("{" + Start + Keys + "}").str(), "p.yaml");
    Target T = readTarget(In, In.root(), Folder.Path + "/pack");
    if (Error Failed = In.takeError())
      return Failed;
    return T;
  }

  TestFolder Folder;
  std::string Forced = Folder.add("pack/shim.h", ""), Dropped = Folder.add("old/dropped.h", "");
};

TEST_F(TargetReader, ReadsAVersionOrWhereToFindIt) {
  EXPECT_EQ(cantFail(read("version: 1.10")).Version, llvm::VersionTuple(1, 10));
  Target T = cantFail(read("version: {header: geo/v.h, macros: [MAJOR, MINOR]}"));
  EXPECT_TRUE(T.Version.empty());
  EXPECT_EQ(T.VersionHeaders, Strings{"geo/v.h"});
  EXPECT_EQ(T.VersionMacros, (Strings{"MAJOR", "MINOR"}));
}

TEST_F(TargetReader, StartsPathsBesideThePack) {
  Target T = cantFail(read("shim: {force_include: ./shim.h, after: ../old/, macros: A=1}"));
  EXPECT_EQ(T.Compat.flags(), (Strings{"-DA=1", "-include", Forced}));
  EXPECT_TRUE(T.Compat.holds(Dropped));
  EXPECT_FALSE(T.Compat.holds(Folder.Path + "/older/a.h"));
  EXPECT_TRUE(T.hasOrHad("dropped.h") && T.hasOrHad("geo/a.h") && !T.hasOrHad("geometry.h"));
  EXPECT_EQ(T.lastDirs(/*WithShim=*/true), Strings{Folder.Path + "/old"});
  EXPECT_EQ(T.lastDirs(/*WithShim=*/false), Strings{});
}

TEST_F(TargetReader, NamesTheCause) {
  for (auto [Keys, Cause] : std::initializer_list<std::pair<StringRef, StringRef>>{
           {"standard: 18", "must be 11, 14"},
           {"standard: c++17", "whole number"},
           {"version: latest", "must be a version"},
           {"version: {header: v.h}", "'macros' is missing"},
           {"version: {header: v.h, macros: [A.B]}", "major first"},
           {"include: nowhere", "there is no folder 'nowhere'"},
           {"include: shim.h", "there is no folder 'shim.h'"},
           {"includes: .", "did you mean 'include'"},
           {"macros: -DA", "NAME or NAME=VALUE"},
           {"shim: shim.h", "expected a map"},
           {"shim: {force_include: ../old}", "there is no file '../old'"}})
    EXPECT_TRUE(holds(toString(read(Keys).takeError()), Cause));
  for (StringRef Headers : {"headers: []", "headers: 'geo/*'", "headers: <geo.h>"})
    EXPECT_TRUE(holds(toString(read(Headers, "library: Geo, ").takeError()), "as in acme/"));
}

TEST(Target, HasToBuildWithTheOlderOfItsVersions) {
  auto Oldest = [](llvm::VersionTuple Installed, llvm::VersionTuple Minimum) {
    Target T;
    T.Version = Installed;
    T.MinVersion = Minimum;
    return T.oldestVersion().getAsString();
  };
  EXPECT_EQ(Oldest(llvm::VersionTuple(2, 10), llvm::VersionTuple(2, 9)), "2.9");
  EXPECT_EQ(Oldest(llvm::VersionTuple(2, 1), llvm::VersionTuple(3)), "2.1");
  EXPECT_EQ(Oldest(llvm::VersionTuple(2, 1), {}), "2.1");
  EXPECT_EQ(Oldest({}, llvm::VersionTuple(3)), "3");
}

} // namespace
} // namespace tensorlift::codemod
