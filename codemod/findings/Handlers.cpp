#include "findings/Handlers.h"

namespace tensorlift::codemod {

/// Whether the token, which ends the name of a class, is in a handler or may be used to write one.
static bool mayCatch(const SourceFile &File, const Token &Name) {
  ArrayRef<Token> Tokens = File.outline().Tokens;
  auto TextAt = [&](const Token *T) {
    return Tokens.begin() <= T && T < Tokens.end() ? File.text(*T) : "";
  };
  const Token *First = &Name, *Open = File.enclosingBracket(Name);
  if (Open && TextAt(Open - 1) == "catch")
    return true;
  while (TextAt(First - 1) == "::")
    First -= isIdentifier(TextAt(First - 2)) ? 2 : 1;
  // An alias, or the argument of a template or of a macro such as EXPECT_THROW.
  return TextAt(First - 1) == "typedef" ||
         (llvm::is_contained({"=", ",", "(", "<"}, TextAt(First - 1)) &&
          llvm::is_contained({";", ",", ")", ">"}, TextAt(&Name + 1)) &&
          (First != &Name || TextAt(First - 3) == "using"));
}

/// The place of the first handler for the class. Empty if there is none.
static std::string findHandler(StringRef Class, const Project &P) {
  StringRef Name = lastComponent(Class);
  for (StringRef Path : llvm::make_filter_range(P.files(), isCode))
    if (const SourceFile &File = P.file(Path); StringRef(File.Text).contains(Name))
      for (const Token &T : File.outline().Tokens)
        if (File.text(T) == Name && mayCatch(File, T))
          return File.place(T.Offset);
  return "";
}

Objections findChangedHandlers(ArrayRef<Finding> Findings, const Project &P) {
  Objections Raised;
  llvm::StringMap<std::string> Handlers;
  for (const Finding &F : llvm::make_filter_range(Findings, std::mem_fn(&Finding::isFixable)))
    for (const std::string &Class : F.Matched->Exceptions) {
      auto [It, IsNew] = Handlers.try_emplace(Class);
      if (IsNew)
        It->second = findHandler(Class, P);
      if (!It->second.empty())
        Raised.push_back({F,
                          {Reason::ChangesHandler, "the new code throws another class, and " +
                                                       It->second + " catches '" + Class + "'"}});
    }
  return Raised;
}

} // namespace tensorlift::codemod
