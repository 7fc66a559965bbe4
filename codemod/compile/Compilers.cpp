#include "compile/Compilers.h"

#include "flags/Flags.h"
#include "support/Files.h"
#include "support/Programs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

namespace tensorlift::codemod {

/// Links stay unresolved, since a compiler may go by the name that it is called by.
static std::string findProgram(StringRef Name) {
  llvm::ErrorOr<std::string> Path = llvm::sys::findProgramByName(Name);
  return Path && llvm::sys::fs::can_execute(*Path) ? joinPath(realPath("."), *Path) : "";
}

/// The command in `Variable`, which may have a launcher and flags, or else the first of `Usual`.
static Expected<Strings> findCommand(StringRef Variable, ArrayRef<std::string> Usual,
                                     const Twine &Otherwise) {
  const std::string Value = environment(Variable);
  if (Strings Words = isFile(Value) ? Strings{Value} : splitCommand(Value); !Words.empty()) {
    Words.front() = findProgram(Words.front());
    if (Words.front().empty())
      return failure("--compile cannot run '" + Value + "', which " + Variable + " names");
    return Words;
  }
  for (StringRef Name : Usual)
    if (std::string Path = findProgram(Name); !Path.empty())
      return Strings{Path};
  return failure("--compile " + Otherwise + "; install one, or name it in " + Variable);
}

static Expected<Strings> findNvcc(const Toolchain &Tools) {
  Strings Usual;
  // The headers are in `include`, or in `targets/x86_64-linux/include`.
  if (Tools.Cuda)
    for (StringRef Up : {"/..", "/../../.."})
      Usual.push_back(realPath(Tools.Cuda->IncludeDir + Up.str()) + "/bin/nvcc");
  Usual.emplace_back("nvcc");
  Expected<Strings> Command = findCommand("CUDACXX", Usual, "found no nvcc");
  for (StringRef Variable : {"CUDAHOSTCXX", "CC"})
    if (Command && !environment(Variable).empty()) {
      Expected<Strings> Host = findCommand(Variable, {}, "found no host compiler");
      if (!Host)
        return Host;
      // nvcc takes one word, so a launcher before the compiler and flags after it are left out.
      StringRef Name =
          ArrayRef(*Host).take_until([](StringRef Word) { return Word.starts_with("-"); }).back();
      Command->insert(Command->end(), {"-ccbin", findProgram(Name)});
      break;
    }
  return Command;
}

Expected<Strings> findCompiler(Language Lang, const Toolchain &Tools) {
  switch (Lang) {
  case Language::C:
    return findCommand("CC", {"cc", "gcc", "clang"}, "found no C compiler");
  case Language::Cxx:
    return findCommand("CXX", {"c++", "g++", "clang++"}, "found no C++ compiler");
  case Language::Cuda:
    return findNvcc(Tools);
  }
  llvm_unreachable("unknown language");
}

} // namespace tensorlift::codemod
