#include "support/Brackets.h"

namespace tensorlift::codemod {

constexpr StringRef AllOpeners = "([{", AllClosers = ")]}";

int depthChange(StringRef Token, StringRef Openers) {
  if (Token.size() != 1)
    return 0;
  size_t Closer = AllClosers.find(Token.front());
  if (Closer != StringRef::npos)
    return Openers.contains(AllOpeners[Closer]) ? -1 : 0;
  return Openers.contains(Token.front());
}

int angleDepthChange(StringRef Token) {
  return Token == "->" ? 0 : static_cast<int>(Token.count('<') - Token.count('>'));
}

Brackets::Brackets(size_t Count, Spelling Text) : Links(Count) { pairWithin(0, Count, Text); }

void Brackets::pairWithin(int Begin, int End, Spelling Text) {
  internalAssert(0 <= Begin && static_cast<size_t>(End) <= Links.size(),
                 "the range is out of bounds");
  std::vector<int> Open;
  unsigned OpenParentheses = 0;
  for (int I = Begin; I < End; ++I) {
    StringRef Token = Text(I);
    if (Token == ")" && OpenParentheses != 0) {
      --OpenParentheses;
      while (Text(Open.back()) != "(")
        Open.pop_back();
    }
    if (depthChange(Token) < 0 && !Open.empty() && depthChange(Token, Text(Open.back())) < 0) {
      Links[I].Partner = Open.back();
      Links[Open.back()].Partner = I;
      Open.pop_back();
    }
    if (!Open.empty())
      Links[I].Enclosing = Open.back();
    if (depthChange(Token) > 0)
      Open.push_back(I);
    OpenParentheses += Token == "(";
  }
}

int Brackets::closingAngle(int Index, Spelling Text) const {
  int Depth = 0;
  for (int I = Index; static_cast<size_t>(I) < Links.size(); I = skipGroup(I)) {
    StringRef Token = Text(I);
    if (Token == ";" || depthChange(Token) < 0)
      break;
    if (Token == "<" || Token.starts_with(">"))
      Depth += angleDepthChange(Token);
    if (Depth <= 0)
      return I;
  }
  return None;
}

} // namespace tensorlift::codemod
