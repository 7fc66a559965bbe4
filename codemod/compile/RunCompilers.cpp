#include "compile/RunCompilers.h"

#include "compile/Compilers.h"
#include "compile/Invocation.h"
#include "support/Files.h"
#include "support/NewFile.h"
#include "support/Programs.h"
#include "support/Serialize.h"
#include "support/TemporaryFolder.h"
#include "support/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstdlib>
#include <sys/resource.h>

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;

Strings foldersReadBy(ArrayRef<BuiltUnit> Units) {
  Strings Folders;
  for (const BuiltUnit &Built : Units) {
    const Flags &Options = Built.TU.Options;
    llvm::append_range(Folders,
                       llvm::concat<const std::string>(Options.QuoteDirs, Options.IncludeDirs));
    for (const SourceFile *File : Built.TU.Reaches)
      Folders.push_back(parentPath(File->Path));
  }
  sortUnique(Folders);
  std::erase_if(Folders, [](StringRef Folder) { return !isDirectory(Folder); });
  return Folders;
}

/// Changes the state of the process, so it is for a worker only.
Error enter(const std::string &Folder, const Invocation &Call, unsigned Seconds) {
  if (Error Failed = cannotWrite(Folder, fs::create_directory(Folder)))
    return Failed;
  for (const auto &[Name, Text] : Call.Files)
    if (Error Failed =
            cannotWrite(Folder, writeNewFile(joinPath(Folder, Name), Text, {.Sync = false})))
      return Failed;
  // The messages are read as English.
  setenv("LC_ALL", "C", /*replace=*/1);
  setenv("TMPDIR", ".", /*replace=*/1);
  // Stopping a compiler does not stop the programs that it has started, but this limit does.
  if (const rlimit Limit{Seconds + 1, Seconds + 1}; Seconds != 0)
    setrlimit(RLIMIT_CPU, &Limit);
  return cannotWrite(Folder, fs::set_current_path(Folder));
}

Expected<std::vector<CompilerError>> compile(const BuiltUnit &Built, StringRef Main,
                                             const Mirror &Edited, const Toolchain &Tools,
                                             const std::string &Folder,
                                             const ParseOptions &Options) {
  Strings Command;
  Invocation Call;
  if (Error Failed = findCompiler(Built.TU.Lang, Tools).moveInto(Command))
    return Failed;
  if (Error Failed = invocationFor(Built, Main, Edited).moveInto(Call))
    return Failed;
  llvm::append_range(Command, Call.Arguments);
  if (Options.Verbose)
    llvm::errs() << printable(displayPath(Main) + ": " + llvm::join(Command, " ") + " with " +
                              llvm::join(llvm::split(Call.Files["flags"], '\n'), " ")) +
                        "\n";

  llvm::scope_exit CleanUp([&] { std::ignore = fs::remove_directories(Folder); });
  if (Error Failed = enter(Folder, Call, Options.Limits.Seconds))
    return Failed;
  Expected<ProgramResult> Result =
      runProgram(llvm::to_vector_of<StringRef>(Command), Options.Limits.Seconds);
  if (!Result)
    return Result.takeError();
  if (Result->Succeeded)
    return std::vector<CompilerError>();
  const std::string Output = Result->Errors + Result->Output;
  std::vector<CompilerError> Errors = readCompilerErrors(Output, readFileOrEmpty(PtxFileName));
  if (Errors.empty())
    return failure(Command.front() + " failed: " + StringRef(Output).trim().split('\n').first);
  for (CompilerError &E : Errors) {
    // The source that includes the unit is ours, and so is what nvcc generates.
    std::erase_if(E.Trail,
                  [&](const SourceLine &At) { return isUnder(realPath(At.Path), Folder); });
    for (SourceLine &At : E.Trail)
      At.Path = Edited.originalOf(At.Path);
  }
  return Errors;
}

} // namespace

std::string EditedTree::pathOf(const SourceFile &File) const {
  const auto *Found = std::ranges::find(Rewrites, &File, &Rewrite::File);
  return Found == Rewrites.end() ? File.Path : Found->Path;
}

Expected<std::vector<Compilation>> runCompilers(ArrayRef<BuiltUnit> Units, EditedTree Edits,
                                                const Toolchain &Tools, const ParseOptions &Options,
                                                StringRef Label) {
  Expected<TemporaryFolder> Scratch = TemporaryFolder::create("tensorlift-compile");
  if (!Scratch)
    return Scratch.takeError();
  Mirror Edited(Scratch->path() + "/tree");
  if (!Edits.IsWritten && !Edits.Rewrites.empty())
    if (Error Failed = Edited.create(Edits.Rewrites, foldersReadBy(Units)))
      return Failed;

  auto Job = [&](size_t I) {
    Compilation Result;
    if (const std::string Main = Edits.pathOf(*Units[I].TU.Main); !Main.empty())
      if (Error Failed =
              compile(Units[I], Main, Edited, Tools, joinPath(Scratch->path(), Twine(I)), Options)
                  .moveInto(Result.Errors))
        Result.Failure = toString(std::move(Failed));
    return serialize(std::move(Result));
  };
  std::vector<Compilation> Results;
  // The time limit is the compiler's, so that its worker lives to stop it.
  for (const WorkerResult &Done : runInWorkers(Units.size(), Job, {Options.Limits.Jobs, 0}, Label))
    Results.push_back(deserialize<Compilation>(Done.Output)
                          .value_or(Compilation{{}, "the compilation " + Done.Failure}));
  return Results;
}

} // namespace tensorlift::codemod
