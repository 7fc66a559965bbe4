#include "scripts/Removal.h"

#include "flags/GpuFlags.h"
#include "flags/Nvcc.h"
#include "scripts/Shell.h"
#include "support/Text.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

using Lexeme = Script::Lexeme;

/// The blanks and continued lines that `Text` ends with.
StringRef spaceAtEnd(StringRef Text) {
  StringRef Rest = Text.rtrim(" \t");
  while (Rest.consume_back("\\\n") || Rest.consume_back("\\\r\n"))
    Rest = Rest.rtrim(" \t");
  return Text.substr(Rest.size());
}

/// Each flag takes the space before it along, so that no two cuts overlap.
Removal cutWithSpace(const Script &S, ByteRange Flag, int List) {
  const StringRef Text = S.File.Text, Before = Text.take_front(Flag.Begin);
  unsigned Begin = Flag.Begin - spaceAtEnd(Before).size(), End = Flag.End;
  if (Begin == lineBegin(Text, Begin))
    std::tie(Begin, End) = rangeToRemove(Text, Flag.Begin, Flag.End);
  return {{Begin, End - Begin}, List};
}

/// Whether these are whole words of a command line, and no value of the option before them.
bool standsAlone(const Script &S, StringRef Words) {
  const StringRef Text = S.File.Text, Before = Text.take_front(Words.begin() - Text.begin()),
                  After = Text.substr(Words.end() - Text.begin());
  StringRef Previous = Before.rtrim(" \t\r\n\\\"'=");
  Previous = Previous.substr(Previous.find_last_of(" \t\r\n\"'=") + 1);
  return StringRef(" \t\n\"'=(").contains(Before.take_back()) && !takesNextWord(Previous) &&
         (StringRef(" \t\r\n\"');").contains(After.take_front()) || After.starts_with("\\\n") ||
          After.starts_with("\\\r\n"));
}

/// The variable that the CMake command at `Open` sets or appends to, as the index of its name.
std::optional<int> variableSetBy(const Script &S, int Open) {
  std::string Command = S.calleeOf(Open).lower();
  if (Command == "set")
    return Open + 1;
  if ((Command == "list" || Command == "string") && isOneOf(S[Open + 1], {"APPEND", "PREPEND"}))
    return Open + 2;
  return std::nullopt;
}

bool takesCompileOptions(StringRef Command) {
  return Command == "add_compile_options" || Command == "target_compile_options";
}

bool takesFlags(StringRef Command) {
  return takesCompileOptions(Command) || Command.ends_with("link_libraries") ||
         Command.ends_with("link_options");
}

bool isHarmlessInCMake(const Script &S, int Index, StringRef Variable) {
  std::optional<int> Target = variableSetBy(S, S[Index].Bracket);
  std::string Command = S.commandOf(Index);
  bool NamesProperty = S[Index] == Variable && StringRef(Command).starts_with("set_");
  return (Target && S[*Target].Text.contains(Variable)) || NamesProperty ||
         S[Index - 1] == "DEFINED" || takesFlags(Command) || Command == "message";
}

} // namespace

std::optional<Removal> RemovalFinder::cut(size_t Begin, size_t End, int List) const {
  // A comment among the words would go with them.
  if (StringRef(S.File.Text).slice(Begin, End).contains('#'))
    return std::nullopt;
  auto [From, To] = rangeToRemove(S.File.Text, Begin, End);
  return Removal{{From, To - From}, List};
}

std::optional<Removal> RemovalFinder::find(ByteRange Flag) {
  return S.isCMake() ? findInCMake(Flag) : S.isPython() ? findInPython(Flag) : findInShell(Flag);
}

std::optional<Removal> RemovalFinder::findAnywhere(ByteRange Flag) {
  const int Index = S.indexAt(Flag.Begin), Open = S[Index].Bracket;
  const StringRef Text = StringRef(S.File.Text).slice(Flag.Begin, Flag.End),
                  Content = S[Index].content();
  if (S.isShellLike() ||
      (S.isPython() && Content.begin() == Text.begin() && Content.size() <= Text.size()))
    return find(Flag);
  if (Content != Text)
    return S[Index].Kind == Lexeme::String && standsAlone(S, Text) && Content.contains(' ')
               ? std::optional(cutWithSpace(S, Flag, Index))
               : std::nullopt;
  const std::optional<int> Target = variableSetBy(S, Open);
  const std::string Command = S.commandOf(Index);
  const bool IsSafe = Target ? isOnlyPassedOn(S[*Target].Text) : takesFlags(Command);
  if (!IsSafe || isOneOf(S[Index - 1], {"debug", "optimized", "general"}) ||
      takesNextWord(S[Index - 1].content()))
    return std::nullopt;
  const ByteRange Argument{S.offsetOf(Index),
                           static_cast<unsigned>(S.offsetOf(Index) + S[Index].Text.size())};
  return S.textOf(Index - 1, Index + 1).contains('\n') ? cut(Argument.Begin, Argument.End, Open)
                                                       : cutWithSpace(S, Argument, Open);
}

std::optional<Removal> RemovalFinder::findInShell(ByteRange Flag) {
  const StringRef Text = StringRef(S.File.Text).slice(Flag.Begin, Flag.End);
  Order.clear();
  if (S.Syntax == ScriptSyntax::Config || Text.contains('#') || Text.count('"') % 2 != 0 ||
      Text.count('\'') % 2 != 0 || !reachesOnlyCompiler(S, Text))
    return std::nullopt;
  const Assignment *Value = Known.assignmentAround(S, Text);
  return cutWithSpace(S, Flag,
                      Value ? S.indexOf(Value->Name) : commandAround(S, S.indexOf(Text)).Program);
}

bool RemovalFinder::reachesOnlyCompiler(const Script &In, StringRef Words) {
  static const llvm::Regex Linker("^[-@]?(gcc|cc|ld|\\$[({]?(CC|LD|LINK)[)}]?)$");
  const int Index = In.indexOf(Words), Open = In[Index].Bracket;
  if (!standsAlone(In, Words) || (Open != Script::TopLevel && In.Syntax == ScriptSyntax::Make))
    return false;
  const Assignment *Value = Known.assignmentAround(In, Words);
  if (!Value) {
    const StringRef Program = In[commandAround(In, Index).Program].Text;
    return In[Index].Text.begin() == Words.begin() &&
           (namesCompiler(Program) || Linker.match(Program));
  }
  // An element of an array would leave its quotes behind, and Docker's `ENV NAME` needs a value.
  if (Open != Script::TopLevel ? In[Index].Text.begin() != Words.begin()
                               : In.Syntax == ScriptSyntax::Docker)
    return false;
  if (llvm::is_contained(Order, Value->Name))
    return true;
  Order.push_back(Value->Name);
  return llvm::all_of(Known.readersOf(*Value), [&](const Reference &Read) {
    // As in `${FLAGS[0]}` and `$(FLAGS:a=b)`.
    const bool IsPart = Read.Text.end() - Read.Name.end() > 1;
    return !IsPart && reachesOnlyCompiler(*Read.In, Read.Text);
  });
}

std::optional<Removal> RemovalFinder::findInCMake(ByteRange Flag) {
  static const llvm::Regex ReadByCMake("^(CUDA_NVCC_FLAGS|CMAKE_CUDA_FLAGS)(_[A-Z]+)?$");
  const int First = S.indexAt(Flag.Begin), Open = S[First].Bracket, Close = S[Open].Partner;
  const std::optional<int> Target = variableSetBy(S, Open);
  if (Close == Brackets::None ||
      !(Target ? ReadByCMake.match(S[*Target].Text) && isOnlyPassedOn(S[*Target].Text)
               : takesCompileOptions(S.calleeOf(Open).lower())))
    return std::nullopt;

  const StringRef Text = S.File.Text, Before = Text.take_front(Flag.Begin);
  const bool IsQuoted = S[First].Kind == Lexeme::String;
  StringRef Previous = Before.rtrim(" \t\r\n\";");
  Previous = Previous.substr(Previous.find_last_of(" \t\r\n\";(") + 1);
  // Generator expressions and `SHELL:` have a syntax of their own.
  const StringRef Arguments = Text.slice(S.offsetOf(Open), S.offsetOf(Close));
  if (!llvm::isSpace(Before.back()) || Text.slice(Flag.Begin, Flag.End).contains('"') ||
      !StringRef(IsQuoted ? " \t\r\n\"" : " \t\r\n)").contains(Text.substr(Flag.End, 1)) ||
      takesNextWord(Previous) || Arguments.contains("$<") || Arguments.contains("SHELL:"))
    return std::nullopt;
  std::optional<Removal> Found = cut(Flag.Begin, Flag.End, Open);
  // With no value, `set` takes the variable away, and one of the cache shows through.
  if (Found && !IsQuoted && Target == Open + 1) {
    int Value = Open + 2;
    while (gpuFlagAt(S[Value].Text) || isGpuOption(S[Value - 1].Text))
      ++Value;
    Found->ListNeedsEntry = isOneOf(S[Value], {")", "CACHE", "PARENT_SCOPE"});
  }
  return Found;
}

bool RemovalFinder::isOnlyPassedOn(StringRef Variable) {
  // A variable that is added to itself is as safe as its other uses are.
  if (auto [Answer, IsNew] = Answers.try_emplace(Variable, true); !IsNew)
    return Answer->second;
  const size_t Position = Order.size();
  Order.push_back(Variable);
  bool IsSafe = true;
  if (S.isCMake()) {
    for (const Script &Other : Known.scripts())
      for (int I = 0; Other.isCMake() && I != Other.size(); ++I)
        IsSafe &= !Other[I].Text.contains(Variable) || isHarmlessInCMake(Other, I, Variable);
  } else {
    IsSafe =
        llvm::all_of(llvm::seq(S.size()), [&](int I) { return isHarmlessInPython(I, Variable); });
  }
  // The variables that were looked at on the way took this one to be safe.
  if (!IsSafe)
    for (StringRef Assumed : ArrayRef(Order).drop_front(Position))
      Answers[Assumed] = false;
  return IsSafe;
}

} // namespace tensorlift::codemod
