#include "rules/Conflicts.h"

namespace tensorlift::codemod {
namespace {

bool sameTokens(ArrayRef<PatternToken> A, ArrayRef<PatternToken> B) {
  return std::ranges::equal(A, B, &PatternToken::sameAs);
}

bool sameKind(const Rule &A, const Rule &B) {
  const auto *Decl = A.matcher<DeclMatcher>();
  return Decl ? B.matchesDecl(Decl->Kind) : A.Matches.index() == B.Matches.index();
}

/// Whether nothing but their order could decide between the two rules.
bool conflict(const Rule &A, const Rule &B) {
  auto IsDefault = [](const Rule &R) { return R.Enabled == Rule::Level::Default; };
  if (!sameKind(A, B) || IsDefault(A) != IsDefault(B) || A.usage() != B.usage() ||
      A.overload() != B.overload())
    return false;
  if (A.matcher<ExprMatcher>())
    return sameTokens(A.pattern()->Tokens, B.pattern()->Tokens) &&
           A.pattern()->Where == B.pattern()->Where;
  // One pack may have a rule for each signature that a macro has had.
  if (A.pattern() && B.pattern() && A.Parent == B.Parent &&
      A.matcher<MacroMatcher>()->arity() != B.matcher<MacroMatcher>()->arity())
    return false;
  const auto *X = A.matcher<DeclMatcher>(), *Y = B.matcher<DeclMatcher>();
  return isSameName(A.subject(), B.subject()) &&
         (!X ||
          ((!X->Args || !Y->Args || X->Args == Y->Args) && X->TemplateArgs == Y->TemplateArgs));
}

/// Whether a second run would let `Next` rewrite what `First` wrote.
bool feeds(const Rule &First, const Rule &Next) {
  if (!sameKind(First, Next) || !Next.edits())
    return false;
  if (const auto *A = First.action<ReplaceHeader>())
    return llvm::is_contained(A->Headers, Next.subject());
  if (const auto *A = First.action<Replace>(); A && First.matcher<ExprMatcher>())
    return sameTokens(A->Tokens, Next.pattern()->Tokens) &&
           First.pattern()->Where == Next.pattern()->Where && Next.overload() == Overload();
  if (!First.action<Rename>() || !isSameName(First.newName(), Next.subject()))
    return false;
  // Where conditions keep them apart only sometimes, verification decides use by use.
  const auto *X = First.matcher<DeclMatcher>(), *Y = Next.matcher<DeclMatcher>();
  return !X || ((!Y->Args || Y->Args == X->Args) && Y->Used == Usage() && Y->TemplateArgs.empty() &&
                Y->Chosen == Overload());
}

/// Words of which two rules share one if they conflict or feed each other.
Strings keywordsOf(const Rule &R) {
  auto NamesIn = [](ArrayRef<PatternToken> Tokens) {
    std::string Names;
    for (const PatternToken &T :
         llvm::make_filter_range(Tokens, std::mem_fn(&PatternToken::isNamed)))
      Names += T.Text + " ";
    return Names;
  };
  Strings Words = {R.matcher<ExprMatcher>() ? NamesIn(R.pattern()->Tokens)
                                            : lastComponent(R.subject()).str()};
  if (const auto *A = R.action<ReplaceHeader>())
    llvm::append_range(Words, A->Headers);
  else if (const auto *A = R.action<Replace>(); A && R.matcher<ExprMatcher>())
    Words.push_back(NamesIn(A->Tokens));
  else if (const auto *A = R.action<Rename>())
    Words.push_back(lastComponent(A->Name).str());
  return Words;
}

bool overrides(const Rule &Later, const Rule &Earlier) {
  return Earlier.Parent->Builtin && !Later.Parent->Builtin && conflict(Earlier, Later);
}

Error checkPair(const Rule &Earlier, const Rule &Later) {
  auto Refuse = [&](StringRef Link, const Twine &Why) {
    return failure(Later.Place + ": '" + Later.Id + "' " + Link + " '" + Earlier.Id + "' (" +
                   Earlier.Place + ")" + Why);
  };
  if (conflict(Earlier, Later) && !overrides(Later, Earlier))
    return Refuse("conflicts with", ": both apply to '" + Later.subject() + "'");
  if (feeds(Earlier, Later) || feeds(Later, Earlier))
    return Refuse("and", " form a chain or cycle: one rewrites what the other writes");
  return Error::success();
}

} // namespace

Error ConflictChecker::add(const Rule &R) {
  Strings Keywords = keywordsOf(R);
  for (StringRef Keyword : Keywords)
    for (const Rule *Earlier : ByKeyword[Keyword]) {
      if (Error Failed = checkPair(*Earlier, R))
        return Failed;
      if (overrides(R, *Earlier))
        Overridden.insert(Earlier);
    }
  for (StringRef Keyword : Keywords)
    ByKeyword[Keyword].push_back(&R);
  return Error::success();
}

} // namespace tensorlift::codemod
