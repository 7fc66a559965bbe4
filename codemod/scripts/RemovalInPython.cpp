// The part of `RemovalFinder` that follows a list of flags through Python code.
#include "flags/Nvcc.h"
#include "scripts/PythonImports.h"
#include "scripts/Removal.h"
#include "support/Text.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

using Lexeme = Script::Lexeme;

/// The last lexeme before the Python argument, element or value that goes on at `Index`, or its
/// first if that starts a line.
int delimiterBefore(const Script &S, int Index) {
  while (!S.startsStatement(Index)) {
    --Index;
    if (isOneOf(S[Index], {",", ";", ":", "=", "+=", "(", "[", "{"}))
      break;
    if (S[Index].Partner != Brackets::None)
      Index = S[Index].Partner;
  }
  return Index;
}

bool isKeyAt(const Script &S, int Index) {
  return S[Index] == "[" && !S.startsStatement(Index) && S[Index + 1].Kind == Lexeme::String &&
         S[Index + 2] == "]";
}

/// Whether the Python string at `Index` names a variable of the environment that is only set, or
/// tested for being set.
bool isHarmlessEnvironmentKey(const Script &S, int Index) {
  int Bracket = S[Index].Bracket, After = S.skipGroup(Bracket);
  if (S.roleOf(Index) != Script::Role::Sets || S[Index + 1] == ":")
    return true;
  if (Bracket == Script::TopLevel)
    return false;
  return (S.startsStatement(After) || isOneOf(S[After], {"=", ":", "is", "and"})) &&
         S[delimiterBefore(S, Bracket)] != "=";
}

} // namespace

std::optional<Removal> RemovalFinder::findInPython(ByteRange Flag) {
  const int First = S.indexAt(Flag.Begin), Last = S.indexAt(Flag.End - 1), List = S[First].Bracket;
  const char *Text = S.File.Text.data();
  bool IsWhole = S[First].content().begin() == Text + Flag.Begin &&
                 S[Last].content().end() == Text + Flag.End &&
                 (Last == First || (Last == First + 2 && S[First + 1] == ","));
  if (!IsWhole || S[List] != "[" || !isOneOf(S[First - 1], {"[", ","}) ||
      !isOneOf(S[Last + 1], {",", "]"}) || takesNextWord(S[First - 2].content()) ||
      !isOnlyPassedOn(List, S[List].Partner))
    return std::nullopt;
  int Through = Last + (S[Last + 1] == ",");
  std::optional<Removal> Found = cut(S.offsetOf(First), S[Through].Text.end() - Text, List);
  const unsigned Comma = S.offsetOf(First - 1), End = S[Last].Text.end() - Text;
  if (Found && S[First - 1] == "," && lineEnd(S.File.Text, Comma) > End)
    Found->CutAtEnd = {Comma, End - Comma};
  return Found;
}

bool RemovalFinder::isHarmlessInPython(int Index, StringRef Variable) {
  const Lexeme L = S[Index];
  if (L.Kind != Lexeme::String && L != Variable)
    return true;
  if (L.Kind != Lexeme::String && !IsImporter)
    return S[Index - 1] == "." || isOnlyPassedOn(Index, Index);
  if (L.Kind != Lexeme::String) {
    if (isInImport(S.File, S.offsetOf(Index)))
      return S[Index + 1] != "as";
    int First = Index;
    while (S[First - 1] == ".")
      First -= 2;
    return isOnlyPassedOn(First, Index);
  }
  if (L.content() == Variable && Variable == Variable.upper())
    return isHarmlessEnvironmentKey(S, Index);
  return !L.isFormatted() || !L.Text.contains(Variable) || S.roleOf(Index) == Script::Role::Prints;
}

std::optional<bool> RemovalFinder::isPassedOnByImporters(StringRef Variable) {
  std::optional<bool> IsSafe;
  for (const Script &Other : Known.scripts()) {
    if (!Other.isPython() || !StringRef(Other.File.Text).contains(Variable) ||
        !mayImport(Other.File, S.File))
      continue;
    RemovalFinder Importer(Other, Known);
    Importer.IsImporter = true;
    // Only one import is followed, which also ends a cycle.
    IsSafe = IsSafe.value_or(true) && !IsImporter && Importer.isOnlyPassedOn(Variable);
  }
  return IsSafe;
}

bool RemovalFinder::isAssignedSafely(int LastOfTarget) {
  int Name = LastOfTarget;
  while (isKeyAt(S, Name - 2))
    Name -= 3;
  if (S[Name].Kind != Lexeme::Word || !S.startsStatement(Name) || !isOnlyPassedOn(S[Name].Text))
    return false;
  if (const std::optional<bool> IsSafe = isPassedOnByImporters(S[Name].Text))
    return *IsSafe;
  // A module that does nothing with a variable keeps it for importers that we do not know.
  return llvm::sys::path::filename(S.File.Path) == "setup.py" ||
         llvm::any_of(llvm::seq(S.size()),
                      [&](int I) { return S[I] == S[Name].Text && !S.startsStatement(I); });
}

bool RemovalFinder::isOnlyPassedOn(int First, int Last) {
  static const llvm::Regex TakesFlags("^(nvcc|libraries|extra_[a-z_]*(args|flags))$");
  if (Last == Brackets::None)
    return false;
  while (isKeyAt(S, Last + 1))
    Last += 3;
  const Lexeme Before = S[First - 1], After = S.startsStatement(Last + 1) ? Lexeme() : S[Last + 1];
  if (After == ".")
    return isOneOf(S[Last + 2], {"append", "extend"});
  if (After == "=" || After == "+=")
    return true;
  if (!isOneOf(After, {"", ",", ")", "]", "}", "+", "if"}))
    return false;
  const int Outer = S[First].Bracket;
  if (Before == "*" && S[Outer] == "[" && isOneOf(S[First - 2], {"[", ","}))
    return isOnlyPassedOn(Outer, S[Outer].Partner);
  if (S.startsStatement(First) || !isOneOf(Before, {"=", "+=", ":", "(", ",", "+", "else"}))
    return false;

  // It is a value, or a part of one that is put together with `+` or chosen with `if`.
  const int Left = delimiterBefore(S, First);
  const StringRef Callee = S.calleeOf(Outer);
  if (Callee == "print")
    return true;
  if (isOneOf(S[Left], {"=", "+="}) && Outer == Script::TopLevel)
    return S.startsStatement(S.endOfExpression(First)) && isAssignedSafely(Left - 1);
  if (S[Left] == "=" && Callee == "dict")
    return isOnlyPassedOn(Outer - 1, S[Outer].Partner);
  if (S[Left] == "=")
    return TakesFlags.match(S[Left - 1].Text) && isOnlyPassedOn(S[Left - 1].Text);
  if (S[Left] == ":")
    return S[Outer] == "{" && isOnlyPassedOn(Outer, S[Outer].Partner);
  if (Left != Outer || S[S.endOfExpression(First)] != ")")
    return false;
  if (Callee == "extend")
    return S[Outer - 2] == "." && isAssignedSafely(Outer - 3);
  return Callee.empty() && isOnlyPassedOn(Outer, S[Outer].Partner);
}

} // namespace tensorlift::codemod
