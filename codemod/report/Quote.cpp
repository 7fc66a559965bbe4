#include "report/Quote.h"

#include "replace/Replacement.h"
#include "source/Tokens.h"
#include "support/Brackets.h"

#include <functional>

namespace tensorlift::codemod {
namespace {

/// The most bytes to quote of a whole use, and of an argument if the use is longer.
constexpr size_t MaxQuoted = 72, MaxArgument = 24;

using Tokens = ArrayRef<PatternToken>;

/// The code that the use's edits replace and what they make of it, unless that is too long to
/// quote.
std::optional<Quote> quoteEdit(const Finding &F) {
  if (!F.Proposed)
    return std::nullopt;
  // After a later pass, the finding's offset is no longer that in the text which it edits.
  ArrayRef<UseEdits> Uses = F.Proposed->Uses;
  const UseEdits *Part =
      Uses.size() == 1 ? Uses.begin() : std::ranges::find(Uses, F.key(), &Use::key);
  if (Part == Uses.end() || Part->Replaced.empty())
    return std::nullopt;
  const StringRef Text = Part->File->Text;
  std::vector<Edit> Edits = Part->Edits;
  llvm::sort(Edits);
  const unsigned Begin =
      std::min(Part->Replaced.Whole.Begin, Edits.empty() ? -1U : Edits.front().Offset);
  const unsigned End = std::max(Part->Replaced.Whole.End, Edits.empty() ? 0 : Edits.back().end());
  if (End - Begin > MaxQuoted || Text.slice(Begin, End).find_first_of("\r\n") != StringRef::npos)
    return std::nullopt;
  std::string New;
  unsigned Copied = Begin;
  for (const Edit &E : Edits) {
    New += Text.slice(std::exchange(Copied, E.end()), E.Offset);
    for (const Piece &P : E.Pieces)
      New += P.Text + Text.substr(P.CopyOffset, P.CopyLength).str();
  }
  return Quote{Text.slice(Begin, End).str(), New + Text.slice(Copied, End).str()};
}

StringRef textAt(Tokens Code, size_t I) { return I < Code.size() ? StringRef(Code[I].Text) : ""; }

/// The tokens on one line, cut short after `Limit` bytes.
std::string spell(Tokens Code, size_t Limit = -1) {
  std::string Text;
  for (const PatternToken &T : Code) {
    Text += T.SpaceBefore && !Text.empty() ? " " : "";
    if (Text.size() + T.Text.size() > Limit && !Text.empty())
      return Text + "...";
    Text += T.Text;
  }
  return Text;
}

/// Finds what fills a pattern's holes, from the text alone: a use without an edit has no extent.
class HoleFinder {
public:
  /// `Code[Anchor]` is the name at which the use is reported.
  HoleFinder(const Pattern &P, Tokens Code, size_t Anchor)
      : P(P), Code(Code), Anchor(Anchor),
        Pairs(Code.size(), [&](int I) { return textAt(Code, I); }) {}

  /// The code for each token of the pattern. The earliest start gives all of `a.b.kind()`.
  std::optional<std::vector<Tokens>> run() const {
    for (size_t Start = 0; Start <= Anchor; ++Start)
      if (Code[Start].SpaceBefore || !llvm::is_contained({".", "->", ">"}, textAt(Code, Start - 1)))
        if (std::optional<std::vector<Tokens>> Bound = matchAt(Start))
          return Bound;
    return std::nullopt;
  }

private:
  bool fits(size_t I, size_t At) const {
    if (I >= P.Tokens.size() || At >= Code.size())
      return false;
    StringRef Wanted = P.Tokens[I].Text, Found = Code[At].Text;
    return lastComponent(Wanted) == lastComponent(Found) || (Wanted == "." && Found == "->");
  }

  /// The end of the hole `P.Tokens[I]`, if that is an argument or a postfix expression.
  size_t endOfHole(size_t I, size_t At) const {
    if (llvm::is_contained({",", ")", "]", "}", ">"}, textAt(P.Tokens, I + 1))) {
      while (At < Code.size() && !fits(I + 1, At) && depthChange(Code[At].Text) >= 0)
        At = Pairs.skipGroup(At);
      return At;
    }
    if (Code[At].Kind != PatternToken::Name && Code[At].Kind != PatternToken::Literal &&
        !llvm::is_contained({"this", "("}, textAt(Code, At)))
      return At;
    auto Continues = [](const PatternToken &T) {
      return T.Kind == PatternToken::Member || T.Text == "." || T.Text == "->" ||
             (!T.SpaceBefore && depthChange(T.Text, "([") > 0);
    };
    do
      At = Pairs.skipGroup(At);
    while (At < Code.size() && Continues(Code[At]) && !(fits(I + 1, At) && fits(I + 2, At + 1)));
    return At;
  }

  std::optional<std::vector<Tokens>> matchAt(size_t At) const {
    std::vector<Tokens> Bound;
    for (const auto &[I, T] : llvm::enumerate(P.Tokens)) {
      if (At == Code.size() || (I == P.Anchor && At != Anchor))
        return std::nullopt;
      size_t End = T.Kind == PatternToken::Metavariable ? endOfHole(I, At) : At + fits(I, At);
      if (End == At)
        return std::nullopt;
      Bound.push_back(Code.slice(At, End - At));
      At = End;
    }
    return Bound;
  }

  const Pattern &P;
  Tokens Code;
  size_t Anchor;
  Brackets Pairs;
};

/// The pattern or its replacement, with the code in `Bound` in its holes.
std::string fill(Tokens Template, const Pattern &P, ArrayRef<Tokens> Bound, size_t Limit) {
  const bool IsOld = Template.data() == P.Tokens.data();
  std::vector<PatternToken> Filled = Template;
  for (auto [I, T] : llvm::enumerate(Filled)) {
    if (IsOld) {
      T.Text = spell(Bound[I], Limit);
      continue;
    }
    size_t Hole =
        llvm::find_if(P.Tokens, std::bind_front(&PatternToken::sameAs, T)) - P.Tokens.begin();
    if (T.Kind != PatternToken::Metavariable || Hole == Bound.size())
      continue;
    const bool IsPointer = textAt(P.Tokens, Hole + 1) == "." && Bound[Hole + 1][0].Text == "->";
    T.Text = (IsPointer ? "*" : "") + spell(Bound[Hole], Limit);
    if (!Template[I].isVariadic() && textAt(Template, I + 1) != ">" &&
        (IsPointer ? Precedence::Unary : precedenceOf(Bound[Hole])) <
            precedenceNeeded(textAt(Template, I - 1), textAt(Template, I + 1)))
      T.Text = "(" + T.Text + ")";
  }
  return spell(Filled);
}

std::optional<Quote> quoteMatch(const Finding &F) {
  constexpr size_t MaxBefore = 200, MaxAfter = 2000;
  const StringRef Text = F.File->Text;
  StringRef Before = Text.take_front(F.Offset + F.Length).take_back(F.Length + MaxBefore);
  Before = Before.substr(Before.find_last_of("\r\n") + 1);
  const size_t UpToName = tokenizePattern(Before.str()).size();
  const std::vector<PatternToken> Code = tokenizePattern(
      withoutSplices(Before.str() + Text.substr(F.Offset + F.Length, MaxAfter).str()));
  if (UpToName == 0 || UpToName > Code.size())
    return std::nullopt;

  const Pattern &P = *F.Matched->pattern();
  const std::optional<std::vector<Tokens>> Bound = HoleFinder(P, Code, UpToName - 1).run();
  if (!Bound)
    return std::nullopt;
  const size_t Limit = fill(P.Tokens, P, *Bound, -1).size() > MaxQuoted ? MaxArgument : -1;
  const auto *Replaces = F.Matched->action<Replace>();
  return Quote{fill(P.Tokens, P, *Bound, Limit),
               Replaces ? fill(Replaces->Tokens, P, *Bound, Limit) : F.NewSpelling};
}

} // namespace

Quote quote(const Finding &F) {
  const Rule &R = *F.Matched;
  if (!R.pattern() || F.OldSpelling != R.oldSpelling())
    return {F.OldSpelling, F.NewSpelling};
  if (std::optional<Quote> Exact = quoteEdit(F))
    return *Exact;
  const auto *Replaces = R.action<Replace>();
  return quoteMatch(F).value_or(Quote{R.matchesName() ? F.OldSpelling : R.subject().str(),
                                      Replaces ? Replaces->Text : F.NewSpelling});
}

} // namespace tensorlift::codemod
