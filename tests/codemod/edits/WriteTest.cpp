// Kills a write, or fails it, at each call that changes a folder.

#include "edits/Write.h"

#include "edits/Journal.h"
#include "edits/Recover.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace {

/// The call at which this reaches zero is killed, or fails.
int CallsLeft = 0;
bool Kills = false;

bool isFault() {
  if (std::exchange(CallsLeft, std::max(0, CallsLeft - 1)) != 1)
    return false;
  if (Kills)
    raise(SIGKILL);
  errno = EIO;
  return true;
}

} // namespace

// These take the place of the C library's.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" int rename(const char *From, const char *To) noexcept {
  return isFault() ? -1 : renameat(AT_FDCWD, From, AT_FDCWD, To);
}
extern "C" int unlink(const char *Path) noexcept {
  return Kills && isFault() ? -1 : unlinkat(AT_FDCWD, Path, 0);
}
extern "C" int fsync(int) { return 0; }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace tensorlift::codemod {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// The text of each file, and "/" for each folder.
using Tree = std::map<std::string, std::string>;

Tree oldTree() {
  return {{"a.cpp", "a\nold\n"}, {"gone.h", "g\n"}, {"moved.h", "m\nold\n"}, {"z.cpp", "z\nold\n"}};
}

Tree newTree() {
  return {{"a.cpp", "a\nnew\n"},   {"made", "/"}, {"made/new.h", "n\n"},
          {"to/it.h", "m\nnew\n"}, {"to", "/"},   {"z.cpp", "z\nnew\n"}};
}

class Write : public testing::Test {
protected:
  Write() {
    llvm::SmallString<128> Path;
    EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("tensorlift-write", Path));
    Outer = realPath(Path);
    reset();
  }
  ~Write() override { fs::remove_all(Outer); }

  std::string at(StringRef Name) const { return joinPath(Outer + "/project", Name); }
  void append(StringRef Name, StringRef Text) const {
    std::ofstream(at(Name), std::ios::app) << Text.str();
  }

  void reset() const {
    fs::remove_all(at(""));
    fs::create_directory(at(""));
    for (const auto &[Name, Text] : oldTree())
      append(Name, Text);
  }

  Tree tree() const {
    Tree Files;
    for (const fs::directory_entry &Entry : fs::recursive_directory_iterator(at("")))
      Files[Entry.path().lexically_relative(at(""))] =
          Entry.is_directory() ? "/" : readFileOrEmpty(Entry.path().string());
    return Files;
  }

  /// Edits, deletes, creates and renames.
  Error fix() const {
    std::map<std::string, SourceFile> Files;
    for (const auto &[Name, Text] : oldTree())
      Files.try_emplace(Name, at(Name), Text, Ownership::Given);
    return writeFiles({{&Files.at("a.cpp"), at("a.cpp"), "a\nnew\n"},
                       {&Files.at("gone.h"), ""},
                       {nullptr, at("made/new.h"), "n\n"},
                       {&Files.at("moved.h"), at("to/it.h"), "m\nnew\n"},
                       {&Files.at("z.cpp"), at("z.cpp"), "z\nnew\n"}});
  }

  /// The note or the error.
  std::string recover(bool MayWrite = true) const {
    Expected<Strings> Notes =
        recoverInterruptedFixes(cantFail(Project::open({{at("")}})), "", MayWrite);
    return !Notes ? "error: " + toString(Notes.takeError()) : Notes->empty() ? "" : Notes->front();
  }

  /// Whether the kill landed before the work was done.
  static bool isKilledAt(int Call, function_ref<void()> Work) {
    pid_t Child = fork();
    if (Child == 0) {
      CallsLeft = Call;
      Kills = true;
      Work();
      _exit(0);
    }
    int Status = 0;
    waitpid(Child, &Status, 0);
    EXPECT_TRUE(Status == 0 || (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGKILL));
    return Status != 0;
  }

  bool killFixAt(int Call) const {
    reset();
    return isKilledAt(Call, [&] { cantFail(fix()); });
  }

  /// Stops the fix with only its last file to go.
  void killFixLate() const {
    // Four files are staged, the journal is committed, and five renames follow.
    ASSERT_TRUE(killFixAt(11));
    ASSERT_TRUE(isFile(at("to/it.h")));
    ASSERT_EQ(readFileOrEmpty(at("z.cpp")), "z\nold\n");
  }

  std::string Outer;
};

TEST_F(Write, IsFinishedOrUndoneAfterAnyKill) {
  int HalfDone = 0;
  for (int Call = 1; killFixAt(Call); ++Call) {
    Tree Killed = tree();
    bool HasJournal = Killed.contains(JournalName.str());
    HalfDone += HasJournal;
    EXPECT_THAT(recover(/*MayWrite=*/false), HasSubstr("writes nothing"));
    EXPECT_EQ(tree(), Killed);
    EXPECT_THAT(recover(), HasSubstr(HasJournal ? "finished" : "removed"));
    EXPECT_EQ(tree(), HalfDone != 0 ? newTree() : oldTree()) << Call;
  }
  EXPECT_EQ(HalfDone, 6);
  EXPECT_EQ(tree(), newTree());
}

TEST_F(Write, KeepsTheEditsMadeAfterAnyKill) {
  for (int Call = 1; killFixAt(Call); ++Call) {
    Tree Wanted = tree()["z.cpp"] == "z\nnew\n" ? newTree() : oldTree();
    for (const char *Name : {"a.cpp", "gone.h", "moved.h", "to/it.h", "z.cpp"})
      if (isFile(at(Name))) {
        append(Name, "mine\n");
        Wanted.at(Wanted.contains(Name) ? Name : "moved.h") += "mine\n";
      }
    recover();
    EXPECT_EQ(tree(), Wanted) << Call;
  }
}

TEST_F(Write, SurvivesAKillOfTheRecovery) {
  for (bool Edits : {false, true})
    for (int Call = 1, Landed = 1; Landed; ++Call) {
      killFixLate();
      Tree Wanted = Edits ? oldTree() : newTree();
      for (const char *Name : {"a.cpp", "z.cpp"}) {
        append(Name, Edits ? "mine\n" : "");
        Wanted[Name] += Edits ? "mine\n" : "";
      }
      Landed = isKilledAt(Call, [&] { recover(); });
      ASSERT_TRUE(Landed || Call > 1);
      recover();
      EXPECT_EQ(tree(), Wanted) << Call;
    }
}

TEST_F(Write, DoesNotFinishWhatWasReverted) {
  killFixLate();
  cantFail(writeFile(at("a.cpp"), "a\nold\nmine\n"));
  EXPECT_THAT(recover(), HasSubstr("undid"));
  Tree Wanted = oldTree();
  Wanted["a.cpp"] += "mine\n";
  EXPECT_EQ(tree(), Wanted);
}

TEST_F(Write, NamesAFileThatItCannotUndo) {
  killFixLate();
  cantFail(writeFile(at("a.cpp"), "a\nnew and mine\n"));
  append("z.cpp", "mine\n");
  EXPECT_THAT(recover(), HasSubstr("a.cpp, in which"));
  EXPECT_EQ(tree()["a.cpp"], "a\nnew and mine\n");
}

TEST_F(Write, ChangesNothingIfARenameFails) {
  Kills = false;
  int Call = 1;
  for (; CallsLeft = Call, llvm::errorToBool(fix()); ++Call)
    ASSERT_EQ(tree(), oldTree()) << Call;
  CallsLeft = 0;
  EXPECT_GT(Call, 10);
  EXPECT_EQ(tree(), newTree());
}

TEST_F(Write, TrustsNoJournal) {
  append("../secret.h", "s\n");
  fs::create_directory_symlink("..", at("up"));
  fs::create_symlink("../secret.h", at("link.h"));
  for (StringRef Target : {"../secret.h", "up/secret.h", "link.h", "new/.git/config"})
    for (Step Forged : {Step{at(Target), at(Target), "other\n", "s\n"},
                        Step{at(Target), at("stolen.h"), "s\n", "s\n"},
                        Step{at("a.cpp"), at(Target), "a\nold\n", "a\nold\n"}}) {
      cantFail(Journal{Outer + "/project", 1, {Forged}}.commit());
      Tree Before = tree();
      EXPECT_THAT(recover(), HasSubstr("may not edit"));
      EXPECT_EQ(tree(), Before);
      EXPECT_EQ(readFileOrEmpty(at("../secret.h")), "s\n");
    }
  fs::resize_file(at(JournalName), fs::file_size(at(JournalName)) - 1);
  EXPECT_THAT(recover(), HasSubstr("damaged"));
}

TEST_F(Write, RemovesAListThatWasCutShort) {
  append(ListName, "tensorlift jou");
  recover();
  EXPECT_EQ(tree(), oldTree());
}

TEST_F(Write, KeepsAttributesAndInheritsNoAcl) {
  // Version 2, then the tag, rights and id of the owner, user 1234, the group, the mask and others.
  constexpr uint32_t None = -1;
  constexpr uint32_t Acl[] = {2,    0x60001, None, 0x60002, 1234, 0x00004,
                              None, 0x60010, None, 0x00020, None};
  constexpr const char *Access = "system.posix_acl_access";
  auto Get = [&](StringRef Name, const char *Key) {
    std::string Value(sizeof Acl, '\0');
    Value.resize(std::max<ssize_t>(0, getxattr(at(Name).c_str(), Key, Value.data(), Value.size())));
    return Value;
  };
  for (StringRef Name : {"a.cpp", "moved.h"})
    if (setxattr(at(Name).c_str(), Access, Acl, sizeof Acl, 0) != 0 ||
        setxattr(at(Name).c_str(), "user.note", "n", 1, 0) != 0)
      GTEST_SKIP() << "the file system has no ACLs or extended attributes";
  ASSERT_EQ(setxattr(at("").c_str(), "system.posix_acl_default", Acl, sizeof Acl, 0), 0);
  std::string Before = Get("a.cpp", Access);
  cantFail(fix());
  cantFail(writeFile(at("a.cpp"), "again"));
  for (StringRef Name : {"a.cpp", "to/it.h"}) {
    EXPECT_EQ(Get(Name, Access), Before);
    EXPECT_EQ(Get(Name, "user.note"), "n");
  }
  EXPECT_EQ(Get("z.cpp", Access), "");
}

} // namespace
} // namespace tensorlift::codemod
