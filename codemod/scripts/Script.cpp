#include "scripts/Script.h"

#include "source/Language.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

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

size_t commentLength(StringRef Text, bool IsCMake) {
  size_t Length = IsCMake ? bracketLength(Text.substr(1)) : 0;
  return Length != 0 ? Length + 1 : lineEnd(Text, 0);
}

Lexeme lexCMake(StringRef Text) {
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

Lexeme lexPython(StringRef Text) {
  StringRef Word = Text.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; });
  for (StringRef Quote : {"'''", "\"\"\"", "'", "\""})
    if (StringRef Rest = Text.substr(Word.size());
        Rest.starts_with(Quote) && Word.ltrim("bfruBFRU").empty())
      return {Lexeme::String, Text.take_front(Word.size() + stringAt(Rest, Quote).size())};
  if (!Word.empty())
    return {Lexeme::Word, Word};
  bool IsComparison = Text.starts_with("==") || Text.starts_with("!=");
  return {Lexeme::Symbol, Text.take_front(IsComparison ? 2 : 1)};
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
  if (Kind != String)
    return Text;
  StringRef Quoted = Text.drop_while(llvm::isAlpha);
  size_t Quote = Quoted.starts_with("[") ? Quoted.find('[', 1) + 1
                 : Quoted.starts_with("'''") || Quoted.starts_with("\"\"\"") ? 3
                                                                             : 1;
  return Quoted.slice(Quote, Quoted.size() - Quote);
}

Script::Script(const SourceFile &File) : File(File), IsCMake(isCMakeScript(File.Path)) {
  StringRef Text = File.Text, Rest = Text;
  Rest.consume_front(ByteOrderMark);
  while (!(Rest = Rest.ltrim()).empty()) {
    if (Rest.front() == '#') {
      Rest = Rest.substr(commentLength(Rest, IsCMake));
      continue;
    }
    size_t Offset = Text.size() - Rest.size();
    Lexeme Next = IsCMake ? lexCMake(Rest) : lexPython(Rest);
    Rest = Rest.drop_front(Next.Text.size());
    if (!IsCMake && (Next.Text.ends_with("'''") || Next.Text.ends_with("\"\"\"")) &&
        Text.slice(lineBegin(Text, Offset), Offset).trim().empty())
      continue;
    Lexemes.push_back(Next);
  }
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

StringRef Script::calleeOf(int Bracket) const {
  Lexeme Before = (*this)[Bracket - 1];
  return (*this)[Bracket] == "(" && Before.Kind == Lexeme::Word ? Before.Text : "";
}

std::string Script::commandOf(int Index) const {
  return calleeOf(outermostBracket(*this, Index)).lower();
}

bool Script::startsLine(int Index) const {
  if (Index <= 0 || Index >= size())
    return true;
  Lexeme Before = Lexemes[Index - 1];
  StringRef Gap(Before.Text.end(), Lexemes[Index].Text.begin() - Before.Text.end());
  return Lexemes[Index].Bracket == TopLevel && depthChange(Lexemes[Index].Text) >= 0 &&
         Gap.contains('\n') && Before != "\\";
}

int Script::endOfExpression(int Index) const {
  do
    Index = skipGroup(Index);
  while (!startsLine(Index) &&
         !llvm::is_contained({",", ";", ":", ")", "]", "}"}, Lexemes[Index].Text));
  return Index;
}

Role Script::roleOf(int Index) const {
  return (IsCMake ? roleInCMake : roleInPython)(*this, Index);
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

} // namespace tensorlift::codemod
