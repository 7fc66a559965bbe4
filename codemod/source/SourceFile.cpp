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

const SourceFile::Lines &SourceFile::lines() const {
  if (LazyLines)
    return *LazyLines;
  Lines &L = LazyLines.emplace(Lines{{static_cast<unsigned>(lineBegin(Text, 0))}, {}});
  for (size_t End = 0; End != Text.size();)
    if (End = lineEnd(Text, End); Text[End - 1] == '\n' || Text[End - 1] == '\r')
      L.Begins.push_back(End);
  for (unsigned I = 0; I != Text.size(); ++I)
    if ((Text[I] & 0xC0) == 0x80)
      L.Continuations.push_back(I);
  return L;
}

Position SourceFile::position(unsigned Offset) const {
  ArrayRef<unsigned> Begins = lines().Begins;
  unsigned Line = llvm::upper_bound(Begins.drop_front(), Offset) - Begins.begin();
  return {Line, Offset - std::min(Offset, Begins[Line - 1]) + 1};
}

unsigned SourceFile::characterColumn(unsigned Offset) const {
  unsigned Column = position(Offset).Column;
  ArrayRef<unsigned> Uncounted = lines().Continuations;
  return Column -
         (llvm::lower_bound(Uncounted, Offset) - llvm::lower_bound(Uncounted, Offset + 1 - Column));
}

StringRef SourceFile::lineAt(unsigned Offset) const {
  ArrayRef<unsigned> Begins = ArrayRef(lines().Begins).drop_front(position(Offset).Line - 1);
  return StringRef(Text)
      .slice(Begins[0], Begins.size() > 1 ? Begins[1] : Text.size())
      .rtrim("\r\n");
}

std::string SourceFile::place(unsigned Offset) const {
  auto [Line, Column] = position(Offset);
  return (displayPath(Path) + ":" + Twine(Line) + ":" + Twine(Column)).str();
}

} // namespace tensorlift::codemod
