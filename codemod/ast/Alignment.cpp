#include "ast/Alignment.h"

#include "ast/ValueUse.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

namespace tensorlift::codemod {
namespace {

using clang::SourceLocation;

/// The first and last of the parser's tokens for one token of a pattern.
struct TokenSpan {
  unsigned First, Last;
};

std::optional<std::vector<TokenSpan>>
findTokens(ArrayRef<PatternToken> Tokens, ArrayRef<BoundToken> Bound, const RecordedPP &Recorded) {
  // Only a unary operator can come before the first token that is bound.
  size_t Lead = Bound.take_until([](const BoundToken &B) { return B.Range.isValid(); }).size();
  std::optional<unsigned> Start = Recorded.indexOf(Bound[Lead].Range.getBegin());
  if (!Start || *Start < Lead)
    return std::nullopt;
  std::vector<TokenSpan> Spans;
  unsigned Next = *Start - Lead;
  for (auto [A, B] : llvm::zip_equal(Tokens, Bound)) {
    std::optional<unsigned> Last = Next;
    if (B.Range.isValid()) {
      Next += A.Kind == PatternToken::Member && Recorded.text(Next) == "template";
      Last = Recorded.indexOf(B.Range.getEnd());
      if (!Last || Recorded.indexOf(B.Range.getBegin()) != Next ||
          (B.Value && B.Value->isImplicitCXXThis()))
        return std::nullopt;
      // A smart pointer's expression ends with its arrow.
      *Last -= Recorded.text(*Last) == "->";
    } else if (std::string Text = Recorded.text(Next);
               Text != A.Text && !(A.Text == "." && Text == "->")) {
      return std::nullopt;
    }
    Spans.push_back({Next, *Last});
    Next = *Last + 1;
  }
  return Spans;
}

/// One macro body, or the plain code of one file.
class Region {
public:
  Region(const RecordedPP &Recorded, Spelling Anchor)
      : Recorded(Recorded), File(*Anchor.File), Macro(File.outline().directiveAt(Anchor.Offset)) {}

  /// The position among the file's tokens of the parser's token at `Loc`, if it is spelled here.
  std::optional<unsigned> find(SourceLocation Loc) const {
    Spelling At = Recorded.spellingOf(Loc);
    if (At.File != &File || File.outline().directiveAt(At.Offset) != Macro)
      return std::nullopt;
    const Token *Found = File.outline().tokenAt(At.Offset);
    if (!Found)
      return std::nullopt;
    return Found - File.outline().Tokens.data();
  }

  /// As `find`, but falls back on the macro parameter or macro call that the token came from.
  std::optional<unsigned> trace(SourceLocation Loc, bool Start) const {
    if (std::optional<unsigned> Here = find(Loc); Here || !Loc.isMacroID())
      return Here;
    const clang::SourceManager &SM = Recorded.sources();
    if (SM.isMacroArgExpansion(Loc))
      if (std::optional<unsigned> Written = trace(SM.getImmediateSpellingLoc(Loc), Start))
        return Written;
    clang::CharSourceRange Source = SM.getImmediateExpansionRange(Loc);
    return trace(Start ? Source.getBegin() : Source.getEnd(), Start);
  }

  /// Where a metavariable at the start or end of the pattern begins or ends, given its other end.
  /// That can be told unless a macro call brings more than the metavariable, or wraps only part of
  /// it.
  std::optional<unsigned> outerEdge(unsigned Edge, unsigned OtherEnd, bool Start) const {
    std::optional<unsigned> Position = trace(Recorded.Tokens[Edge].getLocation(), Start);
    unsigned Beyond = Start ? Edge - 1 : Edge + 1;
    if (!Position || (Start ? *Position > OtherEnd : *Position < OtherEnd) ||
        (Beyond < Recorded.Tokens.size() &&
         trace(Recorded.Tokens[Beyond].getLocation(), Start) == Position))
      return std::nullopt;
    auto [First, Last] = std::minmax(*Position, OtherEnd);
    for (const Token &T : ArrayRef(&token(First), &token(Last) + 1))
      if (const Token *Partner = File.partnerOf(T);
          depthChange(File.text(T), "(") != 0 &&
          (!Partner || Partner < &token(First) || Partner > &token(Last)))
        return std::nullopt;
    return Position;
  }

  bool isMacro() const { return Macro; }
  bool isOpen(unsigned First, unsigned Last) const {
    return exposesParameter(File, {&token(First), &token(Last) + 1});
  }
  const Token &token(unsigned Position) const { return File.outline().Tokens[Position]; }
  StringRef text(unsigned Position) const { return File.text(token(Position)); }

private:
  const RecordedPP &Recorded;
  const SourceFile &File;
  const Directive *Macro;
};

} // namespace

Expected<SpelledPattern> align(const Pattern &P, const PatternMatch &Match,
                               const RecordedPP &Recorded, const clang::ASTContext &Context) {
  ArrayRef<PatternToken> Tokens = P.Tokens;
  std::optional<std::vector<TokenSpan>> Spans = findTokens(Tokens, Match.Tokens, Recorded);
  if (!Spans)
    return failure("it is written with extra parentheses or an implicit 'this'");
  auto LocOf = [&](unsigned Index) { return Recorded.Tokens[Index].getLocation(); };
  Region Here(Recorded, Recorded.spellingOf(LocOf((*Spans)[P.Anchor].Last)));

  // A metavariable is whatever lies between its neighbours, so it need not be found itself.
  std::vector<std::optional<unsigned>> First(Tokens.size()), Last(Tokens.size());
  for (size_t I = 0; I != Tokens.size(); ++I) {
    if (Tokens[I].Kind == PatternToken::Metavariable)
      continue;
    First[I] = Here.trace(LocOf((*Spans)[I].First), /*Start=*/true);
    Last[I] = Here.find(LocOf((*Spans)[I].Last));
    size_t Before = I - (I != 0 && Tokens[I - 1].Kind == PatternToken::Metavariable ? 2 : 1);
    bool Found = First[I] && Last[I];
    if (Found && Before == I - 1 && I != 0)
      Found = *First[I] == *Last[Before] + 1 + (Here.text(*First[I] - 1) == "template");
    else if (Found && Before < I)
      Found = *First[I] > *Last[Before] + 1;
    if (!Found)
      return failure("part of the expression comes from a macro");
  }

  SpelledPattern Result;
  for (size_t I = 0; I != Tokens.size(); ++I) {
    SpelledToken &Spelled = Result.Tokens.emplace_back();
    if (Tokens[I].Kind == PatternToken::Metavariable) {
      if (I != 0)
        First[I] = *Last[I - 1] + 1;
      Last[I] = I + 1 != Tokens.size()
                    ? *First[I + 1] - 1
                    : Here.outerEdge((*Spans)[I].Last, *First[I], /*Start=*/false);
      if (I == 0)
        First[I] = Here.outerEdge((*Spans)[I].First, *Last[I], /*Start=*/true);
    }
    if (First[I])
      Spelled.Begin = Here.token(*First[I]).Offset;
    if (Last[I])
      Spelled.End = Here.token(*Last[I]).end();
    Spelled.HasSideEffects = Tokens[I].isVariadic();
    Spelled.IsOpen = First[I] && Last[I] && Here.isOpen(*First[I], *Last[I]);
    if (const clang::Expr *Value = Match.Tokens[I].Value) {
      Spelled.Level = precedenceOf(Value);
      Spelled.HasSideEffects = Value->HasSideEffects(Context);
    }
  }
  Result.InMacroBody = Here.isMacro();
  Result.Needs = precedenceNeeded(Recorded.text(Spans->front().First - 1),
                                  Recorded.text(Spans->back().Last + 1));
  return Result;
}

Expected<SpelledName> alignName(SourceLocation Loc, unsigned TemplateArgs,
                                const RecordedPP &Recorded) {
  Spelling At = Recorded.spellingOf(Loc);
  SpelledName Name{At.Offset, At.Offset, TemplateArgs};
  // Only the parser's tokens tell a namespace from a macro that happens to stand before `::`.
  unsigned First = Recorded.indexOf(Loc).value_or(0);
  while (First > 1 && Recorded.text(First - 1) == "::") {
    --First;
    if (!Recorded.Tokens[First - 1].isOneOf(clang::tok::identifier, clang::tok::greater))
      break;
    --First;
  }
  ArrayRef<Token> Before = At.File->outline().tokensIn(0, At.Offset);
  if (Before.empty() || At.File->text(Before.back()) != "::")
    return Name;
  Spelling Start;
  for (Spelling Origin : Recorded.originsOf(Recorded.Tokens[First].getLocation()))
    if (Origin.File == At.File && Origin.Offset < At.Offset && Origin.Offset >= Start.Offset &&
        At.File->outline().directiveAt(Origin.Offset) == At.File->outline().directiveAt(At.Offset))
      Start = Origin;
  if (!Start.File ||
      (First != 0 &&
       llvm::is_contained(Recorded.originsOf(Recorded.Tokens[First - 1].getLocation()), Start)))
    return failure("its qualifier comes from a macro");
  Name.Begin = Start.Offset;
  return Name;
}

} // namespace tensorlift::codemod
