#include "scripts/Shell.h"

#include "support/Text.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

using Lexeme = Script::Lexeme;
using Role = Script::Role;

/// The length of the backslash and line end that `Text` starts with, or zero.
size_t continuationLength(StringRef Text) {
  return Text.starts_with("\\\n") ? 2 : Text.starts_with("\\\r\n") ? 3 : 0;
}

/// The text up to the first line end that has no backslash before it.
StringRef logicalLine(StringRef Text) {
  size_t End = 0;
  while (End < Text.size() && Text[End] != '\n')
    End += std::max<size_t>(1, continuationLength(Text.substr(End)));
  return Text.take_front(End);
}

class ShellLexer {
public:
  ShellLexer(StringRef Text, ScriptSyntax Syntax) : Rest(Text), Syntax(Syntax) {}

  std::vector<Lexeme> run() && {
    Rest.consume_front(ByteOrderMark);
    while (!Rest.empty()) {
      if (size_t Length = continuationLength(Rest)) {
        Rest = Rest.substr(Length);
        IsContinued = true;
      } else if (Rest.consume_front("\n")) {
        endLine();
      } else if (llvm::isSpace(Rest.front())) {
        Rest = Rest.drop_front();
      } else if (Rest.front() == '#') {
        Rest =
            Rest.substr(Syntax == ScriptSyntax::Make ? logicalLine(Rest).size() : Rest.find('\n'));
      } else if (isSymbol(Rest.front())) {
        take(Lexeme::Symbol, 1);
      } else {
        take(Lexeme::Word, wordLength());
        noteHereDocument();
      }
    }
    return std::move(Lexemes);
  }

private:
  void take(Lexeme::KindTy Kind, size_t Length) {
    Lexemes.push_back({Kind, Rest.take_front(Length), std::exchange(StartsStatement, false)});
    if (Lexemes.back().StartsStatement)
      FirstOfLine = Lexemes.back().Text;
    Rest = Rest.substr(Length);
    IsContinued = false;
  }

  void endLine() {
    if (!Delimiter.empty()) {
      size_t End = 0;
      while (End < Rest.size() && lineAt(Rest, End).trim() != Delimiter)
        End = lineEnd(Rest, End);
      if (End != 0)
        take(Lexeme::String, End);
      Delimiter = "";
    }
    // An instruction of Docker's goes on past empty lines and comments.
    StartsStatement |= !(IsContinued && Syntax == ScriptSyntax::Docker);
  }

  void noteHereDocument() {
    StringRef Word = Lexemes.back().Text;
    if (Syntax != ScriptSyntax::Shell || !Word.consume_front("<<") || Word.starts_with("<"))
      return;
    Word.consume_front("-");
    Word = (Word.empty() ? Rest.ltrim(' ').take_until(llvm::isSpace) : Word).trim("\\\"'");
    // In `$((1 << n))` it is a shift.
    if (!Word.empty() && Rest.contains(("\n" + Word).str()) && !Rest.starts_with(")"))
      Delimiter = Word;
  }

  bool isSymbol(char C) const {
    const bool IsPlainText = Syntax == ScriptSyntax::Docker && !StartsStatement &&
                             (FirstOfLine == "ENV" || FirstOfLine == "ARG");
    return !IsPlainText && StringRef(";&|()`").contains(C);
  }

  size_t wordLength() const {
    size_t End = 0;
    while (End < Rest.size() && !llvm::isSpace(Rest[End]) && !isSymbol(Rest[End]) &&
           continuationLength(Rest.substr(End)) == 0 &&
           !(Syntax == ScriptSyntax::Make && Rest[End] == '#'))
      End += partLength(Rest.substr(End));
    return End;
  }

  /// The length of the escape, quotation, variable or other character that `Text` starts with.
  size_t partLength(StringRef Text) const {
    if (Text.front() == '\\')
      return 2;
    if (Text.starts_with("${") || Text.starts_with("$(")) {
      // With a space or a bracket in it, `$(` starts a command.
      const size_t End = Text.find_first_of(Text[1] == '{' ? "}\n" : ")( \t\n", 2);
      return End != StringRef::npos && StringRef(")}").contains(Text[End]) ? End + 1 : 1;
    }
    if (Text.front() != '"' && Text.front() != '\'')
      return 1;
    if (Syntax != ScriptSyntax::Shell)
      Text = logicalLine(Text);
    for (size_t End = 1; End < Text.size(); End += Text.front() == '"' && Text[End] == '\\' ? 2 : 1)
      if (Text[End] == Text.front())
        return End + 1;
    return 1;
  }

  StringRef Rest;
  const ScriptSyntax Syntax;
  std::vector<Lexeme> Lexemes;
  bool StartsStatement = true, IsContinued = false;
  StringRef FirstOfLine;
  /// What ends the here-document that starts on the next line.
  StringRef Delimiter;
};

bool isSeparator(Lexeme L) { return L.Kind == Lexeme::Symbol && depthChange(L.Text) == 0; }

/// Whether what the command prints goes into a file or another command.
bool isOutputKept(const Script &S, ShellCommand Command) {
  return S[Command.End] == "`" || S[S[Command.Program].Bracket - 1].Text.ends_with("$") ||
         llvm::any_of(llvm::seq(Command.Program, Command.End),
                      [&](int I) { return S[I].Text.starts_with(">") && S[I + 1] != "&"; });
}

} // namespace

std::vector<Lexeme> lexShell(StringRef Text, ScriptSyntax Syntax) {
  return ShellLexer(Text, Syntax).run();
}

ShellCommand commandAround(const Script &S, int Index) {
  static const llvm::Regex Prelude("^(if|elif|then|else|do|while|until|!|\\{|RUN|sudo|env|time|"
                                   "ccache|@|[A-Za-z_0-9]+=.*)$");
  ShellCommand Command{Index, Index};
  int &First = Command.Program;
  while (!S.startsStatement(First) && S[First - 1] != "(" && !isSeparator(S[First - 1]))
    First = S[First - 1] == ")" && S[First - 1].Partner != Brackets::None ? S[First - 1].Partner
                                                                          : First - 1;
  do
    Command.End = S.skipGroup(Command.End);
  while (!S.startsStatement(Command.End) && S[Command.End] != ")" && !isSeparator(S[Command.End]));
  while (First + 1 < Command.End && Prelude.match(S[First].Text))
    ++First;
  return Command;
}

bool namesCompiler(StringRef Word) {
  // A makefile may put `@` before it, or a variable that holds one.
  static const llvm::Regex Compiler(
      "^(.*[-/@\"]|\\$\\([A-Z]+\\))?(nvcc|(g|c|clang)\\+\\+)(-[0-9.]+)?\"?$|"
      "^([-@\"]|\\$\\([A-Z]+\\))?\\$[({]?([A-Z]+_)?(NVCC|nvcc|CXX|CUDACXX)[)}]?\"?$");
  return Compiler.match(Word);
}

Role roleInShell(const Script &S, int Index) {
  const ShellCommand Command = commandAround(S, Index);
  if (Index < Command.Program)
    return Role::Sets;
  const StringRef Program = S[Command.Program].Text.ltrim("@-");
  if (llvm::is_contained({"echo", "printf", "cat"}, Program))
    return isOutputKept(S, Command) ? Role::Sets : Role::Prints;
  if (llvm::is_contained({"info", "warning", "error"}, Program))
    return Role::Prints;
  // Of `$(filter-out PATTERNS,TEXT)` and its kin, only the first argument is looked for.
  const bool IsFirstArgument = llvm::none_of(llvm::seq(Command.Program, Index),
                                             [&](int I) { return S[I].Text.contains(','); });
  if (IsFirstArgument && llvm::is_contained({"filter-out", "subst", "patsubst"}, Program))
    return Role::TakesOut;
  const bool Tests =
      llvm::is_contained({"[", "[[", "test", "grep", "egrep", "sed", "case"}, Program) ||
      (IsFirstArgument && (Program == "filter" || Program == "findstring")) ||
      llvm::is_contained({"ifeq", "ifneq"}, S[S[Index].Bracket - 1].Text);
  return Tests ? Role::LooksFor : Role::Sets;
}

} // namespace tensorlift::codemod
