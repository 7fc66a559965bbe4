// Reads the input as a command line, as a response file and as a compile database.
#include "Target.h"
#include "units/Database.h"

namespace tensorlift::codemod {

static void check(const Flags &Read) {
  for (const std::string &Macro : Read.Macros)
    REQUIRE(Macro.starts_with("-D") || Macro.starts_with("-U"));
  for (const std::string &Dir : llvm::concat<const std::string>(Read.QuoteDirs, Read.IncludeDirs,
                                                                Read.SystemDirs, Read.LateDirs))
    REQUIRE(Dir.starts_with("/"));
  // Nothing that is passed on to Clang may be taken for a file, or load a program.
  for (const std::string &Option : Read.Options)
    REQUIRE(Option.starts_with("-") && !Option.starts_with("-X") &&
            !Option.starts_with("-fplugin"));
}

void fuzz(StringRef Input) {
  static const std::string Folder = parentPath(scratchFile("a.cu", ""));
  std::string Path = scratchFile("input", Input);
  for (const Strings &Command : {splitCommand(Input), {"nvcc", "-optf", "input"}})
    if (Expected<Flags> Read = translateCommand(Command, Folder); accepted(Read, "response file"))
      check(*Read);
  if (Expected<Database> Read = findDatabase(Path, Project()); accepted(Read, "input"))
    for (const DatabaseEntry &Entry : Read->Entries)
      check(Entry.Options);
}

} // namespace tensorlift::codemod
