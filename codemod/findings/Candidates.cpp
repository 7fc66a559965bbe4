#include "findings/Candidates.h"

#include "rules/Shape.h"

namespace tensorlift::codemod {

/// Whether a macro could put the lone token anywhere: it is a whole argument, or ends a body.
static bool isLoose(Neighbours At, const Token &T, ArrayRef<StringRef> Callees) {
  if (T.In == Token::MacroBody && At(1).empty())
    return true;
  StringRef Callee = Callees.empty() ? "" : Callees.back();
  return isIdentifier(Callee) && Callee.upper() == Callee && (At(-1) == "(" || At(-1) == ",") &&
         (At(1) == ")" || At(1) == ",");
}

std::vector<Candidate> findCandidates(const SourceFile &File, const RuleSet &Rules) {
  const Outline &O = File.outline();
  std::vector<Candidate> Found;
  std::vector<StringRef> Callees;
  for (const Token &T : O.Tokens) {
    StringRef Text = File.text(T);
    if (Text == "(")
      Callees.push_back(&T == O.Tokens.data() ? "" : File.text((&T)[-1]));
    else if (Text == ")" && !Callees.empty())
      Callees.pop_back();
    if (T.Is != Token::Identifier || T.In == Token::MacroParameter || T.In == Token::Directive)
      continue;
    std::string Name = withoutSplices(Text);
    ArrayRef<const Rule *> Triggered = Rules.triggeredBy(Name);
    if (Triggered.empty())
      continue;

    if (T.In == Token::MacroName) {
      const auto *Macro = std::ranges::find(Triggered, RuleKind::Macro, &Rule::Kind);
      if (Macro != Triggered.end() && !(*Macro)->NeedsSemicolon)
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
    if (!Suspected && Triggered.back()->Kind == RuleKind::Method && isLoose(At, T, Callees))
      Suspected = Triggered.back();
    if (Suspected)
      Found.push_back(
          {T.Offset, T.Length, Name, Suspected, false, {Callees.begin(), Callees.end()}});
  }

  for (const Directive &D : O.Directives)
    for (const Rule *R : Rules.triggeredBy(D.Name))
      if (D.Is == Directive::Include && R->Kind == RuleKind::Header)
        Found.push_back({D.NameOffset, static_cast<unsigned>(D.Name.size()), D.Name, R});
  return Found;
}

} // namespace tensorlift::codemod
