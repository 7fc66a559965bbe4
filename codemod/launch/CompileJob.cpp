#include "launch/CompileJob.h"

#include "support/Files.h"
#include "support/Programs.h"

namespace tensorlift::codemod {
namespace {

constexpr StringRef Modes[] = {"-c", "--compile", "-dc", "--device-c"};
constexpr StringRef DependencyFlags[] = {"-MD", "-MMD", "-MP",
                                         "--generate-dependencies-with-compile"};
/// Each is followed by its value.
constexpr StringRef OutputOptions[] = {"-o", "-MF", "-MT", "-MQ", "--dependency-output"};

/// Whether this would have the compiler write a file, or read the source in a way of its own.
bool isUnusual(StringRef Word) {
  return llvm::any_of(ArrayRef<StringRef>{"@", "-o", "--output", "-M", "-Wp,-M", "-save-temps"},
                      [&](StringRef Prefix) { return Word.starts_with(Prefix); }) ||
         llvm::is_contained({"-E", "-fpreprocessed"}, Word) || Word.ends_with("-header");
}

} // namespace

std::optional<CompileJob> CompileJob::of(StringRef Compiler, ArrayRef<std::string> Arguments,
                                         ArrayRef<std::string> Sources) {
  if (Sources.size() != 1 || !isFile(Sources.front()) ||
      std::ranges::find_first_of(Arguments, Modes) == Arguments.end())
    return std::nullopt;
  CompileJob Job{Compiler.str(), Sources.front(), {}};
  for (size_t I = 0; I < Arguments.size(); ++I) {
    const StringRef Word = Arguments[I];
    Job.ListsDependencies |= Word == "-MD" || Word == "-MMD";
    if (llvm::is_contained(OutputOptions, Word))
      ++I;
    else if (Word == Job.Source || llvm::is_contained(Modes, Word) ||
             llvm::is_contained(DependencyFlags, Word))
      continue;
    else if (isUnusual(Word))
      return std::nullopt;
    else
      Job.Options.push_back(Word.str());
  }
  return Job;
}

Strings CompileJob::inputs(ArrayRef<std::string> More) const {
  llvm::SmallVector<StringRef> Command = {Compiler, "-M"};
  llvm::append_range(Command, llvm::concat<const std::string>(Options, More));
  Command.push_back(Source);
  const std::string Rule = llvm::expectedToOptional(outputOf(Command)).value_or("");
  Strings Files = splitCommand(StringRef(Rule).split(": ").second);
  // These are the ends of lines that are continued.
  std::erase(Files, "\n");
  // make does not quote quite as a shell does.
  return llvm::all_of(Files, [](StringRef Path) { return isFile(Path); }) ? Files : Strings();
}

} // namespace tensorlift::codemod
