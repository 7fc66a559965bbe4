#include "scripts/Script.h"

#include "python/StringLiteral.h"
#include "scripts/Shell.h"
#include "support/Text.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

using Lexeme = Script::Lexeme;
using Role = Script::Role;

/// The string literal that `Text` starts with, quotes included.
StringRef stringAt(StringRef Text, StringRef Quote) {
  size_t End = Quote.size();
  while (End < Text.size() && !Text.substr(End).starts_with(Quote))
    End += Text[End] == '\\' ? 2 : 1;
  return Text.take_front(End + Quote.size());
}

/// The length of the `[=[...]=]` of CMake that `Text` starts with, or zero.
size_t bracketLength(StringRef Text) {
  if (!Text.starts_with("[") || !Text.substr(1).ltrim('=').starts_with("["))
    return 0;
  std::string Close = "]" + Text.substr(1).split('[').first.str() + "]";
  return std::min(Text.size(), Text.split(Close).first.size() + Close.size());
}

Lexeme cmakeLexemeAt(StringRef Text) {
  if (Text.front() == '"')
    return {Lexeme::String, stringAt(Text, "\"")};
  if (size_t Length = bracketLength(Text))
    return {Lexeme::String, Text.take_front(Length)};
  if (Text.front() == '(' || Text.front() == ')')
    return {Lexeme::Symbol, Text.take_front()};
  size_t End = 0;
  while (End < Text.size() && !llvm::isSpace(Text[End]) && !StringRef("()\"#").contains(Text[End]))
    End += Text[End] == '\\' ? 2 : 1;
  return {Lexeme::Word, Text.take_front(End)};
}

std::vector<Lexeme> lexCMake(StringRef Rest) {
  std::vector<Lexeme> Lexemes;
  Rest.consume_front(ByteOrderMark);
  while (!(Rest = Rest.ltrim()).empty()) {
    if (Rest.consume_front("#")) {
      const size_t Length = bracketLength(Rest);
      Rest = Rest.substr(Length != 0 ? Length : lineEnd(Rest, 0));
      continue;
    }
    Lexemes.push_back(cmakeLexemeAt(Rest));
    Rest = Rest.drop_front(Lexemes.back().Text.size());
  }
  return Lexemes;
}

/// Whether it is the `else` of an `if` statement, or one of its kin.
bool startsClause(python::Node Token) {
  const python::Node Clause = Token.parent();
  return Clause.begin() == Token.begin() &&
         Clause.isAny({"elif_clause", "else_clause", "except_clause", "finally_clause"});
}

std::vector<Lexeme> lexPython(const SourceFile &File) {
  std::vector<Lexeme> Lexemes;
  for (python::Node Token : python::Tree::of(File).tokens()) {
    const bool IsString = Token.is("string");
    if (IsString && python::isDocstring(Token))
      continue;
    const StringRef Text = Token.text();
    const bool IsWord = llvm::isAlnum(Text.front()) || Token.is("identifier");
    Lexemes.push_back({IsString ? Lexeme::String
                       : IsWord ? Lexeme::Word
                                : Lexeme::Symbol,
                       Text,
                       python::statementOf(Token).begin() == Token.begin() || startsClause(Token)});
  }
  return Lexemes;
}

std::vector<Lexeme> lex(const SourceFile &File, ScriptSyntax Syntax) {
  return Syntax == ScriptSyntax::Python  ? lexPython(File)
         : Syntax == ScriptSyntax::CMake ? lexCMake(File.Text)
                                         : lexShell(File.Text, Syntax);
}

Role roleInPython(const Script &S, int Index) {
  static const llvm::Regex Printer(
      "^(print|warn|warning|info|debug|error|write|exit)$|(Error|Exception|Warning)$");
  static const llvm::Regex Reader(
      "^(discard|startswith|endswith|find|count|search|match)$|compiler_flag$");
  // Of `replace(old, new)`, only the second is set.
  if (llvm::is_contained({"==", "!="}, S[Index - 1].Text) ||
      llvm::is_contained({"==", "!=", "in", "not"}, S[Index + 1].Text) ||
      llvm::is_contained({"replace", "sub"}, S.calleeOf(Index - 1)))
    return Role::LooksFor;
  for (int Bracket = S[Index].Bracket; Bracket != Script::TopLevel; Bracket = S[Bracket].Bracket) {
    StringRef Callee = S.calleeOf(Bracket);
    if (Printer.match(Callee))
      return Role::Prints;
    if (Callee == "remove" || Callee == "index")
      return Role::TakesOut;
    if (Reader.match(Callee) || (S[Bracket - 1] == "in" && S[Bracket - 3] != "for"))
      return Role::LooksFor;
  }
  return Role::Sets;
}

int outermostBracket(const Script &S, int Index) {
  int Bracket = S[Index].Bracket;
  while (S[Bracket].Bracket != Script::TopLevel)
    Bracket = S[Bracket].Bracket;
  return Bracket;
}

Role roleInCMake(const Script &S, int Index) {
  std::string Command = S.commandOf(Index);
  if (Command == "string" || Command == "list") {
    int Mode = outermostBracket(S, Index) + 1;
    Mode += S[Mode] == "REGEX";
    if (S[Mode] == "REMOVE_ITEM" || S[Index - 1] == "REPLACE")
      return Role::TakesOut;
    return llvm::is_contained({"FILTER", "FIND", "MATCH", "MATCHALL"}, S[Mode].Text)
               ? Role::LooksFor
               : Role::Sets;
  }
  if (Command == "message" || Command == "option")
    return Role::Prints;
  bool Tests = llvm::is_contained({"if", "elseif", "while"}, Command) ||
               (Command.starts_with("check_") && Command.ends_with("compiler_flag"));
  return Tests ? Role::LooksFor : Role::Sets;
}

} // namespace

StringRef Lexeme::content() const {
  // A here-document has no quotes.
  if (Kind != String || Text.ends_with("\n"))
    return Text;
  StringRef Quoted = Text.drop_while(llvm::isAlpha);
  size_t Quote = Quoted.starts_with("[") ? Quoted.find('[', 1) + 1
                 : Quoted.starts_with("'''") || Quoted.starts_with("\"\"\"") ? 3
                                                                             : 1;
  return Quoted.slice(Quote, Quoted.size() - Quote);
}

bool Lexeme::isFormatted() const {
  return Kind == String && Text.take_while(llvm::isAlpha).contains_insensitive('f');
}

Script::Script(const SourceFile &File)
    : File(File), Syntax(scriptSyntax(File.Path).value_or(ScriptSyntax::Python)),
      Lexemes(lex(File, Syntax)) {
  Brackets Pairs(size(),
                 [&](int I) { return Lexemes[I].Kind == Lexeme::Symbol ? Lexemes[I].Text : ""; });
  for (int I = 0; I != size(); ++I) {
    Lexemes[I].Bracket = Pairs.enclosing(I);
    Lexemes[I].Partner = Pairs.partnerOf(I);
  }
}

unsigned Script::offsetOf(int Index) const {
  return Index < size() ? Lexemes[Index].Text.data() - File.Text.data() : File.Text.size();
}

int Script::indexAt(unsigned Offset) const {
  auto After = llvm::partition_point(
      Lexemes, [&](const Lexeme &L) { return L.Text.data() <= File.Text.data() + Offset; });
  return After - Lexemes.begin() - 1;
}

StringRef Script::textOf(int Begin, int End) const {
  const StringRef Text = StringRef(File.Text).substr(offsetOf(Begin));
  return Text.take_front(Begin < End && End <= size() ? Lexemes[End - 1].Text.end() - Text.begin()
                                                      : 0);
}

bool Script::includes(const Script &Other) const {
  const StringRef Name = llvm::sys::path::filename(Other.File.Path);
  return isShellLike() && llvm::any_of(llvm::seq(size()), [&](int I) {
           return Lexemes[I].Text.contains(Name) &&
                  llvm::sys::path::filename(Lexemes[I].Text.trim("\"'")) == Name &&
                  llvm::is_contained({"include", "-include", "sinclude", "source", "."},
                                     Lexemes[commandAround(*this, I).Program].Text);
         });
}

StringRef Script::calleeOf(int Bracket) const {
  Lexeme Before = (*this)[Bracket - 1];
  return (*this)[Bracket] == "(" && Before.Kind == Lexeme::Word ? Before.Text : "";
}

std::string Script::commandOf(int Index) const {
  return calleeOf(outermostBracket(*this, Index)).lower();
}

int Script::endOfExpression(int Index) const {
  do
    Index = skipGroup(Index);
  while (!startsStatement(Index) &&
         !llvm::is_contained({",", ";", ":", ")", "]", "}"}, Lexemes[Index].Text));
  return Index;
}

Role Script::roleOf(int Index) const {
  return (isCMake() ? roleInCMake : isPython() ? roleInPython : roleInShell)(*this, Index);
}

std::vector<unsigned> Script::findDottedName(StringRef Name) const {
  std::vector<unsigned> Offsets;
  for (int I = 0; I != size(); ++I) {
    StringRef From = StringRef(File.Text).substr(offsetOf(I));
    int Last = I + 2 * Name.count('.');
    if ((*this)[I - 1] != "." && From.starts_with(Name) &&
        (*this)[Last].Text.end() == From.begin() + Name.size())
      Offsets.push_back(offsetOf(I));
  }
  return Offsets;
}

std::string Script::withoutProse() const {
  std::string Code(File.Text.size(), ' ');
  for (int I = 0; I != size(); ++I)
    llvm::copy(Lexemes[I].Text, Code.begin() + offsetOf(I));
  return Code;
}

std::vector<Groups> findAll(const llvm::Regex &Pattern, StringRef Text, unsigned Through) {
  std::vector<Groups> Found;
  for (Groups Match; Pattern.match(Text, &Match);
       Text = Text.substr(Match[Through].end() - Text.begin()))
    Found.push_back(Match);
  return Found;
}

} // namespace tensorlift::codemod
