#include "scripts/BuildFolders.h"

#include "scripts/Shell.h"

#include "llvm/ADT/Sequence.h"

namespace tensorlift::codemod {

/// Whether a shell expands a wildcard in this word, and only reads the files that match.
static bool isCopied(const Script &S, int Index, StringRef Program, const ShellCommand &Command) {
  return (Program == "cp" || Program == "mv") && Index + 1 < Command.End &&
         S[Index].Text.find_first_of("\"'") == StringRef::npos &&
         llvm::none_of(llvm::seq(Command.Program, Command.End), [&](int I) {
           return S[I] == "-t" || S[I].Text.starts_with("--target") || S[I].Text.contains('>');
         });
}

std::vector<OutdatedSetting> findOldBuildFolders(const Script &S) {
  static const llvm::Regex Folder("build/((lib|temp)\\.linux-[a-z0-9_]+-([23]\\.[0-9]+))");
  std::vector<OutdatedSetting> Found;
  for (int I : llvm::seq(S.size()))
    for (const Groups &Match : findAll(Folder, S[I].Text)) {
      const ShellCommand Command = S.isShellLike() ? commandAround(S, I) : ShellCommand{-1, -1};
      // In a makefile, `@` may be a word of its own.
      int Name = Command.Program;
      Name += Name >= 0 && S[Name].Text.ltrim("@-").empty();
      const StringRef Program = S[Name].Text.ltrim("@-");
      if (S.roleOf(I) != Script::Role::Sets || llvm::is_contained({"rm", "$(RM)"}, Program))
        continue;
      const OutdatedSetting Setting = changedSetting(S.File.Text, Match[1], Match[3], "*");
      Found.push_back(isCopied(S, I, Program, Command)
                          ? Setting
                          : refusedSetting(Setting, "setuptools names this folder after the Python "
                                                    "that runs it; look it up, or build in place"));
    }
  return Found;
}

} // namespace tensorlift::codemod
