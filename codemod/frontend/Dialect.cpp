#include "frontend/Dialect.h"

namespace tensorlift::codemod {

std::string withLaunchesClosedUp(const SourceFile &File) {
  std::string Text = File.Text;
  for (const Token &T : File.outline().Tokens) {
    char Angle = Text[T.Offset];
    if ((Angle != '<' && Angle != '>') || T.Role == Token::Directive ||
        StringRef(Text).take_front(T.Offset).rtrim().ends_with("operator"))
      continue;
    StringRef Run = StringRef(Text).substr(T.Offset).take_while(
        [&](char C) { return C == Angle || C == ' ' || C == '\t'; });
    StringRef After = StringRef(Text).substr(T.Offset + Run.size()).ltrim(" \t\r\n\\");
    if (Run.count(Angle) == 3 && (Angle == '<' || After.starts_with("(")))
      std::stable_partition(&Text[T.Offset], &Text[T.Offset + Run.size()],
                            [&](char C) { return C == Angle; });
  }
  return Text;
}

} // namespace tensorlift::codemod
