#include "findings/Handlers.h"

namespace tensorlift::codemod {

/// Whether the token, which ends the name of `Class`, is in a handler or may be used to write one.
static bool mayCatch(const SourceFile &File, const Token &Name, StringRef Class) {
  ArrayRef<Token> Tokens = File.outline().Tokens;
  auto TextAt = [&](const Token *T) {
    return Tokens.begin() <= T && T < Tokens.end() ? File.text(*T) : "";
  };
  const Token *Open = File.enclosingBracket(Name);
  StringRef Callee = Open && File.text(*Open) == "(" ? TextAt(Open - 1) : "";
  if (Callee == "catch")
    return true;

  const Token *First = &Name;
  while (TextAt(First - 1) == "::")
    First -= isIdentifier(TextAt(First - 2)) ? 2 : 1;
  while (TextAt(First - 1) == "const")
    --First;
  StringRef Before = TextAt(First - 1);
  // A directive ends with its line.
  bool EndsDirective =
      Name.Role == Token::MacroBody && File.outline().directiveAt(Name.Offset)->End == Name.end();
  StringRef After = EndsDirective ? "" : TextAt(&Name + 1);
  if (Before == "typedef" || (Before == "=" && TextAt(First - 3) == "using"))
    return true;
  // The class is constructed, derived from, or only brought into scope.
  if (llvm::is_contained({"(", "{", "::"}, After) || isIdentifier(After) ||
      llvm::is_contained({"using", ":", "public", "protected", "private", "virtual"}, Before))
    return false;
  // Without its namespace, a name such as `Error` may as well be an enumerator.
  return (TextAt(&Name - 1) == "::" && TextAt(&Name - 2) == lastComponent(scopeOf(Class))) ||
         Callee.contains_insensitive("throw") || Callee.contains_insensitive("catch");
}

/// The place of the first handler for the class. Empty if there is none.
static std::string findHandler(StringRef Class, const Project &P) {
  StringRef Name = lastComponent(Class);
  for (StringRef Path : llvm::make_filter_range(P.files(), isCode))
    if (const SourceFile &File = P.file(Path); StringRef(File.Text).contains(Name))
      for (const Token &T : File.outline().Tokens)
        if (File.text(T) == Name && mayCatch(File, T, Class))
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
