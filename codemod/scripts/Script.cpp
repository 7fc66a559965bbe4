#include "scripts/Script.h"

#include "source/Language.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

using Lexeme = Script::Lexeme;

/// The string literal that `Text` starts with, quotes included.
StringRef stringAt(StringRef Text, StringRef Quote) {
  size_t End = Quote.size();
  while (End < Text.size() && !Text.substr(End).starts_with(Quote))
    End += Text[End] == '\\' ? 2 : 1;
  return Text.take_front(End + Quote.size());
}

size_t commentLength(StringRef Text, bool IsCMake) {
  if (!IsCMake || !Text.starts_with("#[") || !Text.substr(2).ltrim('=').starts_with("["))
    return lineEnd(Text, 0);
  std::string Close = "]" + Text.substr(2).split('[').first.str() + "]";
  return Text.split(Close).first.size() + Close.size();
}

Lexeme lexCMake(StringRef Text) {
  if (Text.front() == '"')
    return {Lexeme::String, stringAt(Text, "\"")};
  if (Text.front() == '(' || Text.front() == ')')
    return {Lexeme::Symbol, Text.take_front()};
  return {Lexeme::Word, Text.take_until([](char C) {
            return llvm::isSpace(C) || StringRef("()\"#").contains(C);
          })};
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

} // namespace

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
  for (int I = 0; I != size(); ++I)
    Lexemes[I].Bracket = Pairs.enclosing(I);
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

bool Script::onlyMentions(unsigned Offset) const {
  return (IsCMake ? cmakeOnlyMentions : pythonOnlyMentions)(*this, indexAt(Offset));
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
