#include "launch/Shortcuts.h"

#include "launch/Precompiled.h"
#include "source/Tokens.h"
#include "support/Files.h"
#include "support/Programs.h"

#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

/// Whether one of the words is, or starts, something that only pybind11 declares. Kernels have
/// variables named `py` too.
bool namesPybind(const std::string &Text) {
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

} // namespace

Strings shortcutFlags(CompileJob Job, const Flags &Parsed, const BuildLibraries &Libraries,
                      bool HasLauncher) {
  // One of these may be the build's own precompiled header, which needs the flags it was made with.
  if (!Parsed.ForcedIncludes.empty())
    return {};

  Strings Result;
  // If it is a header that names pybind11, <torch/python.h> makes the preprocessor fail.
  if (!namesPybind(readFileOrEmpty(Job.Source)))
    Result.emplace_back("-DTENSORLIFT_LEAN_HEADERS");
  llvm::append_range(Job.Options, Result);
  if (!HasLauncher)
    llvm::append_range(Result, precompiledHeaderFlags(Job, Parsed, Libraries));
  // The errors of this attempt are not shown, so it can stop at the first.
  if (!Result.empty() && !llvm::sys::path::filename(Job.Compiler).contains("nvcc"))
    Result.emplace_back("-Wfatal-errors");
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
