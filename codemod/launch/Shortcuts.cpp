#include "launch/Shortcuts.h"

#include "launch/Precompiled.h"
#include "source/Tokens.h"
#include "support/Files.h"
#include "support/Programs.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

/// <torch/all.h> and <torch/python.h> test this.
constexpr const char *Lean = "-DTENSORLIFT_LEAN_HEADERS";

/// Whether one of the words is, or starts, something that only pybind11 declares. Kernels have
/// variables named `py` too. Trying without it is not enough, since a file that includes pybind11
/// itself would compile, and lack the casters for tensors.
bool namesPybind(const std::string &Text) {
  // Most files are a library's, and need no closer look.
  const StringRef Raw = Text;
  bool MayName = Raw.contains("pybind") || Raw.contains("PYBIND");
  for (size_t At = Raw.find("py"); !MayName && At != StringRef::npos; At = Raw.find("py", At + 1))
    MayName = At == 0 || !llvm::isAlnum(Raw[At - 1]);
  if (!MayName)
    return false;

  const std::vector<Token> Tokens = lex(Text);
  auto Word = [&](size_t I) { return I < Tokens.size() ? Tokens[I].text(Text) : ""; };
  for (size_t I = 0; I != Tokens.size(); ++I) {
    // A literal may be the name of a header.
    if (Word(I).contains_insensitive("pybind"))
      return true;
    // The last two are `using namespace py` and `namespace p = py`.
    if (Word(I) == "py" &&
        (Word(I + 1) == "::" || Word(I - 1) == "namespace" || Word(I - 3) == "namespace"))
      return true;
  }
  return false;
}

bool anyNamesPybind(ArrayRef<std::string> Files) {
  const std::string Ours = parentPath(resourcePath("compat"));
  return llvm::any_of(Files, [&](StringRef Path) {
    return !isUnder(Path, Ours) && namesPybind(readFileOrEmpty(Path));
  });
}

} // namespace

Strings shortcutFlags(CompileJob Job, const Flags &Parsed, const BuildLibraries &Libraries,
                      bool HasLauncher) {
  // One of these may be the build's own precompiled header, which needs the flags it was made with.
  if (!Parsed.ForcedIncludes.empty())
    return {};
  const Strings Leading = HasLauncher ? Strings() : leadingHeaderFlags(Job, Parsed, Libraries);

  Strings Result;
  std::optional<Strings> Inputs;
  if (!anyNamesPybind(Job.Source)) {
    Job.Options.emplace_back(Lean);
    Inputs = Job.inputs(Leading);
    if (llvm::none_of(*Inputs, [](StringRef Path) {
          return Path.ends_with("/torch/all.h") || Path.ends_with("/torch/python.h");
        })) {
      Job.Options.pop_back();
    } else if (anyNamesPybind(*Inputs)) {
      Job.Options.pop_back();
      Inputs.reset();
    } else {
      Result.emplace_back(Lean);
    }
  }
  if (!Leading.empty())
    llvm::append_range(
        Result, precompiledHeaderFlags(Job, Leading, Inputs ? *Inputs : Job.inputs(Leading)));
  return Result;
}

bool tryCompiler(ArrayRef<std::string> Command) {
  const std::optional<ProgramResult> Result =
      llvm::expectedToOptional(runProgram(llvm::to_vector_of<StringRef>(Command)));
  if (!Result || !Result->Succeeded)
    return false;
  llvm::outs() << Result->Output;
  llvm::errs() << Result->Errors;
  return true;
}

} // namespace tensorlift::codemod
