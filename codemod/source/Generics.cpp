#include "source/Generics.h"

namespace tensorlift::codemod {

/// Drops the angle brackets that `Tokens` starts with, and all between them.
static ArrayRef<Token> skipAngles(const SourceFile &File, ArrayRef<Token> Tokens) {
  const Token *Close = File.closingAngle(Tokens.front());
  return Close ? ArrayRef(Close + 1, Tokens.end()) : Tokens.drop_front();
}

/// Reads the declaration that follows `template <...>`.
static Generic readTemplate(const SourceFile &File, ArrayRef<Token> Rest) {
  const Token *Begin = Rest.begin();
  StringRef Name, Previous;
  bool Named = false;
  while (!Rest.empty() && File.text(Rest.front()) != ";") {
    StringRef Text = File.text(Rest.front());
    if (Text == "{") {
      const Token *Close = File.partnerOf(Rest.front());
      return {Name, {Begin, Close ? Close + 1 : Rest.end()}};
    }
    Named |= llvm::is_contained({"(", ":", "="}, Text) && !Name.empty();
    bool IsMemberOfInstance = Previous == "<" && Text == "::";
    if (!Named && isIdentifier(Text) && Text != "final")
      Name = Text;
    Named |= IsMemberOfInstance && Rest.size() > 2 && File.text(Rest[2]) == "(";
    Rest = Text == "<" && !Named ? skipAngles(File, Rest) : Rest.drop_front();
    Previous = Text;
  }
  return {Name, {Begin, Rest.begin()}};
}

std::vector<Generic> findGenerics(const SourceFile &File) {
  const Outline &O = File.outline();
  std::vector<Generic> Found;
  for (const Directive &D : O.Directives)
    if (D.Kind == Directive::Define)
      Found.push_back({D.Name, O.tokensIn(D.NameOffset + 1, D.End)});
  for (ArrayRef<Token> Rest = O.Tokens; Rest.size() > 2;)
    if (File.text(Rest.consume_front()) == "template" && File.text(Rest[0]) == "<" &&
        File.text(Rest[1]) != ">")
      Found.push_back(readTemplate(File, skipAngles(File, Rest)));
  return Found;
}

} // namespace tensorlift::codemod
