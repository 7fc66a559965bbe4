#include "edits/Patch.h"

#include "Snippets.h"
#include "edits/Write.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <random>

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;

/// The mode and the bytes of each file, by its path below the folder.
std::map<std::string, std::string> contentsOf(const std::string &Folder) {
  std::map<std::string, std::string> Files;
  std::error_code Failed;
  for (fs::recursive_directory_iterator It(Folder, Failed), End; It != End; It.increment(Failed))
    if (isFile(It->path()))
      Files[It->path().substr(Folder.size())] =
          (fs::can_execute(It->path()) ? "755 " : "644 ") + readFileOrEmpty(It->path());
  return Files;
}

/// Two equal trees, of which one is written in place and the other patched by git.
class Patch : public testing::Test {
protected:
  const SourceFile &add(StringRef Name, const std::string &Text, bool Executable = false) {
    std::string Path = Written.add(Name, Text), Twin = Patched.add(Name, Text);
    for (const std::string &Each : {Path, Twin})
      EXPECT_FALSE(fs::setPermissions(Each, fs::perms(Executable ? 0755 : 0644)));
    return Files.emplace_back(Path, Text, Ownership::Given);
  }

  void expectSameResult(const Fix &Whole) {
    std::vector<Rewrite> Rewrites = applyFixes(&Whole);
    std::string Text;
    llvm::raw_string_ostream Out(Text);
    printPatch(Rewrites, Written.Path, Out);
    ASSERT_EQ(toString(writeFiles(Rewrites)), "");
    TestFolder Apart;
    llvm::ErrorOr<std::string> Git = llvm::sys::findProgramByName("git");
    ASSERT_TRUE(Git);
    // Neither a repository around the folder nor the user's settings may have a say.
    std::string Ceiling = "GIT_CEILING_DIRECTORIES=" + parentPath(Patched.Path);
    ASSERT_EQ(llvm::sys::ExecuteAndWait(*Git,
                                        {"git", "-C", Patched.Path, "apply", "--whitespace=nowarn",
                                         Apart.add("patch", Text)},
                                        ArrayRef<StringRef>({Ceiling})),
              0)
        << Text;
    EXPECT_EQ(contentsOf(Patched.Path), contentsOf(Written.Path)) << Text;
  }

  TestFolder Written, Patched;
  std::deque<SourceFile> Files;
};

TEST_F(Patch, CreatesRenamesAndDeletesAsWritingDoes) {
  const SourceFile &Edited = add("z.cpp", "one\n"), &Moved = add("a b.h", "two\r\nend", true);
  std::string Root = Written.Path + "/";
  expectSameResult({{editOf(Moved, "two", "2"), editOf(Edited, "one", "1")},
                    {{FileOperation::Rename, &Moved, Root + "new folder/c d.h"},
                     {FileOperation::Rename, &add("same.h", "same\n"), Root + "grüße \"x\".h"},
                     {FileOperation::Rename, &add("void.h", ""), Root + "still void.h"},
                     {FileOperation::Delete, &add("gone.sh", "a\nb", true)},
                     {FileOperation::Delete, &add("empty one.h", "")},
                     {FileOperation::Create, nullptr, Root + "made/new.h", "a\r\n\nb"},
                     {FileOperation::Create, nullptr, Root + "blank one.h", ""}}});
  EXPECT_EQ(contentsOf(Written.Path),
            (std::map<std::string, std::string>{{"/z.cpp", "644 1\n"},
                                                {"/new folder/c d.h", "755 2\r\nend"},
                                                {"/grüße \"x\".h", "644 same\n"},
                                                {"/still void.h", "644 "},
                                                {"/made/new.h", "644 a\r\n\nb"},
                                                {"/blank one.h", "644 "}}));
}

TEST_F(Patch, GivesTheSameBytesForRandomEdits) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure has to be repeatable.
  std::mt19937 Random(12);
  auto TextOf = [&](unsigned Length) {
    std::string Text;
    while (Text.size() != Length)
      Text += StringRef("ab\n\n\r")[Random() % 5];
    return Text;
  };
  Fix Whole;
  for (int Number = 0; Number != 200; ++Number) {
    const SourceFile &File = add(std::to_string(Number) + ".cpp", TextOf(Random() % 60));
    UseEdits &Part = Whole.Uses.emplace_back(useOf(File, ""));
    for (unsigned At = Random() % 20; At <= File.Text.size(); At += 1 + Random() % 30) {
      unsigned Length = std::min<unsigned>(Random() % 4, File.Text.size() - At);
      Part.Edits.push_back({At, Length, {{TextOf(Random() % 3) + (Length == 0 ? "+" : "")}}});
      if (Part.Edits.back().Pieces.front().Text == File.Text.substr(At, Length))
        Part.Edits.pop_back();
      At += Length;
    }
  }
  expectSameResult(Whole);
}

TEST_F(Patch, IsNotWrittenOverAFileThatHasAppeared) {
  const SourceFile &Edited = add("a.cpp", "one");
  Fix Whole{{editOf(Edited, "one", "1")},
            {{FileOperation::Rename, &add("b.h", "b"), add("c.h", "c").Path}}};
  EXPECT_EQ(findUnwritable(&Whole).size(), 1U);
  EXPECT_TRUE(
      holds(toString(writeFiles(applyFixes(&Whole))), "exists already; no file was changed"));
  EXPECT_EQ(contentsOf(Written.Path), contentsOf(Patched.Path));
}

} // namespace
} // namespace tensorlift::codemod
