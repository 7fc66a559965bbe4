#include "frontend/Dialect.h"

#include "llvm/ADT/StringSwitch.h"

namespace tensorlift::codemod {

/// Defining nvcc's own macros would send the libraries' headers down branches that Clang cannot
/// read. stand-ins/nvcc.h defines these others of the same length.
static StringRef standInFor(StringRef Macro) {
  return llvm::StringSwitch<StringRef>(Macro)
      .Case("__NVCC__", "__TLCC__")
      .Case("__CUDACC_VER_MAJOR__", "__TLCCCC_VER_MAJOR__")
      .Case("__CUDACC_VER_MINOR__", "__TLCCCC_VER_MINOR__")
      .Default("");
}

std::string inClangsDialect(const SourceFile &File) {
  std::string Text = File.Text;
  for (const Token &T : File.outline().Tokens) {
    if (StringRef Other = standInFor(File.text(T)); !Other.empty()) {
      const Directive *D = File.outline().directiveAt(T.Offset);
      if (!D || D->NameOffset != T.Offset || D->Kind == Directive::Conditional)
        llvm::copy(Other, &Text[T.Offset]);
    }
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
