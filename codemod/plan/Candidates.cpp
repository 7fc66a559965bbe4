#include "plan/Candidates.h"

#include "rules/Shape.h"

namespace tensorlift::codemod {

/// What stands before each parenthesis around the token, the outermost first.
static Strings calleesAround(const SourceFile &File, const Token &T) {
  Strings Callees;
  for (const Token *Open = &T; (Open = File.enclosingBracket(*Open));)
    if (File.text(*Open) == "(")
      Callees.emplace_back(Open == File.outline().Tokens.data() ? "" : File.text(Open[-1]));
  std::ranges::reverse(Callees);
  return Callees;
}

/// Whether a macro could put the lone token anywhere: it is a whole argument, or ends a body.
static bool isLoose(Neighbours At, const Token &T, ArrayRef<std::string> Callees) {
  if (T.Role == Token::MacroBody && At(1).empty())
    return true;
  StringRef Callee = Callees.empty() ? StringRef() : Callees.back();
  return isIdentifier(Callee) && Callee.upper() == Callee && (At(-1) == "(" || At(-1) == ",") &&
         (At(1) == ")" || At(1) == ",");
}

std::vector<Candidate> findCandidates(const SourceFile &File, const RuleSet &Rules) {
  const Outline &O = File.outline();
  std::vector<Candidate> Found;

  for (const Token &T : O.Tokens) {
    StringRef Text = File.text(T);
    if (T.Kind != Token::Identifier || T.Role == Token::MacroParameter ||
        T.Role == Token::Directive)
      continue;
    std::string Name = withoutSplices(Text);
    ArrayRef<const Rule *> Triggered = Rules.triggeredBy(Name);
    if (Triggered.empty())
      continue;

    if (T.Role == Token::MacroName) {
      const auto *Macro = llvm::find_if(Triggered, std::mem_fn(&Rule::matcher<MacroMatcher>));
      if (Macro != Triggered.end() && !(*Macro)->action<AddSemicolon>())
        Found.push_back({T.Offset, T.Length, Name, *Macro, /*NamesMacro=*/true});
      continue;
    }
    const Directive *Enclosing = O.directiveAt(T.Offset);
    ArrayRef<Token> Context =
        Enclosing ? O.tokensIn(Enclosing->Begin, Enclosing->End) : ArrayRef(O.Tokens);
    auto At = [&](int Distance) {
      size_t Index = &T - Context.data() + Distance;
      return Index < Context.size() ? File.text(Context[Index]) : "";
    };
    const Rule *Suspected = plausibleRule(Triggered, At);
    Strings Callees = calleesAround(File, T);
    if (!Suspected && Triggered.back()->matchesDecl(DeclMatcher::Method) && isLoose(At, T, Callees))
      Suspected = Triggered.back();
    if (Suspected)
      Found.push_back({T.Offset, T.Length, Name, Suspected, false, std::move(Callees)});
  }

  for (const Directive &D : O.Directives)
    for (const Rule *R : Rules.triggeredBy(D.Name))
      if (D.Kind == Directive::Include && R->matcher<HeaderMatcher>())
        Found.push_back({D.NameOffset, static_cast<unsigned>(D.Name.size()), D.Name, R});
  std::ranges::stable_sort(Found, {}, &Candidate::Offset);
  return Found;
}

} // namespace tensorlift::codemod
