#include "evidence/Alignment.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

namespace tensorlift::codemod {
namespace {

using clang::SourceLocation;

/// The first and last token of an atom in the transcript.
struct TokenSpan {
  unsigned First, Last;
};

std::optional<std::vector<TokenSpan>> findTokens(ArrayRef<Atom> Atoms, ArrayRef<BoundAtom> Bound,
                                                 const Transcript &Script) {
  // Only a unary operator can come before the first atom that is bound.
  size_t Lead = Bound.take_until([](const BoundAtom &B) { return B.Range.isValid(); }).size();
  std::optional<unsigned> Start = Script.indexOf(Bound[Lead].Range.getBegin());
  if (!Start || *Start < Lead)
    return std::nullopt;
  std::vector<TokenSpan> Spans;
  unsigned Next = *Start - Lead;
  for (auto [A, B] : llvm::zip_equal(Atoms, Bound)) {
    std::optional<unsigned> Last = Next;
    if (B.Range.isValid()) {
      Next += A.Is == Atom::Member && Script.text(Next) == "template";
      Last = Script.indexOf(B.Range.getEnd());
      if (!Last || Script.indexOf(B.Range.getBegin()) != Next ||
          (B.Value && B.Value->isImplicitCXXThis()))
        return std::nullopt;
      // A smart pointer's expression ends with its arrow.
      *Last -= Script.text(*Last) == "->";
    } else if (std::string Text = Script.text(Next);
               Text != A.Text && !(A.Text == "." && Text == "->")) {
      return std::nullopt;
    }
    Spans.push_back({Next, *Last});
    Next = *Last + 1;
  }
  return Spans;
}

Binding bindingOf(const clang::Expr *E) {
  if (const auto *Call = dyn_cast<clang::CXXOperatorCallExpr>(E)) {
    if (Call->isInfixBinaryOp())
      return Binding::Binary;
    return Call->getOperatorLoc() == Call->getBeginLoc() ? Binding::Unary : Binding::Postfix;
  }
  if (isa<clang::BinaryOperator, clang::AbstractConditionalOperator,
          clang::CXXRewrittenBinaryOperator, clang::CXXThrowExpr>(E))
    return Binding::Binary;
  if (isa<clang::UnaryOperator, clang::CStyleCastExpr, clang::CXXNewExpr,
          clang::UnaryExprOrTypeTraitExpr>(E))
    return Binding::Unary;
  return Binding::Postfix;
}

/// One macro body, or the plain code of one file.
class Region {
public:
  Region(const Transcript &Script, Spelling Anchor)
      : Script(Script), File(*Anchor.File), Macro(File.outline().directiveAt(Anchor.Offset)) {}

  /// The position among the file's tokens of the transcript's token, if it is spelled here.
  std::optional<unsigned> find(SourceLocation Loc) const {
    Spelling At = Script.spellingOf(Loc);
    if (At.File != &File || File.outline().directiveAt(At.Offset) != Macro)
      return std::nullopt;
    ArrayRef<Token> Found = File.outline().tokensIn(At.Offset, At.Offset + 1);
    if (Found.empty())
      return std::nullopt;
    return Found.begin() - File.outline().Tokens.data();
  }

  /// As `find`, but falls back on the macro parameter or macro call that the token came from.
  std::optional<unsigned> trace(SourceLocation Loc, bool Start) const {
    if (std::optional<unsigned> Here = find(Loc); Here || !Loc.isMacroID())
      return Here;
    const clang::SourceManager &SM = Script.sources();
    if (SM.isMacroArgExpansion(Loc))
      if (std::optional<unsigned> Written = trace(SM.getImmediateSpellingLoc(Loc), Start))
        return Written;
    clang::CharSourceRange Source = SM.getImmediateExpansionRange(Loc);
    return trace(Start ? Source.getBegin() : Source.getEnd(), Start);
  }

  /// Where a hole at the start or end of the pattern begins or ends, given its other end. That can
  /// be told unless a macro call brings more than the hole, or wraps only part of it.
  std::optional<unsigned> outerEdge(unsigned Edge, unsigned OtherEnd, bool Start) const {
    std::optional<unsigned> Position = trace(Script.Tokens[Edge].getLocation(), Start);
    unsigned Beyond = Start ? Edge - 1 : Edge + 1;
    if (!Position || (Start ? *Position > OtherEnd : *Position < OtherEnd) ||
        (Beyond < Script.Tokens.size() &&
         trace(Script.Tokens[Beyond].getLocation(), Start) == Position))
      return std::nullopt;
    int Depth = 0;
    for (unsigned I = std::min(*Position, OtherEnd); I <= std::max(*Position, OtherEnd); ++I) {
      Depth += (text(I) == "(") - (text(I) == ")");
      if (Depth < 0)
        return std::nullopt;
    }
    return Depth == 0 ? Position : std::nullopt;
  }

  bool isMacro() const { return Macro; }
  bool isOpen(unsigned First, unsigned Last) const {
    return exposesParameter(File, {&token(First), &token(Last) + 1});
  }
  const Token &token(unsigned Position) const { return File.outline().Tokens[Position]; }
  StringRef text(unsigned Position) const { return File.text(token(Position)); }

private:
  const Transcript &Script;
  const SourceFile &File;
  const Directive *Macro;
};

} // namespace

Expected<SpelledPattern> align(const ExpressionPattern &Pattern, const PatternMatch &Match,
                               const Transcript &Script, const clang::ASTContext &Context) {
  ArrayRef<Atom> Atoms = Pattern.Match;
  std::optional<std::vector<TokenSpan>> Spans = findTokens(Atoms, Match.Atoms, Script);
  if (!Spans)
    return failure("it is written with extra parentheses or an implicit 'this'");
  auto LocOf = [&](unsigned Index) { return Script.Tokens[Index].getLocation(); };
  Region Here(Script, Script.spellingOf(LocOf((*Spans)[Pattern.Anchor].Last)));

  // A hole is whatever lies between its neighbours, so only the other atoms have to be found.
  std::vector<std::optional<unsigned>> First(Atoms.size()), Last(Atoms.size());
  for (size_t I = 0; I != Atoms.size(); ++I) {
    if (Atoms[I].Is == Atom::Hole)
      continue;
    First[I] = Here.trace(LocOf((*Spans)[I].First), /*Start=*/true);
    Last[I] = Here.find(LocOf((*Spans)[I].Last));
    size_t Before = I - (I != 0 && Atoms[I - 1].Is == Atom::Hole ? 2 : 1);
    bool Found = First[I] && Last[I];
    if (Found && Before == I - 1 && I != 0)
      Found = *First[I] == *Last[Before] + 1 + (Here.text(*First[I] - 1) == "template");
    else if (Found && Before < I)
      Found = *First[I] > *Last[Before] + 1;
    if (!Found)
      return failure("part of the expression comes from a macro");
  }

  SpelledPattern Result;
  for (size_t I = 0; I != Atoms.size(); ++I) {
    SpelledAtom &Spelled = Result.Atoms.emplace_back();
    if (Atoms[I].Is == Atom::Hole) {
      if (I != 0)
        First[I] = *Last[I - 1] + 1;
      Last[I] = I + 1 != Atoms.size() ? *First[I + 1] - 1
                                      : Here.outerEdge((*Spans)[I].Last, *First[I], false);
      if (I == 0)
        First[I] = Here.outerEdge((*Spans)[I].First, *Last[I], true);
    }
    if (First[I])
      Spelled.Begin = Here.token(*First[I]).Offset;
    if (Last[I])
      Spelled.End = Here.token(*Last[I]).end();
    Spelled.HasSideEffects = Atoms[I].isVariadic();
    Spelled.IsOpen = First[I] && Last[I] && Here.isOpen(*First[I], *Last[I]);
    if (const clang::Expr *Value = Match.Atoms[I].Value) {
      Spelled.Binds = bindingOf(Value);
      Spelled.HasSideEffects = Value->HasSideEffects(Context);
    }
  }
  Result.InMacroBody = Here.isMacro();
  Result.TokenBefore = Script.text(Spans->front().First - 1);
  Result.TokenAfter = Script.text(Spans->back().Last + 1);
  return Result;
}

} // namespace tensorlift::codemod
