#include "units/Database.h"

#include "support/Files.h"
#include "support/Text.h"

#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

namespace tensorlift::codemod {

static Expected<Database> readDatabase(const std::string &Path) {
  auto Fail = [&](const Twine &Cause) { return failure(displayPath(Path) + ": " + Cause); };
  // A large project's database is far beyond the limit on sources.
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return Fail(Buffer.getError().message());
  StringRef Text = (*Buffer)->getBuffer();
  if (Text.take_front(4).contains('\0'))
    return Fail("the file is encoded as UTF-16 or UTF-32; save it as UTF-8");
  Text.consume_front(ByteOrderMark);
  if (isNestedTooDeeply(Text))
    return Fail("the document is nested too deeply");
  // Clang reads it as YAML, and takes a truncated file for a short one.
  if (Error Failed = llvm::json::parse(validUtf8(Text)).takeError())
    return Fail("not valid JSON: " + toString(std::move(Failed)));
  std::string Cause;
  auto Commands = clang::tooling::JSONCompilationDatabase::loadFromBuffer(
      Text, Cause, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!Commands)
    return Fail(Cause);

  Database Result{Path, {}, {}};
  for (const clang::tooling::CompileCommand &Command : Commands->getAllCompileCommands()) {
    std::string Directory = joinPath(parentPath(Path), Command.Directory);
    // A deleted build folder leaves `../src` meaningful, though the file system cannot follow it.
    std::string File = realPath(joinPath(Directory, Command.Filename));
    if (!isFile(File)) {
      appendUnique(Result.Vanished, Directory);
      continue;
    }
    DatabaseEntry &Entry = Result.Entries.emplace_back();
    Entry.File = File;
    if (Error Failed = translateCommand(Command.CommandLine, Directory).moveInto(Entry.Options))
      Entry.Failure = toString(std::move(Failed));
  }
  return Result;
}

Strings Database::includeDirs() const {
  llvm::StringSet<> Known;
  Strings Dirs;
  for (const DatabaseEntry &Entry : Entries)
    for (const std::string &Dir :
         llvm::concat<const std::string>(Entry.Options.IncludeDirs, Entry.Options.SystemDirs))
      if (Known.insert(Dir).second)
        Dirs.push_back(Dir);
  return Dirs;
}

Expected<Database> findDatabase(StringRef Choice, const Project &P) {
  constexpr StringRef Name = "compile_commands.json";
  if (!Choice.empty())
    return readDatabase(realPath(isFile(Choice) ? Choice.str() : joinPath(Choice, Name)));
  for (StringRef Root : P.roots())
    for (const std::string &Path : {joinPath(Root, Name), joinPath(Root, "build/" + Name)})
      if (isFile(Path))
        return readDatabase(realPath(Path));
  return Database();
}

} // namespace tensorlift::codemod
