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

} // namespace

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
