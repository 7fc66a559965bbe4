#include "replace/Replacement.h"

#include "replace/Rename.h"

namespace tensorlift::codemod {
namespace {

Precedence precedenceNeededAt(ArrayRef<PatternToken> Tokens, size_t I) {
  return precedenceNeeded(I == 0 ? "" : StringRef(Tokens[I - 1].Text),
                          I + 1 == Tokens.size() ? "" : StringRef(Tokens[I + 1].Text));
}

class PatternEditor {
public:
  PatternEditor(const Rule &R, const SourceFile &File, const SpelledPattern &Site)
      : R(R), From(R.pattern()->Tokens), Text(File.Text), Site(Site) {
    parenthesize();
    if (R.matcher<ExprMatcher>())
      keepSideEffects();
    Kept = survivors(From, To);
  }

  Expected<std::vector<Edit>> run() {
    if (Error Failed = checkMetavariables())
      return Failed;
    size_t NextFrom = 0, NextTo = 0;
    for (size_t I = 0; I <= From.size(); ++I) {
      if (I != From.size() && !Kept[I])
        continue;
      size_t J = I == From.size() ? To.size() : *Kept[I];
      if ((NextFrom != I || NextTo != J) && !replace(NextFrom, I, NextTo, J))
        return failure("part of the expression comes from a macro");
      if (I != From.size())
        recheck(I, J);
      NextFrom = I + 1;
      NextTo = J + 1;
    }
    return std::move(Edits);
  }

private:
  size_t positionOf(const PatternToken &Metavariable) const {
    return llvm::find_if(From, [&](const PatternToken &A) { return A.sameAs(Metavariable); }) -
           From.begin();
  }

  Precedence precedenceOfArgument(const PatternToken &Metavariable) const {
    size_t I = positionOf(Metavariable);
    return std::min(Site.Tokens[I].Level,
                    Site.Tokens[I].IsOpen ? precedenceNeededAt(From, I) : Precedence::Postfix);
  }

  /// Fills `To` with the replacement and the parentheses that this site needs.
  void parenthesize() {
    ArrayRef<PatternToken> New = R.action<Replace>()->Tokens;
    for (auto [J, A] : llvm::enumerate(New)) {
      bool Loose = A.Kind == PatternToken::Metavariable &&
                   precedenceOfArgument(A) < precedenceNeededAt(New, J);
      if (Loose)
        To.insert(To.end(), {{PatternToken::Punctuation, "(", A.SpaceBefore},
                             {A.Kind, A.Text},
                             {PatternToken::Punctuation, ")"}});
      else
        To.push_back(A);
    }
    Precedence Whole = To.size() == 1 && To[0].Kind == PatternToken::Metavariable
                           ? precedenceOfArgument(To[0])
                           : precedenceOf(To);
    if (Whole < Site.Needs || (Site.InMacroBody && Whole < precedenceOf(From))) {
      To.insert(To.begin(), {PatternToken::Punctuation, "("});
      To.push_back({PatternToken::Punctuation, ")"});
    }
  }

  /// An argument that the replacement drops is still evaluated, ahead of a comma operator.
  void keepSideEffects() {
    for (size_t I = From.size(); I-- != 0;) {
      if (From[I].Kind != PatternToken::Metavariable || !Site.Tokens[I].HasSideEffects ||
          llvm::any_of(To, [&](const PatternToken &A) { return A.sameAs(From[I]); }))
        continue;
      To.front().SpaceBefore = true;
      To.insert(To.begin(), {{PatternToken::Punctuation, "("},
                             {PatternToken::Metavariable, From[I].Text},
                             {PatternToken::Punctuation, ","}});
      To.push_back({PatternToken::Punctuation, ")"});
    }
  }

  static bool isConditional(ArrayRef<PatternToken> Tokens, const PatternToken &Metavariable) {
    return llvm::any_of(
        Tokens.take_until([&](const PatternToken &A) { return A.sameAs(Metavariable); }),
        [](const PatternToken &A) {
          return llvm::is_contained({"&&", "||", "?", "sizeof"}, A.Text);
        });
  }

  /// Looks as far as past the comma that follows.
  bool hasCommentBeside(size_t I) const {
    for (size_t J = std::max<size_t>(I, 1); J < std::min(I + 3, From.size()); ++J)
      if (Text.slice(*Site.Tokens[J - 1].End, *Site.Tokens[J].Begin).contains('/'))
        return true;
    return false;
  }

  Error checkMetavariables() const {
    // Only an object is sure to be evaluated before the arguments; among those, any order is right.
    bool Ordered = From.front().Kind == PatternToken::Metavariable ||
                   To.front().Kind == PatternToken::Metavariable;
    size_t WithEffects = llvm::count_if(Site.Tokens, std::mem_fn(&SpelledToken::HasSideEffects));
    for (auto [I, A] : llvm::enumerate(From)) {
      if (A.Kind != PatternToken::Metavariable)
        continue;
      size_t Uses = llvm::count_if(To, [&](const PatternToken &B) { return B.sameAs(A); });
      if (Site.Tokens[I].HasSideEffects && (Uses != 1 || (Ordered && !Kept[I] && WithEffects > 1)))
        return failure("the replacement would drop, repeat or reorder a side effect");
      if (Site.Tokens[I].HasSideEffects && isConditional(From, A) != isConditional(To, A))
        return failure("the replacement would change whether a side effect happens");
      if (!Kept[I] && hasCommentBeside(I))
        return failure("a comment stands beside an argument that moves or goes");
      bool IsPointer = I + 1 != From.size() && From[I + 1].Text == "." && spelling(I + 1) == "->";
      if (IsPointer && Uses != 0 && (Uses != 1 || !Kept[I] || Kept[I + 1] != *Kept[I] + 1))
        return failure("the object is reached through a pointer");
    }
    return Error::success();
  }

  StringRef spelling(size_t I) const {
    return Text.slice(*Site.Tokens[I].Begin, *Site.Tokens[I].End);
  }

  bool isBlank(unsigned Begin, unsigned End, StringRef Blanks = " \t") const {
    return Text.slice(Begin, End).trim(Blanks).empty();
  }

  /// Replaces the tokens [I, IEnd) of the pattern with [J, JEnd) of the replacement.
  bool replace(size_t I, size_t IEnd, size_t J, size_t JEnd) {
    std::optional<unsigned> Begin = I == 0 ? Site.Tokens.front().Begin : Site.Tokens[I - 1].End;
    std::optional<unsigned> End =
        IEnd == From.size() ? Site.Tokens.back().End : Site.Tokens[IEnd].Begin;
    if (!Begin || !End)
      return false;

    // Comments and line continuations between the tokens stay where they are.
    std::vector<Edit> Cuts;
    for (const SpelledToken &Gone : ArrayRef(Site.Tokens).slice(I, IEnd - I)) {
      if (Cuts.empty() || !isBlank(Cuts.back().end(), *Gone.Begin, " \t\r\n"))
        Cuts.push_back({*Gone.Begin});
      Cuts.back().Length = *Gone.End - Cuts.back().Offset;
    }
    if (Cuts.empty())
      Cuts.push_back({*Begin});
    bool OwnsSpaceBefore = isBlank(*Begin, Cuts.front().Offset);
    bool OwnsSpaceAfter = isBlank(Cuts.back().end(), *End);
    if (OwnsSpaceAfter)
      Cuts.back().Length = *End - Cuts.back().Offset;
    if (OwnsSpaceBefore)
      Cuts.front() = {*Begin, Cuts.front().end() - *Begin};

    std::vector<Piece> &Pieces = Cuts.front().Pieces;
    for (size_t K = J; K != JEnd; ++K) {
      if (To[K].SpaceBefore && (K != J || OwnsSpaceBefore))
        Pieces.push_back({" "});
      if (!append(Pieces, K))
        return false;
    }
    if (JEnd != To.size() && To[JEnd].SpaceBefore && OwnsSpaceAfter)
      Cuts.back().Pieces.push_back({" "});
    llvm::append_range(Edits, Cuts);
    return true;
  }

  bool append(std::vector<Piece> &Pieces, size_t J) const {
    if (To[J].isNamed()) {
      appendName(Pieces, To[J].Text, R.declarationOfNew(To, J));
    } else if (To[J].Kind != PatternToken::Metavariable) {
      Pieces.push_back({To[J].Text});
    } else {
      const SpelledToken &Source = Site.Tokens[positionOf(To[J])];
      if (!Source.Begin || !Source.End)
        return false;
      Pieces.push_back({"", "", *Source.Begin, *Source.End - *Source.Begin});
    }
    return true;
  }

  /// A name that stays can still come to mean something else. Replacing it with itself has
  /// verification look at it.
  void recheck(size_t I, size_t J) {
    std::string Meant = R.declarationOfNew(To, J);
    StringRef Name = lastComponent(To[J].Text);
    if (!Meant.empty() && spelling(I).ends_with(Name)) {
      unsigned Length = Name.size();
      Edits.push_back({*Site.Tokens[I].End - Length, Length, {{Name.str(), Meant}}});
    }
  }

  const Rule &R;
  ArrayRef<PatternToken> From;
  std::vector<PatternToken> To;
  std::vector<std::optional<unsigned>> Kept;
  StringRef Text;
  const SpelledPattern &Site;
  std::vector<Edit> Edits;
};

} // namespace

Precedence precedenceNeeded(StringRef Before, StringRef After) {
  if (llvm::is_contained({".", "->", "(", "[", "++", "--"}, After))
    return Precedence::Postfix;
  bool Open = llvm::is_contained({"", "(", "[", "{", "}", ",", ";", "=", "return"}, Before);
  bool Closed = llvm::is_contained({"", ")", "]", "}", ",", ";"}, After);
  return Open && Closed ? Precedence::Binary : Precedence::Unary;
}

Extent patternExtent(const Pattern &P, const SourceFile &File, const SpelledPattern &Site) {
  const SpelledToken &First = Site.Tokens.front(), &Last = Site.Tokens.back();
  Extent Old{First.Begin && Last.End ? Extent::Complete : Extent::Partial,
             {First.Begin ? *First.Begin : *First.End, Last.End ? *Last.End : *Last.Begin}};
  for (auto [A, Spelled] : llvm::zip_equal(P.Tokens, Site.Tokens)) {
    if (A.Kind != PatternToken::Metavariable || !Spelled.Begin || !Spelled.End)
      continue;
    Old.Operands.push_back({*Spelled.Begin, *Spelled.End});
    ArrayRef<Token> Code = File.outline().tokensIn(*Spelled.Begin, *Spelled.End);
    for (const Token *T = Code.begin(); A.isVariadic() && T < Code.end(); T = File.skipGroup(*T))
      if (File.text(*T) == ",") {
        Old.Operands.back().End = T->Offset;
        Old.Operands.push_back({T->end(), *Spelled.End});
      }
  }
  return Old;
}

bool exposesParameter(const SourceFile &File, ArrayRef<Token> Tokens) {
  for (const Token *T = Tokens.begin(); T < Tokens.end(); T = File.skipGroup(*T))
    if (T->Role == Token::MacroParameter)
      return true;
  return false;
}

Expected<std::vector<Edit>> patternEdits(const Rule &R, const SourceFile &File,
                                         const SpelledPattern &Site) {
  return PatternEditor(R, File, Site).run();
}

} // namespace tensorlift::codemod
