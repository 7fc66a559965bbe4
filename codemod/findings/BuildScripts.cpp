#include "findings/BuildScripts.h"

#include "findings/Architectures.h"
#include "findings/Guesses.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

std::vector<Finding> findStandardPins(const Script &S, const Rule &R, unsigned Needed) {
  static const llvm::Regex Flag(
      "([-/]std[=:](c\\+\\+|gnu\\+\\+)?|--std[\"', ]+c\\+\\+)([0-9a-z]*)");
  static const llvm::Regex Property("((CXX|CUDA)_STANDARD[ \t\r\n=]+\"?)([0-9]+|\\$\\{[^}]*\\})");
  std::string Code = S.withoutProse();
  std::vector<Finding> Pins;
  llvm::SmallVector<StringRef> Groups;
  for (const llvm::Regex *Setting : {&Flag, &Property})
    for (StringRef Rest = Code; Setting->match(Rest, &Groups);
         Rest = Rest.substr(Groups[0].end() - Rest.begin())) {
      StringRef Lead = Groups[1], Value = Groups[3];
      unsigned Offset = Groups[0].begin() - Code.data();
      unsigned Year = standardYear(("c++" + Value).str());
      bool IsForC = Setting == &Flag && !Lead.ends_with("++") && !Value.empty();
      if (IsForC || Year >= 2000 + Needed || Value.ends_with("_STANDARD}") ||
          S.onlyMentions(Offset))
        continue;

      Finding &F = Pins.emplace_back(S.File, Offset, Groups[0].size(), R);
      F.OldSpelling = Groups[0];
      if (Year == 0) {
        F.NewSpelling = "C++" + std::to_string(Needed);
        F.settle(Status::Manual,
                 "the standard is computed here; make sure that it is at least " + F.NewSpelling);
        continue;
      }
      F.NewSpelling = Lead.str() + std::to_string(Needed);
      F.Edits = {{static_cast<unsigned>(Offset + Lead.size()),
                  static_cast<unsigned>(Value.size()),
                  {{std::to_string(Needed)}}}};
    }
  return Pins;
}

/// Where Python spells the dotted name that is the rule's subject.
std::vector<Finding> findModule(const Script &S, const Rule &R) {
  std::vector<Finding> Uses;
  for (int I = 0; I != S.size(); ++I) {
    StringRef From = StringRef(S.File.Text).substr(S.offsetOf(I));
    int Last = I + 2 * StringRef(R.Subject).count('.');
    if (S[I - 1] != "." && From.starts_with(R.Subject) &&
        S[Last].Text.end() == From.begin() + R.Subject.size())
      Uses.emplace_back(S.File, S.offsetOf(I), R.Subject.size(), R)
          .settle(Status::Manual, R.Advice);
  }
  return Uses;
}

/// The given scripts that build against PyTorch.
std::vector<const SourceFile *> buildScripts(const Project &P) {
  auto Mentions = [&](StringRef Path, StringRef Word) {
    return StringRef(P.file(Path).Text).contains_insensitive(Word);
  };
  // CMake settings are inherited, so a file that never names PyTorch can still pin its standard.
  bool CMakeUsesTorch = llvm::any_of(
      P.files(), [&](StringRef Path) { return isCMakeScript(Path) && Mentions(Path, "torch"); });
  std::vector<const SourceFile *> Scripts;
  for (StringRef Path : P.files()) {
    bool IsSetup = llvm::sys::path::filename(Path) == "setup.py";
    if (P.standingOf(Path) != Standing::Given)
      continue;
    if (isCMakeScript(Path)
            ? CMakeUsesTorch
            : Path.ends_with(".py") && Mentions(Path, IsSetup ? "torch" : "cpp_extension"))
      Scripts.push_back(&P.file(Path));
  }
  return Scripts;
}

} // namespace

std::vector<Finding> findInBuildScripts(const Project &P, const std::deque<Parse> &Parses,
                                        const Toolchain &Tools, const RuleSet &Rules,
                                        bool AlsoOlder) {
  // A script may mention PyTorch, or something named like it, and still build nothing with it.
  bool UsesTorch = Parses.empty() || P.isPartial() ||
                   llvm::any_of(Parses, [](const Parse &Done) { return Done.Parsed.UsesTorch; });
  unsigned Needed = UsesTorch && Tools.Target ? Tools.Target->Standard : 0;
  std::vector<const SourceFile *> Scripts = buildScripts(P);
  std::vector<Finding> Found;
  for (const Rule *R : Rules.active()) {
    if (R->Kind != RuleKind::Build)
      continue;
    if (R->Subject == "gpu-architecture" && Tools.Cuda) {
      for (const SourceFile *File : Scripts)
        llvm::append_range(Found, findArchitectures(Script(*File), *R, *Tools.Cuda));
    } else if (R->Subject == "cxx-standard" && Needed != 0) {
      for (const SourceFile *File : Scripts)
        llvm::append_range(Found, findStandardPins(Script(*File), *R, Needed));
      llvm::append_range(Found, findCodeThatIsTooOld(Parses, *R, Needed));
    } else if (!R->Result) {
      for (StringRef Path : P.files())
        if (Path.ends_with(".py") && P.standingOf(Path) == Standing::Given &&
            StringRef(P.file(Path).Text).contains(R->Subject))
          llvm::append_range(Found, findModule(Script(P.file(Path)), *R));
    }
  }
  for (Finding &F : Found)
    if (F.File->Stands == Standing::Generated)
      F.settle(Status::Skipped, "the file is generated; change its generator");
    else if (AlsoOlder && F.isFixable() && F.Matched->Subject == "cxx-standard")
      F.settle(Status::Manual, "an older PyTorch may not build with the new standard; remove the "
                               "pin, and each version supplies its own");
  return Found;
}

} // namespace tensorlift::codemod
