#include "extensions/Kernels.h"

#include "flags/Flags.h"
#include "support/Files.h"
#include "support/Text.h"
#include "units/Includes.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod::extensions {
namespace {

using llvm::sys::path::filename;

void addNvccCommands(const SourceFile &Script, std::vector<ShellCommand> &Commands) {
  const StringRef Text = Script.Text;
  for (unsigned Begin = 0, End = 0; Begin != Text.size(); Begin = End) {
    std::string Line;
    for (bool Continues = true; Continues && End != Text.size();) {
      StringRef Part = lineAt(Text, End);
      End = lineEnd(Text, End);
      Continues = !Part.ltrim().starts_with("#") && Part.consume_back("\\");
      Line += Part.str() + " ";
    }
    if (const StringRef Code = StringRef(Line).split('#').first; Code.contains_insensitive("nvcc"))
      if (Strings Words = splitCommand(Code);
          !Words.empty() && StringRef(Words.front()).contains_insensitive("nvcc") &&
          !StringRef(Words.front()).contains('='))
        Commands.push_back({&Script, {Begin, End}, std::move(Words)});
  }
}

std::vector<ShellCommand> nvccCommandsAbove(StringRef Path, const Project &P) {
  std::vector<ShellCommand> Commands;
  for (std::string Folder = parentPath(Path); isUnderAny(Folder, P.roots());
       Folder = parentPath(Folder))
    for (StringRef Entry : listDirectory(Folder))
      if (isFile(Entry) && (Entry.ends_with(".sh") || Entry.ends_with(".bash") ||
                            filename(Entry).equals_insensitive("makefile")))
        addNvccCommands(P.file(Entry), Commands);
  return Commands;
}

StringRef sourceOf(const ShellCommand &Command) {
  auto It = llvm::find_if(Command.Words, [](StringRef Word) { return Word.ends_with(".cu"); });
  return It == Command.Words.end() ? "" : filename(*It);
}

std::string objectOf(const ShellCommand &Command) {
  auto It = llvm::find(Command.Words, "-o");
  return Command.Words.end() - It > 1 ? filename(It[1]).str()
                                      : sourceOf(Command).rsplit('.').first.str() + ".o";
}

bool needsIncludeDirs(const SourceFile &Source) {
  return llvm::any_of(Source.outline().Directives, [&](const Directive &D) {
    return D.Kind == Directive::Include && !D.Angled &&
           !isFile(joinPath(parentPath(Source.Path), D.Name));
  });
}

std::optional<Strings> flagsOf(const ShellCommand &Command, const SourceFile &Source) {
  // The new builder chooses the GPUs, the standard and the output by itself.
  static const llvm::Regex Dropped(
      "^(-c|--compile|-m64|-O[0-3]|--?(arch|gencode|code|std|gpu-architecture|gpu-code|generate-"
      "code)=.*|"
      "(-Xcompiler|--compiler-options)=-fPIC|.*\\.cu|\\$[({]?[A-Z_]*(ARCH|GENCODE|arch)[A-Z_]*[)}]?"
      ")$");
  static const llvm::Regex DroppedWithValue(
      "^(-o|-x|-ccbin|--?(arch|gencode|code|std|gpu-architecture|gpu-code|generate-code))$");
  static const llvm::Regex Kept("^(-[DU][^$`]+|--?(use_fast_math|lineinfo|expt-[a-z-]+|(fmad|ftz|"
                                "prec-div|prec-sqrt)=[a-z]+))$");
  Strings Flags;
  for (ArrayRef<std::string> Rest = ArrayRef(Command.Words).drop_front(); !Rest.empty();) {
    std::string Word = Rest.consume_front();
    if (!Rest.empty() && llvm::is_contained({"-D", "-U", "-I"}, Word))
      Word += Rest.consume_front();
    if (!Rest.empty() && llvm::is_contained({"-Xcompiler", "--compiler-options"}, Word))
      Word += "=" + Rest.consume_front();
    if (DroppedWithValue.match(Word) && !Rest.empty())
      Rest = Rest.drop_front();
    else if (Kept.match(Word))
      Flags.push_back(Word);
    else if (Word.starts_with("-I") ? needsIncludeDirs(Source) : !Dropped.match(Word))
      return std::nullopt;
  }
  return Flags;
}

} // namespace

Kernel findKernel(StringRef Object, StringRef Folder, const Project &P) {
  const std::string Path = realPath(Object);
  const std::vector<ShellCommand> Commands = nvccCommandsAbove(Path, P);
  auto Command = llvm::find_if(Commands, [&](const ShellCommand &C) {
    return !sourceOf(C).empty() && objectOf(C) == filename(Path);
  });
  StringRef Stem = filename(Path).rsplit('.').first;
  Stem.consume_back(".cu");
  Strings Sources =
      P.filesNamed(Command == Commands.end() ? Stem.str() + ".cu" : sourceOf(*Command).str());
  llvm::erase_if(Sources, [&](StringRef Source) { return !isUnder(Source, Folder); });
  auto Nearness = [&](StringRef Source) { return sharedDepth(Source, Path); };
  auto Nearest = std::ranges::max_element(Sources, {}, Nearness);
  if (Sources.empty() || std::ranges::count(Sources, Nearness(*Nearest), Nearness) != 1)
    return {};
  const SourceFile &Source = P.file(*Nearest);
  if (Command != Commands.end())
    return {&Source, flagsOf(*Command, Source)};
  // Some command may make it by a pattern. With none, the project's manual gave the command.
  return {&Source,
          Commands.empty() && !needsIncludeDirs(Source) ? std::optional(Strings()) : std::nullopt};
}

std::vector<ShellCommand> commandsCompiling(const SourceFile &Source, const Project &P) {
  std::vector<ShellCommand> Commands = nvccCommandsAbove(Source.Path, P);
  llvm::erase_if(Commands,
                 [&](const ShellCommand &C) { return sourceOf(C) != filename(Source.Path); });
  return Commands;
}

} // namespace tensorlift::codemod::extensions
