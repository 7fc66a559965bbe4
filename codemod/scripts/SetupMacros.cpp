#include "scripts/SetupMacros.h"

#include "source/Language.h"
#include "support/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

using Lexeme = Script::Lexeme;

/// The value of a string literal, unless Python would have to compute it.
std::optional<std::string> valueOf(Lexeme L) {
  StringRef Text = L.Text;
  if (L.Kind != Lexeme::String || (L.isFormatted() && Text.contains('{')))
    return std::nullopt;
  bool IsRaw = Text.starts_with_insensitive("r");
  Text = L.content();
  std::string Value;
  for (size_t I = 0; I < Text.size(); ++I) {
    I += !IsRaw && Text[I] == '\\' && I + 1 < Text.size() && !llvm::isAlnum(Text[I + 1]);
    Value += Text[I];
  }
  return Value;
}

/// "NAME" for `("NAME", None)` at `Index`, and "NAME=1" for `("NAME", "1")`.
std::optional<std::string> readPair(const Script &S, int Index) {
  std::optional<std::string> Name = valueOf(S[Index + 1]);
  if (S[Index] != "(" || !Name || S[Index + 2] != "," || S[Index + 4] != ")")
    return std::nullopt;
  Lexeme Value = S[Index + 3];
  if (Value == "None")
    return Name;
  std::optional<std::string> Text =
      llvm::isDigit(Value.Text.front()) ? Value.Text.str() : valueOf(Value);
  return Text ? std::optional(*Name + "=" + *Text) : std::nullopt;
}

/// The same for "-DNAME=1" as a whole element of a list.
std::optional<std::string> readFlag(const Script &S, int Index) {
  std::string Flag = valueOf(S[Index]).value_or("");
  if (!Flag.starts_with("-D") || StringRef(Flag).contains(' ') ||
      !llvm::is_contained({",", "]", ")"}, S[Index + 1].Text))
    return std::nullopt;
  return Flag.substr(2);
}

StringRef textBeforeOnItsLine(const Script &S, int Index) {
  StringRef Text = S.File.Text;
  return Text.slice(lineBegin(Text, S.offsetOf(Index)), S.offsetOf(Index));
}

bool startsStatement(const Script &S, int Index) {
  return S[Index].Kind == Lexeme::Word && S.startsStatement(Index);
}

/// The first lexeme of the statement or keyword argument that `Index` is part of.
int targetOf(const Script &S, int Index) {
  int Bracket = S[Index].Bracket;
  for (; Index > 0 && !startsStatement(S, Index); --Index) {
    if (Index == Bracket)
      Bracket = S[Index].Bracket;
    else if (S[Index].Bracket == Bracket && S[Index + 1] == "=")
      break;
  }
  return Index;
}

/// Whether the script takes this flag out of the builder's own list, by itself or with others.
bool isTakenOut(const Script &S, int Index) {
  return S.roleOf(Index) == Script::Role::TakesOut ||
         S[targetOf(S, Index)].Text.contains_insensitive("remove");
}

bool isPassedAsDefineMacros(const Script &S, StringRef Variable) {
  return Variable == "define_macros" || llvm::any_of(llvm::seq(S.size()), [&](int I) {
           return S[I] == "define_macros" && S[I + 1] == "=" && S[I + 2] == Variable;
         });
}

bool isConditional(const Script &S, int Index) {
  int List = S[Index].Bracket, End = Index;
  while (End < S.size() && S[End].Bracket >= List && S[End] != "if")
    ++End;
  if (S[List - 1] == "else" || S[End] == "if" ||
      (S[End + 1] == "if" && !startsStatement(S, End + 1)))
    return true;
  // Each statement that is indented less than the last opens a block around it.
  for (size_t Indent = -1; Index >= 0; --Index) {
    if (!startsStatement(S, Index) || textBeforeOnItsLine(S, Index).size() >= Indent)
      continue;
    Indent = textBeforeOnItsLine(S, Index).size();
    if (llvm::is_contained({"if", "elif", "else", "try", "except", "case"}, S[Index].Text) &&
        S[Index + 1] != "__name__")
      return true;
  }
  return false;
}

/// The sources that the `Extension(...)` around `Index` lists.
Strings sourcesAround(const Script &S, int Index) {
  int Call = S[Index].Bracket;
  while (Call != Script::TopLevel && !S.calleeOf(Call).ends_with("Extension"))
    Call = S[Call].Bracket;
  Strings Names;
  for (int I = Call + 1; Call != Script::TopLevel && S[I].Bracket >= Call; ++I) {
    std::string Path = valueOf(S[I]).value_or("");
    if (StringRef(Path).contains('*'))
      return {};
    if (sourceLanguage(Path))
      Names.emplace_back(llvm::sys::path::filename(Path));
  }
  return Names;
}

/// `Named` is by a directive such as `#ifdef` or `#define`.
enum class Mention { None, Used, Named };

Mention mentionOf(const SourceFile &File, StringRef Name) {
  // Hundreds of units may read one large header.
  auto [It, IsNew] = File.memo<llvm::StringMap<Mention>>().try_emplace(Name, Mention::None);
  if (IsNew)
    for (const Token &T : File.outline().Tokens)
      if (File.text(T) == Name && T.Role != Token::Condition)
        It->second =
            std::max(It->second, T.Role == Token::MacroName ? Mention::Named : Mention::Used);
  return It->second;
}

/// Whether the code spells the macro, and has no `#ifdef` that lets it do without.
bool needsValue(ArrayRef<const SourceFile *> Files, StringRef Name) {
  Mention Strongest = Mention::None;
  for (const SourceFile *File : Files)
    Strongest = std::max(Strongest, mentionOf(*File, Name));
  return Strongest == Mention::Used;
}

} // namespace

SetupMacros::SetupMacros(const SourceFile &Setup) {
  Script S(Setup);
  for (int I = 0; I != S.size(); ++I) {
    if (std::string Flag = valueOf(S[I]).value_or("");
        Flag.starts_with("-U") || (Flag.starts_with("-D") && isTakenOut(S, I))) {
      Undefined.push_back(Flag.substr(2));
      continue;
    }
    std::optional<std::string> Text = readPair(S, I);
    StringRef Target = Text ? S[targetOf(S, I)].Text : "";
    bool IsListed = Text && isPassedAsDefineMacros(S, Target);
    // A list such as `hip_macros` may or may not be added to it.
    if (!IsListed && !Target.contains_insensitive("macros"))
      Text = readFlag(S, I);
    if (StringRef Name = Text ? StringRef(*Text).split('=').first : ""; isIdentifier(Name))
      Definitions.push_back(
          {Name.str(), "-D" + *Text, sourcesAround(S, I), IsListed && !isConditional(S, I)});
  }
}

bool SetupMacros::cancels(StringRef Flag) const {
  return Flag.consume_front("-D") && llvm::is_contained(Undefined, Flag);
}

std::vector<Strings> SetupMacros::flagsFor(ArrayRef<const SourceFile *> Files) const {
  StringRef Main = llvm::sys::path::filename(Files.front()->Path);
  llvm::MapVector<StringRef, Strings> Values;
  size_t Ways = 1;
  for (const Definition &D : Definitions)
    if ((D.Sources.empty() || llvm::is_contained(D.Sources, Main)) &&
        (D.IsCertain || needsValue(Files, D.Name))) {
      Values[D.Name].push_back(D.Flag);
      Ways = std::max(Ways, Values[D.Name].size());
    }
  // The n-th values of all macros go together, as those of the n-th extension or branch.
  std::vector<Strings> Lists;
  for (size_t Way = 0; Way != Ways; ++Way) {
    Strings List;
    for (const auto &[Name, Flags] : Values)
      List.push_back(Flags[std::min(Way, Flags.size() - 1)]);
    appendUnique(Lists, std::move(List));
  }
  return Lists;
}

} // namespace tensorlift::codemod
