#include "ast/UndeclaredNames.h"

#include "ast/Alignment.h"
#include "ast/NameLookup.h"
#include "ast/PatternEdits.h"
#include "replace/MacroCalls.h"

#include "clang/AST/ASTContext.h"

namespace tensorlift::codemod {
namespace {

constexpr StringRef NeedsDeclaration =
    "the library no longer declares it, and without the declaration this edit cannot be checked";

std::vector<StringRef> holesOf(ArrayRef<PatternToken> Tokens) {
  std::vector<StringRef> Holes;
  for (const PatternToken &T : Tokens)
    if (T.Kind == PatternToken::Metavariable)
      Holes.push_back(T.Text);
  return Holes;
}

/// Whether the rule only passes the arguments of one call on to another, each whole and in order.
/// That needs no more knowledge of the old function than a rename does.
bool onlyForwards(const Rule &R) {
  const Pattern &P = *R.pattern();
  const auto *A = R.action<Replace>();
  if (R.replacesObjectLikeMacro())
    return precedenceOf(A->Tokens) == Precedence::Postfix;
  auto IsHole = [](const PatternNode &Node) { return Node.Kind == PatternNode::Metavariable; };
  if (!A || !A->Format.empty() || !P.Where.empty() || R.usage() != Usage() || P.Anchor != 0 ||
      precedenceOf(A->Tokens) != Precedence::Postfix || holesOf(P.Tokens) != holesOf(A->Tokens) ||
      P.Root.Kind != PatternNode::Call || P.Root.At != 1 ||
      !llvm::all_of(llvm::drop_begin(P.Root.Operands), IsHole))
    return false;
  ArrayRef<PatternToken> New = A->Tokens;
  for (size_t I = 0; I != New.size(); ++I)
    if (New[I].Kind == PatternToken::Metavariable &&
        (I == 0 || I + 1 == New.size() || !llvm::is_contained({"(", ","}, New[I - 1].Text) ||
         !llvm::is_contained({")", ","}, New[I + 1].Text)))
      return false;
  return true;
}

class UndeclaredName {
public:
  UndeclaredName(unsigned Index, const Reference *Ref, Recorder &Out)
      : Index(Index), Ref(Ref), Out(Out), Recorded(Out.Recorded), Lookup(Out.Lookup),
        Loc(Recorded.Tokens[Index].getLocation()) {}

  void record() {
    Occurrence Occ =
        occurrenceOf(Recorded.Tokens[Index],
                     Out.isPlausible(Index) ? OccurrenceKind::Unknown : OccurrenceKind::Unrelated);
    // A pattern that cannot make its edit gives way to any rule that says more about this use.
    const Rule *Unchecked = nullptr;
    for (const Rule *R : Out.Rules.triggeredBy(Occ.Name)) {
      if (!wouldName(*R))
        continue;
      if (!R->pattern())
        useName(*R, Occ);
      else if (!tryPattern(*R, Occ) && !Unchecked)
        Unchecked = R;
      if (Occ.Kind == OccurrenceKind::Legacy)
        break;
    }
    if (Occ.Kind != OccurrenceKind::Legacy && Unchecked) {
      claim(*Unchecked, Occ);
      Occ.Obstacle = NeedsDeclaration;
    }
    Out.add(Loc, std::move(Occ));
  }

private:
  /// Whether the token is written as the rule's old name would be.
  bool wouldName(const Rule &R) {
    if (R.matcher<PrefixMatcher>())
      return true;
    // C cannot include a header such as <cstdint>.
    if (R.action<AddIncludes>() && !Out.Context.getLangOpts().CPlusPlus &&
        llvm::none_of(R.Includes, [](StringRef Header) { return Header.contains('.'); }))
      return false;
    // These have no overloads to choose from, so a declaration can only have come too late.
    bool MayFollow = R.matchesOnlyIfRemoved() &&
                     (R.matchesDecl(DeclMatcher::Type) || R.matchesDecl(DeclMatcher::Constant));
    // The shim of a built-in pack declares all that its patterns are about.
    const std::string Name = R.oldName();
    if (!R.Parent->External || lastComponent(Name) != Recorded.text(Index) ||
        (R.pattern() && R.Parent->Builtin) || R.action<AddSemicolon>() ||
        (Lookup.isDeclared(Name) && !MayFollow))
      return false;
    if (R.matchesMember())
      return isMemberOf(scopeOf(Name));
    return !llvm::is_contained({".", "->"}, Recorded.text(Index - 1)) &&
           Lookup.opens(scopeOf(Recorded.qualifiedNameAt(Index)), scopeOf(Name), Loc);
  }

  /// Whether the token was looked for in `Class`: in an object, or behind a qualifier.
  bool isMemberOf(StringRef Class) {
    if (Ref && !Ref->MissingFrom.isNull())
      return Lookup.isType(Class, Ref->MissingFrom);
    const std::string Written = Recorded.qualifiedNameAt(Index);
    auto IsClass = [&](const clang::NamedDecl *D) {
      const auto *Type = dyn_cast<clang::TypeDecl>(D);
      return Type && Lookup.isType(Class, Out.Context.getTypeDeclType(Type));
    };
    return !scopeOf(Written).empty() &&
           llvm::any_of(Lookup.lookupFrom(Lookup.namespaceAround(Loc), scopeOf(Written)), IsClass);
  }

  void claim(const Rule &R, Occurrence &Occ) {
    Out.claim(Occ, R, clang::SourceLocation(), /*Local=*/false);
    Occ.Removed = true;
  }

  void useName(const Rule &R, Occurrence &Occ) {
    claim(R, Occ);
    if (R.action<RemoveVariable>())
      Occ.Obstacle = "its declaration does not parse";
    if (R.action<Rename>())
      Out.propose(Occ, R, Loc, [&](Spelling At) { return Out.rename(R, At, Loc, 0); });
  }

  bool tryPattern(const Rule &R, Occurrence &Occ) {
    // Clang keeps the object and the arguments of a member that it cannot find.
    if (std::optional<PatternMatch> Match =
            Ref && R.matchesMember() ? matchPattern(R, *Ref, Recorded, Lookup) : std::nullopt) {
      claim(R, Occ);
      Out.propose(Occ, R, Loc, [&](Spelling At) {
        return editMatch(R, *Match, *At.File, Out.Context, Recorded, Lookup, Out.Rules,
                         Occ.Replaced);
      });
      return true;
    }
    // Of a function or a macro there is only the text.
    Spelling At = Recorded.spellingOf(Loc);
    if (!At.File || !onlyForwards(R))
      return false;
    Expected<std::vector<Edit>> Edits = editText(R, At);
    if (!Edits)
      return !llvm::errorToBool(Edits.takeError());
    claim(R, Occ);
    Out.propose(Occ, R, Loc, [&](Spelling) { return std::move(Edits); });
    return true;
  }

  Expected<std::vector<Edit>> editText(const Rule &R, Spelling At) {
    Expected<SpelledName> Name = alignName(Loc, 0, Recorded);
    if (!Name)
      return Name.takeError();
    Expected<std::vector<Edit>> Edits = macroEdits(R, *At.File, At.Offset, {});
    // The old qualifier goes with the old name.
    if (Edits && Name->Begin != At.Offset)
      Edits->insert(Edits->begin(), {Name->Begin, At.Offset - Name->Begin});
    return Edits;
  }

  unsigned Index;
  const Reference *Ref;
  Recorder &Out;
  const RecordedPP &Recorded;
  NameLookup &Lookup;
  clang::SourceLocation Loc;
};

} // namespace

void recordUndeclared(unsigned Index, const Reference *Ref, Recorder &Out) {
  UndeclaredName(Index, Ref, Out).record();
}

} // namespace tensorlift::codemod
