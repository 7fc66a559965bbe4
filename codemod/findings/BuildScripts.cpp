#include "findings/BuildScripts.h"

#include "support/Text.h"
#include "units/Script.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

/// Whether the Python string at `Index` is tested, taken out or talked about.
bool pythonOnlyMentions(const Script &S, int Index) {
  static const llvm::Regex Reader("^(print|warn|warning|info|debug|error|write|exit|remove|discard|"
                                  "startswith|endswith|find|index|count|search|match)$|"
                                  "(Error|Exception|Warning|compiler_flag)$");
  if (llvm::is_contained({"==", "!="}, S[Index - 1].Text) ||
      llvm::is_contained({"==", "!=", "in", "not"}, S[Index + 1].Text))
    return true;
  // Of `replace(old, new)`, only the second is set.
  if (llvm::is_contained({"replace", "sub"}, S.calleeOf(Index - 1)))
    return true;
  for (int Bracket = S[Index].Bracket; Bracket != Script::TopLevel; Bracket = S[Bracket].Bracket)
    if (Reader.match(S.calleeOf(Bracket)) || (S[Bracket - 1] == "in" && S[Bracket - 3] != "for"))
      return true;
  return false;
}

bool cmakeOnlyMentions(const Script &S, int Index) {
  int Bracket = S[Index].Bracket;
  while (S[Bracket].Bracket != Script::TopLevel)
    Bracket = S[Bracket].Bracket;
  std::string Command = S.calleeOf(Bracket).lower();
  int Mode = Bracket + 1 + (S[Bracket + 1] == "REGEX");
  if (Command == "string" || Command == "list")
    return llvm::is_contained({"FILTER", "FIND", "MATCH", "MATCHALL", "REMOVE_ITEM"},
                              S[Mode].Text) ||
           S[Index - 1] == "REPLACE";
  return llvm::is_contained({"if", "elseif", "while", "message", "option"}, Command) ||
         (Command.starts_with("check_") && Command.ends_with("compiler_flag"));
}

/// Whether the script looks for the flag at `Offset`, takes it out or talks about it, and so does
/// not set it.
bool onlyMentions(const Script &S, unsigned Offset) {
  return (S.IsCMake ? cmakeOnlyMentions : pythonOnlyMentions)(S, S.indexAt(Offset));
}

/// Takes out a whole element of a Python list, or a flag that stands inside a CMake argument.
std::optional<Edit> removeFlag(const Script &S, StringRef Code, size_t Begin, size_t End) {
  if (S.IsCMake) {
    bool Separated = llvm::isSpace(Code[Begin - 1]) && !Code.slice(Begin, End).contains('"');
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
  // A comment among the words would go with them.
  if (StringRef(S.File.Text).slice(Begin, End).contains('#'))
    return std::nullopt;
  auto [From, To] = rangeToRemove(S.File.Text, Begin, End);
  return Edit{From, To - From};
}

std::vector<Finding> findArchitectures(const Script &S, const Rule &R, const CudaToolkit &Cuda) {
  static const llvm::Regex Flag(
      "((--?gencode|--generate-code)[=, \t\r\n'\"]+arch=compute_|(-arch|--gpu-architecture)[=, "
      "'\"]+(sm|compute)_)([0-9]+)[a-z]?(,code=[a-z_0-9]+)?|arch=compute_([0-9]+)");
  std::string Code = S.withoutProse();
  std::vector<Finding> Dropped;
  llvm::SmallVector<StringRef> Groups;
  for (StringRef Rest = Code; Flag.match(Rest, &Groups);
       Rest = Rest.substr(Groups[0].end() - Rest.begin())) {
    StringRef Number = Groups[5].empty() ? Groups[7] : Groups[5];
    unsigned Begin = Groups[0].begin() - Code.data(), Architecture = 0;
    if (Number.getAsInteger(10, Architecture) || Architecture >= Cuda.oldestArchitecture() ||
        Begin == 0 || onlyMentions(S, Begin))
      continue;
    Finding &F = Dropped.emplace_back(S.File, Begin, Groups[0].size(), R);
    F.OldSpelling = "sm_" + Number.str();
    if (std::optional<Edit> Removal =
            Groups[5].empty() ? std::nullopt : removeFlag(S, Code, Begin, Begin + F.Length))
      F.Edits = {std::move(*Removal)};
    else
      F.settle(Status::Manual,
               "CUDA " + Cuda.versionText() +
                   " cannot build for it, and the flag is not a plain entry of a list");
  }
  return Dropped;
}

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
          onlyMentions(S, Offset))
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

} // namespace

std::vector<Finding> findInBuildScripts(const Project &P, const Toolchain &Tools,
                                        const RuleSet &Rules, bool AlsoOlder) {
  std::vector<Finding> Found;
  for (const SourceFile *File : buildScripts(P)) {
    Script S(*File);
    for (const Rule *R : Rules.active()) {
      if (R->Kind != RuleKind::Build)
        continue;
      if (R->Subject == "gpu-architecture" && Tools.Cuda)
        llvm::append_range(Found, findArchitectures(S, *R, *Tools.Cuda));
      if (R->Subject == "cxx-standard" && Tools.Target && Tools.Target->Standard != 0)
        llvm::append_range(Found, findStandardPins(S, *R, Tools.Target->Standard));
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
