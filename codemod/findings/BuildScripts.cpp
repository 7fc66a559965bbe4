#include "findings/BuildScripts.h"

#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

/// The length of the string literal that `Text` starts with, quotes included.
size_t stringLength(StringRef Text, StringRef Quote) {
  size_t End = Quote.size();
  while (End < Text.size() && !Text.substr(End).starts_with(Quote))
    End += Text[End] == '\\' ? 2 : 1;
  return std::min(Text.size(), End + Quote.size());
}

/// The script with its comments and docstrings overwritten by spaces.
std::string withoutProse(StringRef Text, bool IsCMake) {
  std::string Code = Text.str();
  for (size_t I = 0; I < Text.size();) {
    StringRef Rest = Text.substr(I);
    size_t Length = 1;
    bool IsProse = false;
    if (IsCMake && Rest.starts_with("#[") && Rest.substr(2).ltrim('=').starts_with("[")) {
      std::string Close = "]" + Rest.substr(2).split('[').first.str() + "]";
      Length = std::min(Rest.size(), Rest.split(Close).first.size() + Close.size());
      IsProse = true;
    } else if (Rest.starts_with("#")) {
      Length = lineEnd(Rest, 0);
      IsProse = true;
    } else if (!IsCMake && (Rest.starts_with("'''") || Rest.starts_with("\"\"\""))) {
      Length = stringLength(Rest, Rest.take_front(3));
      IsProse = Text.slice(lineBegin(Text, I), I).trim(" \tr").empty();
    } else if (Rest.starts_with("\"") || (!IsCMake && Rest.starts_with("'"))) {
      Length = stringLength(Rest, Rest.take_front(1));
    }
    if (IsProse)
      Code.replace(I, Length, Length, ' ');
    I += Length;
  }
  return Code;
}

/// Whether the line looks for the flag, takes it out or talks about it, and so does not set it.
bool onlyMentions(StringRef Line) {
  static const llvm::Regex Mention("(\\.(remove|replace|startswith)|print|warn|Error|Exception|"
                                   "message|compiler_flag) *\\(|['\"] +(not +)?in |[=!]= *['\"]|"
                                   "REPLACE|REMOVE_ITEM|MATCHES|STREQUAL",
                                   llvm::Regex::IgnoreCase);
  return Mention.match(Line);
}

/// Takes out a whole element of a Python list, or a flag that stands inside a CMake argument.
std::optional<Edit> removeFlag(const SourceFile &Script, StringRef Code, size_t Begin, size_t End) {
  if (isCMakeScript(Script.Path)) {
    bool Separated =
        StringRef(" \t\n").contains(Code[Begin - 1]) && !Code.slice(Begin, End).contains('"');
    if (!Separated || !StringRef(" \t\r\n\")").contains(Code.substr(End, 1)))
      return std::nullopt;
  } else {
    StringRef Before = Code.take_front(Begin - 1).rtrim(), After = Code.substr(End + 1).ltrim();
    int Depth = 0;
    auto Opening = llvm::find_if(llvm::reverse(Before), [&](char C) {
      return (Depth += StringRef(")]}").contains(C) - StringRef("([{").contains(C)) < 0;
    });
    if (!StringRef("'\"").contains(Code[Begin - 1]) ||
        !StringRef("'\"").contains(Code.substr(End, 1)) || Depth == 0 || *Opening != '[' ||
        !StringRef("[,").contains(Before.back()) ||
        !(After.starts_with(",") || After.starts_with("]")))
      return std::nullopt;
    --Begin;
    End = After.starts_with(",") ? After.begin() + 1 - Code.begin() : End + 1;
  }
  if (Script.Text.compare(Begin, End - Begin, Code.slice(Begin, End)) != 0)
    return std::nullopt;
  auto [From, To] = rangeToRemove(Script.Text, Begin, End);
  return Edit{From, To - From};
}

std::vector<Finding> findArchitectures(const SourceFile &Script, const Rule &R,
                                       const CudaToolkit &Cuda) {
  static const llvm::Regex Flag(
      "((--?gencode|--generate-code)[=, \t\r\n'\"]+arch=compute_|(-arch|--gpu-architecture)[=, "
      "'\"]+(sm|compute)_)([0-9]+)[a-z]?(,code=[a-z_0-9]+)?|arch=compute_([0-9]+)");
  std::string Code = withoutProse(Script.Text, isCMakeScript(Script.Path));
  std::vector<Finding> Dropped;
  llvm::SmallVector<StringRef> Groups;
  for (StringRef Rest = Code; Flag.match(Rest, &Groups);
       Rest = Rest.substr(Groups[0].end() - Rest.begin())) {
    StringRef Number = Groups[5].empty() ? Groups[7] : Groups[5];
    unsigned Begin = Groups[0].begin() - Code.data(), Architecture = 0;
    if (Number.getAsInteger(10, Architecture) || Architecture >= Cuda.oldestArchitecture() ||
        Begin == 0 || onlyMentions(lineAt(Script.Text, Begin)))
      continue;
    Finding &F = Dropped.emplace_back(Script, Begin, Groups[0].size(), R);
    F.OldSpelling = "sm_" + Number.str();
    if (std::optional<Edit> Removal =
            Groups[5].empty() ? std::nullopt : removeFlag(Script, Code, Begin, Begin + F.Length))
      F.Edits = {std::move(*Removal)};
    else
      F.settle(Status::Manual,
               "CUDA " + Cuda.versionText() +
                   " cannot build for it, and the flag is not a plain entry of a list");
  }
  return Dropped;
}

std::vector<Finding> findStandardPins(const SourceFile &Script, const Rule &R, unsigned Needed) {
  static const llvm::Regex Flag(
      "([-/]std[=:](c\\+\\+|gnu\\+\\+)?|--std[\"', ]+c\\+\\+)([0-9a-z]*)");
  static const llvm::Regex Property("((CXX|CUDA)_STANDARD[ \t\r\n=]+\"?)([0-9]+|\\$\\{[^}]*\\})");
  std::string Code = withoutProse(Script.Text, isCMakeScript(Script.Path));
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
          onlyMentions(lineAt(Script.Text, Offset)))
        continue;

      Finding &F = Pins.emplace_back(Script, Offset, Groups[0].size(), R);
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

} // namespace

std::vector<Finding> findInBuildScripts(const Project &P, const Toolchain &Tools,
                                        const RuleSet &Rules, bool AlsoOlder) {
  std::vector<Finding> Found;
  for (const Rule *R : Rules.active())
    for (const SourceFile *Script :
         R->Kind == RuleKind::Build ? buildScripts(P) : std::vector<const SourceFile *>()) {
      if (R->Subject == "gpu-architecture" && Tools.Cuda)
        llvm::append_range(Found, findArchitectures(*Script, *R, *Tools.Cuda));
      if (R->Subject != "cxx-standard" || !Tools.Target || Tools.Target->Standard == 0)
        continue;
      for (Finding &F : findStandardPins(*Script, *R, Tools.Target->Standard)) {
        if (AlsoOlder && F.isFixable())
          F.settle(Status::Manual, "an older PyTorch may not build with the new standard; remove "
                                   "the pin, and each version supplies its own");
        Found.push_back(std::move(F));
      }
    }
  return Found;
}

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

} // namespace tensorlift::codemod
