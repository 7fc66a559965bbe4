#include "source/SourceFile.h"

#include "support/Files.h"
#include "support/Text.h"

namespace tensorlift::codemod {

const Outline &SourceFile::outline() const {
  if (!LazyOutline)
    LazyOutline = codemod::outline(Text);
  return *LazyOutline;
}

const Brackets &SourceFile::brackets() const {
  if (LazyBrackets)
    return *LazyBrackets;
  const Outline &O = outline();
  LazyBrackets.emplace(O.Tokens.size(), [&](int I) {
    return O.Tokens[I].Role == Token::Code ? text(O.Tokens[I]) : "";
  });
  for (const Directive &D : O.Directives) {
    ArrayRef<Token> Line = O.tokensIn(D.Begin, D.End);
    LazyBrackets->pairWithin(indexOf(Line.front()), indexOf(Line.back()) + 1,
                             [&](int I) { return text(O.Tokens[I]); });
  }
  return *LazyBrackets;
}

int SourceFile::indexOf(const Token &T) const {
  size_t Index = &T - outline().Tokens.data();
  internalAssert(Index < outline().Tokens.size(), "the token is not one of this file's");
  return Index;
}

const Token *SourceFile::tokenAt(int Index) const {
  return Index == Brackets::None ? nullptr : outline().Tokens.data() + Index;
}

const Token *SourceFile::partnerOf(const Token &Bracket) const {
  return tokenAt(brackets().partnerOf(indexOf(Bracket)));
}

const Token *SourceFile::enclosingBracket(const Token &T) const {
  return tokenAt(brackets().enclosing(indexOf(T)));
}

const Token *SourceFile::closingAngle(const Token &Open) const {
  return tokenAt(brackets().closingAngle(indexOf(Open), [&](int I) { return text(*tokenAt(I)); }));
}

const Token *SourceFile::skipGroup(const Token &T) const {
  return tokenAt(brackets().skipGroup(indexOf(T)));
}

Position SourceFile::position(unsigned Offset) const {
  if (LineEnds.empty())
    for (size_t End = 0; End != Text.size();)
      if (End = lineEnd(Text, End); Text[End - 1] == '\n' || Text[End - 1] == '\r')
        LineEnds.push_back(End);
  unsigned Before = llvm::upper_bound(LineEnds, Offset) - LineEnds.begin();
  unsigned Begin = std::min<size_t>(Offset, lineBegin(Text, Offset));
  return {Before + 1, Offset - Begin + 1};
}

unsigned SourceFile::characterColumn(unsigned Offset) const {
  StringRef Before = StringRef(Text).take_front(Offset).take_back(position(Offset).Column - 1);
  return 1 + llvm::count_if(Before, [](char C) { return (C & 0xC0) != 0x80; });
}

std::string SourceFile::place(unsigned Offset) const {
  auto [Line, Column] = position(Offset);
  return (displayPath(Path) + ":" + Twine(Line) + ":" + Twine(Column)).str();
}

} // namespace tensorlift::codemod
