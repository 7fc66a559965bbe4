#include "edits/Rewrite.h"

#include "Snippets.h"

namespace tensorlift::codemod {
namespace {

const SourceFile File("/a.cpp", "swap(one, two) + three", Ownership::Given),
    Other("/b.cpp", "four", Ownership::Given);

Piece copyOf(StringRef Word) {
  Use At = useOf(File, Word);
  return {"", "", At.Offset, At.Length};
}

/// Replaces the whole call.
Fix replaceCall(std::vector<Piece> Pieces) {
  return {{{useOf(File, "swap"), {{0, useOf(File, "swap(one, two)").Length, std::move(Pieces)}}}}};
}

TEST(Rewrite, EditsEachFileOfAFixAndMapsOffsetsBack) {
  Fix Whole{
      {editOf(File, "one", "1"), editOf(File, "three", "3333333"), editOf(Other, "four", "4")}};
  std::vector<Rewrite> Files = applyFixes(&Whole);
  ASSERT_EQ(Files.size(), 2U);
  EXPECT_EQ(Files[0].Text, "swap(1, two) + 3333333");
  EXPECT_EQ(Files[1].Text, "4");
  EXPECT_EQ(Files[0].originalOffset(2), 2U);
  EXPECT_EQ(Files[0].originalOffset(Files[0].Text.find("two")), File.Text.find("two"));
  EXPECT_EQ(Files[0].originalOffset(Files[0].Text.size() - 1), File.Text.find("three"));
}

TEST(Rewrite, MovesAnEditAlongWithItsText) {
  Fix Outer = replaceCall({copyOf("two"), {" - "}, copyOf("one"), {" * "}, copyOf("one")});
  Fix Inner{{editOf(File, "one", "1")}};
  for (const Fixes &Order : {Fixes{&Outer, &Inner}, Fixes{&Inner, &Outer}}) {
    EXPECT_TRUE(findConflicts(Order).empty());
    EXPECT_EQ(applyFixes(Order).front().Text, "two - 1 * 1 + three");
  }
}

TEST(Rewrite, ObjectsToBothOfTwoEditsThatOverlap) {
  auto Conflicts = [](const Fix &A, const Fix &B) { return findConflicts({&A, &B}).size(); };
  auto InsertAt = [](unsigned Offset, StringRef Owner) {
    return Fix{{{useOf(File, Owner), {{Offset, 0, {{"x"}}}}}}};
  };
  EXPECT_EQ(Conflicts(replaceCall({copyOf("two")}), {{editOf(File, "one", "1")}}), 2U);
  EXPECT_EQ(Conflicts({{editOf(File, "one, t", "")}}, {{editOf(File, "two", "")}}), 2U);
  EXPECT_EQ(Conflicts({{editOf(File, "one, ", "")}}, {{editOf(File, "two", "")}}), 0U);
  EXPECT_EQ(Conflicts(InsertAt(4, "one"), InsertAt(4, "two")), 2U);
  EXPECT_EQ(Conflicts(InsertAt(4, "one"), InsertAt(5, "two")), 0U);
}

TEST(Rewrite, CreatesRenamesAndDeletes) {
  Fix Whole{{editOf(File, "three", "3")},
            {{FileOperation::Rename, &File, "/moved.cpp"},
             {FileOperation::Delete, &Other},
             {FileOperation::Create, nullptr, "/c.h", "new"}}};
  std::string Summary;
  for (const Rewrite &R : applyFixes(&Whole))
    Summary += (R.File ? R.File->Path : "") + ">" + R.Path + ":" + R.Text + "|";
  EXPECT_EQ(Summary, "/a.cpp>/moved.cpp:swap(one, two) + 3|/b.cpp>:|>/c.h:new|");
}

TEST(Rewrite, ObjectsToTwoOperationsOnOnePath) {
  auto Conflicts = [](const FileOperation &A, const FileOperation &B) {
    Fix First{{editOf(File, "one", "1")}, {A}}, Second{{editOf(File, "two", "2")}, {B}};
    return findConflicts({&First, &Second}).size();
  };
  FileOperation Move{FileOperation::Rename, &Other, "/c.h"};
  EXPECT_EQ(Conflicts(Move, {FileOperation::Delete, &Other}), 2U);
  EXPECT_EQ(Conflicts(Move, {FileOperation::Create, nullptr, "/c.h"}), 2U);
  EXPECT_EQ(Conflicts(Move, {FileOperation::Create, nullptr, "/d.h"}), 0U);
}

/// The text once the code at `USE` has got the header `lib/new.h`.
std::string withInclude(const std::string &Text) {
  SourceFile Source("/a.cpp", Text, Ownership::Given);
  Fix Adds{{{useOf(Source, "USE"), {}, {"lib/new.h"}}}};
  return applyFixes(&Adds).front().Text;
}

TEST(Includes, AddsAHeaderWhereItIsAlwaysReadBeforeTheUse) {
  EXPECT_EQ(withInclude("// Licence\nUSE"), "// Licence\n#include <lib/new.h>\nUSE");
  EXPECT_EQ(withInclude("#pragma once\r\nUSE"), "#pragma once\r\n#include <lib/new.h>\r\nUSE");
  EXPECT_EQ(withInclude("#include \"lib/a.h\"\nUSE"),
            "#include \"lib/a.h\"\n#include \"lib/new.h\"\nUSE");
  EXPECT_EQ(withInclude("#include <lib/new.h>\nUSE"), "#include <lib/new.h>\nUSE");
  EXPECT_EQ(withInclude("USE\n#include <lib/new.h>"),
            "#include <lib/new.h>\nUSE\n#include <lib/new.h>");
  EXPECT_EQ(withInclude("#include <a>\n#ifdef G\nUSE\n#endif"),
            "#include <a>\n#if defined(G)\n#include <lib/new.h>\n#endif\n#ifdef G\nUSE\n#endif");
}

std::string withHeaders(const std::string &Text, Strings New) {
  SourceFile Source("/a.cpp", Text, Ownership::Given);
  Fix Replaces{{{useOf(Source, "old.h"), {}, {}, {}, std::move(New)}}};
  return applyFixes(&Replaces).front().Text;
}

TEST(Includes, ReplacesAHeaderInPlace) {
  EXPECT_EQ(withHeaders("# include \"old.h\" // why\n", {"a.h"}), "# include \"a.h\" // why\n");
  EXPECT_EQ(withHeaders("  #include <old.h>", {"a.h", "b.h"}),
            "  #include <a.h>\n  #include <b.h>");
  EXPECT_EQ(withHeaders("#include <a.h>\n#include <old.h>\nx", {"a.h"}), "#include <a.h>\nx");
  EXPECT_EQ(withHeaders("#if A\n#include <a.h>\n#endif\n#include <old.h>", {"a.h"}),
            "#if A\n#include <a.h>\n#endif\n#include <a.h>");
}

} // namespace
} // namespace tensorlift::codemod
