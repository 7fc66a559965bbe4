#include "evidence/Replacement.h"

namespace tensorlift::codemod {
namespace {

void appendName(std::vector<Piece> &Pieces, StringRef Name, std::string MustReach) {
  StringRef Identifier = lastComponent(Name);
  if (Identifier != Name)
    Pieces.push_back({Name.drop_back(Identifier.size()).str()});
  Pieces.push_back({Identifier.str(), std::move(MustReach)});
}

/// Removes all but the first `Keep` of the `Count` template arguments that `Tokens` starts with.
Expected<Edit> dropTemplateArgs(const SourceFile &File, ArrayRef<Token> Tokens, unsigned Keep,
                                unsigned Count) {
  unsigned Seen = 1, Begin = 0;
  int Angles = 0, Parens = 0;
  for (const Token &T : Tokens) {
    StringRef Text = File.text(T);
    Parens += (Text == "(") - (Text == ")");
    if (Parens != 0)
      continue;
    if (Text == "<" && ++Angles == 1 && Keep == 0)
      Begin = T.end();
    if (Text == "," && Angles == 1 && Seen++ == Keep)
      Begin = T.Offset;
    if (Text.starts_with(">") && T.Is == Token::Punctuation)
      Angles -= Text.count('>');
    if (Angles > 0)
      continue;
    unsigned End = T.Offset + Text.count('>') + Angles - 1;
    if (Seen == Count && Begin != 0 && !StringRef(File.Text).slice(Begin, End).contains('/'))
      return Edit{Begin, End - Begin};
    break;
  }
  return failure("its template arguments hold a comment or come from a macro");
}

/// How tightly an operand between these two tokens has to hold together.
Binding bindingNeeded(StringRef Before, StringRef After) {
  if (llvm::is_contained({".", "->", "(", "[", "++", "--"}, After))
    return Binding::Postfix;
  bool Open = llvm::is_contained({"", "(", "[", "{", "}", ",", ";", "=", "return"}, Before);
  bool Closed = llvm::is_contained({"", ")", "]", "}", ",", ";"}, After);
  return Open && Closed ? Binding::Binary : Binding::Unary;
}

Binding bindingNeeded(ArrayRef<Atom> Atoms, size_t I) {
  return bindingNeeded(I == 0 ? "" : StringRef(Atoms[I - 1].Text),
                       I + 1 == Atoms.size() ? "" : StringRef(Atoms[I + 1].Text));
}

class PatternEditor {
public:
  PatternEditor(const Rule &R, const SourceFile &File, const SpelledPattern &Site)
      : R(R), From(R.Pattern->Match), Text(File.Text), Site(Site) {
    parenthesize();
    if (R.Kind == RuleKind::Expression)
      keepSideEffects();
    Kept = survivors(From, To);
  }

  Expected<std::vector<Edit>> run() {
    if (Error Failed = checkHoles())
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
  size_t positionOf(const Atom &Hole) const {
    return llvm::find_if(From, [&](const Atom &A) { return A.sameAs(Hole); }) - From.begin();
  }

  Binding bindingOfHole(const Atom &Hole) const {
    size_t I = positionOf(Hole);
    return std::min(Site.Atoms[I].Binds,
                    Site.Atoms[I].IsOpen ? bindingNeeded(From, I) : Binding::Postfix);
  }

  /// Fills `To` with the replacement and the parentheses that this site needs.
  void parenthesize() {
    ArrayRef<Atom> Replace = R.Pattern->Replace;
    for (auto [J, A] : llvm::enumerate(Replace)) {
      bool Loose = A.Is == Atom::Hole && bindingOfHole(A) < bindingNeeded(Replace, J);
      if (Loose)
        To.insert(
            To.end(),
            {{Atom::Punctuation, "(", A.SpaceBefore}, {A.Is, A.Text}, {Atom::Punctuation, ")"}});
      else
        To.push_back(A);
    }
    Binding Whole = To.size() == 1 && To[0].Is == Atom::Hole ? bindingOfHole(To[0]) : bindingOf(To);
    if (Whole < bindingNeeded(Site.TokenBefore, Site.TokenAfter) ||
        (Site.InMacroBody && Whole < bindingOf(From))) {
      To.insert(To.begin(), {Atom::Punctuation, "("});
      To.push_back({Atom::Punctuation, ")"});
    }
  }

  /// An argument that the replacement drops is still evaluated, ahead of a comma operator.
  void keepSideEffects() {
    for (size_t I = From.size(); I-- != 0;) {
      if (From[I].Is != Atom::Hole || !Site.Atoms[I].HasSideEffects ||
          llvm::any_of(To, [&](const Atom &A) { return A.sameAs(From[I]); }))
        continue;
      To.front().SpaceBefore = true;
      To.insert(To.begin(),
                {{Atom::Punctuation, "("}, {Atom::Hole, From[I].Text}, {Atom::Punctuation, ","}});
      To.push_back({Atom::Punctuation, ")"});
    }
  }

  static bool isConditional(ArrayRef<Atom> Atoms, const Atom &Hole) {
    return llvm::any_of(
        Atoms.take_until([&](const Atom &A) { return A.sameAs(Hole); }),
        [](const Atom &A) { return llvm::is_contained({"&&", "||", "?", "sizeof"}, A.Text); });
  }

  /// Looks as far as past the comma that follows.
  bool hasCommentBeside(size_t I) const {
    for (size_t J = std::max<size_t>(I, 1); J < std::min(I + 3, From.size()); ++J)
      if (Text.slice(*Site.Atoms[J - 1].End, *Site.Atoms[J].Begin).contains('/'))
        return true;
    return false;
  }

  Error checkHoles() const {
    // Only an object is sure to be evaluated before the arguments; among those, any order is right.
    bool Ordered = From.front().Is == Atom::Hole || To.front().Is == Atom::Hole;
    size_t WithEffects = llvm::count_if(Site.Atoms, std::mem_fn(&SpelledAtom::HasSideEffects));
    for (auto [I, A] : llvm::enumerate(From)) {
      if (A.Is != Atom::Hole)
        continue;
      size_t Uses = llvm::count_if(To, [&](const Atom &B) { return B.sameAs(A); });
      if (Site.Atoms[I].HasSideEffects && (Uses != 1 || (Ordered && !Kept[I] && WithEffects > 1)))
        return failure("the replacement would drop, repeat or reorder a side effect");
      if (Site.Atoms[I].HasSideEffects && isConditional(From, A) != isConditional(To, A))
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
    return Text.slice(*Site.Atoms[I].Begin, *Site.Atoms[I].End);
  }

  bool isBlank(unsigned Begin, unsigned End, StringRef Blanks = " \t") const {
    return Text.slice(Begin, End).trim(Blanks).empty();
  }

  /// Replaces the atoms [I, IEnd) of the pattern with [J, JEnd) of the replacement.
  bool replace(size_t I, size_t IEnd, size_t J, size_t JEnd) {
    std::optional<unsigned> Begin = I == 0 ? Site.Atoms.front().Begin : Site.Atoms[I - 1].End;
    std::optional<unsigned> End =
        IEnd == From.size() ? Site.Atoms.back().End : Site.Atoms[IEnd].Begin;
    if (!Begin || !End)
      return false;

    // Comments and line continuations between the atoms stay where they are.
    std::vector<Edit> Cuts;
    for (const SpelledAtom &Gone : ArrayRef(Site.Atoms).slice(I, IEnd - I)) {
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
    } else if (To[J].Is != Atom::Hole) {
      Pieces.push_back({To[J].Text});
    } else {
      const SpelledAtom &Source = Site.Atoms[positionOf(To[J])];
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
      Edits.push_back({*Site.Atoms[I].End - Length, Length, {{Name.str(), Meant}}});
    }
  }

  const Rule &R;
  ArrayRef<Atom> From;
  std::vector<Atom> To;
  std::vector<std::optional<unsigned>> Kept;
  StringRef Text;
  const SpelledPattern &Site;
  std::vector<Edit> Edits;
};

} // namespace

bool exposesParameter(const SourceFile &File, ArrayRef<Token> Tokens) {
  int Depth = 0;
  return llvm::any_of(Tokens, [&](const Token &T) {
    Depth += StringRef("([{").contains(File.text(T)) - StringRef(")]}").contains(File.text(T));
    return Depth == 0 && T.In == Token::MacroParameter;
  });
}

Expected<std::vector<Edit>> renameEdits(const Rule &R, const SourceFile &File, unsigned Offset,
                                        unsigned TemplateArgs) {
  ArrayRef<Token> Before = File.outline().tokensIn(0, Offset);
  ArrayRef<Token> From = File.outline().tokensIn(Offset, File.Text.size());
  StringRef NewName = R.Result->front();
  unsigned Begin = Offset;
  // A qualified new name takes the place of the old qualifier too.
  while (NewName.contains("::") && Before.size() > 1 && File.text(Before.back()) == "::") {
    Begin = Before.consume_back().Offset;
    if (File.text(Before.back()) == ">")
      return failure("its qualifier has template arguments");
    if (!isIdentifier(File.text(Before.back())))
      break;
    Begin = Before.consume_back().Offset;
  }
  if (StringRef(File.Text).slice(Begin, Offset).find_first_of("/\\#") != StringRef::npos)
    return failure("its qualifier holds a comment or a line continuation");

  std::vector<Edit> Edits = {{Begin, From.front().end() - Begin}};
  // `::name` says that the name is global, not that the code has to say so.
  appendName(Edits[0].Pieces, scopeOf(NewName).empty() ? lastComponent(NewName) : NewName,
             R.target());
  Edits[0].Pieces.push_back({R.NewTemplateArgs});
  if (!R.Append.empty()) {
    int Depth = 0;
    const Token *Close = llvm::find_if(From.drop_front(), [&](const Token &T) {
      return (Depth += (File.text(T) == "(") - (File.text(T) == ")")) <= 0;
    });
    if (Close == From.end() || Close == From.begin() + 1)
      return failure("it is not followed by its arguments");
    // Replacing the bracket keeps this inside any edit that ends at the same place.
    Edits.push_back({Close->Offset, 1, {{")" + R.Append}}});
  }
  if (R.KeepTemplateArgs && *R.KeepTemplateArgs < TemplateArgs)
    if (Error Failed = dropTemplateArgs(File, From.drop_front(), *R.KeepTemplateArgs, TemplateArgs)
                           .moveInto(Edits.emplace_back()))
      return Failed;
  return Edits;
}

Expected<std::vector<Edit>> patternEdits(const Rule &R, const SourceFile &File,
                                         const SpelledPattern &Site) {
  return PatternEditor(R, File, Site).run();
}

} // namespace tensorlift::codemod
