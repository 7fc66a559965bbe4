#include "rules/PatternReader.h"

#include "rules/TypeNames.h"
#include "support/Brackets.h"

#include <set>

namespace tensorlift::codemod {
namespace {

/// Returns false if no name of the pattern is known to stand for one declaration.
bool findOldNames(Pattern &P, const Replace *A) {
  ArrayRef<PatternToken> New = A ? ArrayRef(A->Tokens) : ArrayRef<PatternToken>();
  bool IsKnown = false;
  for (auto [I, Kept] : llvm::enumerate(survivors(P.Tokens, New))) {
    std::string Old = P.declarationOf(P.Tokens, I);
    IsKnown |= !Old.empty();
    if (P.Tokens[I].isNamed() && (!Kept || (!Old.empty() && Old != P.declarationOf(New, *Kept))))
      P.OldNames.push_back(I);
  }
  P.Anchor = P.OldNames.empty()
                 ? llvm::find_if(P.Tokens, std::mem_fn(&PatternToken::isNamed)) - P.Tokens.begin()
                 : P.OldNames.front();
  return IsKnown;
}

Replace readReplacement(YamlReader &In, const YamlNode &Written, const Pattern &P,
                        const std::set<std::string> &Metavariables) {
  Replace A;
  A.Text = In.text(&Written);
  A.Tokens = tokenizePattern(A.Text);
  Brackets Pairs(A.Tokens.size(), [&](int I) { return StringRef(A.Tokens[I].Text); });
  for (auto [I, T] : llvm::enumerate(A.Tokens)) {
    if (T.Kind == PatternToken::Metavariable && !Metavariables.contains(T.Text))
      In.complain(Written, "the pattern has no hole $" + T.Text);
    if (depthChange(T.Text) != 0 && Pairs.partnerOf(I) == Brackets::None)
      In.complain(Written, "the replacement's brackets do not pair up");
  }
  if (std::ranges::equal(P.Tokens, A.Tokens, &PatternToken::sameAs))
    In.complain(Written, "the replacement is the pattern");
  return A;
}

} // namespace

std::optional<Pattern> readPattern(YamlReader &In, const YamlNode &Node, const YamlNode &Subject,
                                   Rule &R) {
  Pattern P{In.text(&Subject), {}, {}};
  P.Tokens = tokenizePattern(P.Text);
  if (Error Failed = parsePattern(P.Tokens).moveInto(P.Root)) {
    In.complain(Subject, "bad pattern: " + toString(std::move(Failed)));
    return std::nullopt;
  }
  std::set<std::string> Metavariables;
  for (const PatternToken &T : P.Tokens)
    if (T.Kind == PatternToken::Metavariable && !Metavariables.insert(T.Text).second)
      In.complain(Subject, "the hole $" + T.Text + " appears twice");
  if (const YamlNode *Where = Node.find("where")) {
    if (Where->Shape != YamlNode::Map)
      In.complain(*Where, "'where' must map holes to types, as in {t: acme::Tensor}");
    for (const YamlNode &Entry : Where->Children) {
      if (!Metavariables.contains(Entry.Key))
        In.complain(Entry, "the pattern has no hole $" + Entry.Key);
      P.Where[Entry.Key] = withoutQualifiers(In.text(&Entry));
    }
  }
  if (const YamlNode *Written = Node.find("replace")) {
    Replace New = readReplacement(In, *Written, P, Metavariables);
    New.IsStatement = In.flag(Node.find("statement"));
    R.Does = std::move(New);
  }
  if (findOldNames(P, R.action<Replace>()))
    return P;
  In.complain(Subject, "the pattern would match any class; give a hole a type in 'where'");
  return std::nullopt;
}

} // namespace tensorlift::codemod
