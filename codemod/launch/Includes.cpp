#include "launch/Includes.h"

#include "support/Files.h"
#include "support/Programs.h"

#include "llvm/Support/Path.h"

namespace tensorlift::codemod {

bool mayInclude(const Target &T, StringRef Compiler, ArrayRef<std::string> Sources,
                const Flags &Own, const CompileFlags &Added) {
  auto NamesHeader = [&](StringRef Text, StringRef Lead) {
    return llvm::any_of(T.HeaderPrefixes,
                        [&](StringRef Prefix) { return Text.contains((Lead + Prefix).str()); });
  };
  if (Sources.size() != 1 || !isFile(Sources.front()) ||
      NamesHeader(readFileOrEmpty(Sources.front()), "<"))
    return true;

  const bool IsNvcc = llvm::sys::path::filename(Compiler).contains("nvcc");
  Strings Command = {Compiler.str(), "-M", "-std=c++" + std::to_string(CompatStandard)};
  llvm::append_range(Command, Added.Before);
  llvm::append_range(Command, Own.Macros);
  for (const std::string &Option : Own.Options)
    Command.push_back((IsNvcc ? "-Xcompiler=" : "") + Option);
  for (auto [Option, List] :
       {std::pair("-I", &Own.QuoteDirs), std::pair("-I", &Own.IncludeDirs),
        std::pair("-isystem", &Own.SystemDirs), std::pair("-isystem", &Own.LateDirs),
        std::pair("-include", &Own.ForcedIncludes)})
    for (const std::string &Path : *List)
      Command.insert(Command.end(), {Option, Path});
  llvm::append_range(Command, Added.After);
  if (Own.Lang)
    Command.insert(Command.end(), {"-x", Own.Lang == Language::Cuda ? "cu" : "c++"});
  Command.push_back(Sources.front());
  const std::optional<std::string> Headers =
      llvm::expectedToOptional(outputOf(llvm::to_vector_of<StringRef>(Command)));
  return !Headers || NamesHeader(*Headers, "/");
}

} // namespace tensorlift::codemod
