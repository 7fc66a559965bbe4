#include "rules/RuleSet.h"

#include "support/Text.h"

#include "llvm/Support/GlobPattern.h"

namespace tensorlift::codemod {
namespace {

bool matchesGlob(StringRef Glob, StringRef Text) {
  std::optional<llvm::GlobPattern> Pattern =
      llvm::expectedToOptional(llvm::GlobPattern::create(Glob));
  return Pattern && Pattern->match(Text);
}

bool anyPackLists(ArrayRef<Pack> Packs, Strings Pack::*Globs, StringRef Name) {
  return llvm::any_of(Packs, [&](const Pack &P) {
    return llvm::any_of(P.*Globs, [&](StringRef Glob) { return matchesGlob(Glob, Name); });
  });
}

bool names(ArrayRef<RuleGlob> Globs, const Rule &R) {
  return llvm::any_of(Globs, [&](const RuleGlob &Glob) {
    return Glob.Text == R.pack() || matchesGlob(Glob.Text, R.Id);
  });
}

std::string suggestion(StringRef Id, ArrayRef<const Rule *> Rules) {
  std::vector<StringRef> Names;
  for (const Rule *R : Rules)
    Names.insert(Names.end(), {R->Id, R->pack()});
  return didYouMean(Id, Names);
}

bool sameName(StringRef A, StringRef B) { return A.ltrim(':') == B.ltrim(':'); }

bool argsOverlap(const Rule &A, const Rule &B) { return !A.Args || !B.Args || A.Args == B.Args; }

/// Whether nothing but their order could decide between the two rules.
bool conflict(const Rule &A, const Rule &B) {
  if (A.Kind != B.Kind || A.OptIn != B.OptIn || A.Used != B.Used)
    return false;
  if (A.Kind == RuleKind::Expression)
    return std::ranges::equal(A.Pattern->Match, B.Pattern->Match, &Atom::sameAs) &&
           A.Pattern->Where == B.Pattern->Where;
  return sameName(A.Subject, B.Subject) && argsOverlap(A, B) && A.TemplateArgs == B.TemplateArgs;
}

/// Whether a second run would let `Next` rewrite what `First` wrote.
bool feeds(const Rule &First, const Rule &Next) {
  if (First.Kind != Next.Kind || !First.Result || !Next.Result)
    return false;
  if (First.Kind == RuleKind::Header)
    return llvm::is_contained(*First.Result, Next.Subject);
  if (First.Kind == RuleKind::Expression)
    return std::ranges::equal(First.Pattern->Replace, Next.Pattern->Match, &Atom::sameAs) &&
           First.Pattern->Where == Next.Pattern->Where;
  // Where conditions keep them apart only sometimes, verification decides use by use.
  return First.renames() && sameName(First.target(), Next.Subject) &&
         (!Next.Args || Next.Args == First.Args) && Next.Used == Usage() &&
         Next.TemplateArgs.empty();
}

bool overrides(const Rule &Later, const Rule &Earlier) {
  return Earlier.Builtin && !Later.Builtin && conflict(Earlier, Later);
}

Error checkPair(const Rule &Earlier, const Rule &Later) {
  auto Refuse = [&](StringRef Link, const Twine &Why) {
    return failure(Later.Place + ": '" + Later.Id + "' " + Link + " '" + Earlier.Id + "' (" +
                   Earlier.Place + ")" + Why);
  };
  if (Earlier.Id == Later.Id)
    return failure(Later.Place + ": '" + Later.Id + "' is already defined at " + Earlier.Place);
  if (conflict(Earlier, Later) && !overrides(Later, Earlier))
    return Refuse("conflicts with", ": both apply to '" + Later.Subject + "'");
  if (feeds(Earlier, Later) || feeds(Later, Earlier))
    return Refuse("and", " form a chain or cycle: one rewrites what the other writes");
  return Error::success();
}

/// Rules that say more come first; among equals, the order of the packs decides.
auto specificity(const Rule *R) {
  return std::tuple(R->OptIn && !R->Advisory, R->Pattern ? R->Pattern->Match.size() : 0,
                    !R->Used.ArgumentOf.empty(), R->Used != Usage(), R->TemplateArgs.size());
}

} // namespace

Expected<RuleSet> RuleSet::create(std::vector<Pack> Packs, Selection Chosen) {
  RuleSet Set;
  Set.Packs = std::move(Packs);
  for (const Pack &P : Set.Packs)
    for (const Rule &R : P.Rules) {
      for (const Rule *Earlier : Set.All)
        if (Error Failed = checkPair(*Earlier, R))
          return Failed;
      Set.All.push_back(&R);
      Set.ById[R.Id] = &R;
    }
  for (const RuleGlob &Glob :
       llvm::concat<const RuleGlob>(Chosen.Select, Chosen.Ignore, Chosen.Enable))
    if (llvm::none_of(Set.All, [&](const Rule *R) { return names(Glob, *R); }))
      return failure(Glob.Place + ": " + toString(Set.unknown(Glob.Text)));

  for (const Rule *R : Set.All)
    if ((!R->OptIn || names(Chosen.Enable, *R) ||
         std::ranges::count(Chosen.Select, R->Id, &RuleGlob::Text) != 0) &&
        llvm::none_of(Set.All, [&](const Rule *Other) { return overrides(*Other, *R); }))
      Set.Active.push_back(R);
  Set.Chosen = std::move(Chosen);
  std::vector<const Rule *> Ordered = Set.Active;
  std::ranges::stable_sort(Ordered, std::greater(), specificity);
  for (const Rule *R : Ordered)
    if (R->Kind == RuleKind::Prefix)
      Set.Prefixes.push_back(R);
    else if (R->Kind != RuleKind::Build)
      Set.ByTrigger[R->trigger()].push_back(R);
  return Set;
}

const Rule *RuleSet::find(StringRef Id) const { return ById.lookup(Id); }

bool RuleSet::isMisspelt(StringRef Id) const {
  StringRef PackName = Id.split('/').first;
  if (find(Id) || PackName == "tensorlift")
    return false;
  return !Id.contains('/') || std::ranges::count(Packs, PackName, &Pack::Name) != 0 ||
         llvm::any_of(All, [&](const Rule *R) { return Id.edit_distance(R->Id) <= 1; });
}

Error RuleSet::unknown(StringRef Id) const {
  return failure("no rule is named '" + Id + "'" + suggestion(Id, All));
}

bool RuleSet::isSelected(const Rule &R) const {
  return (Chosen.Select.empty() || names(Chosen.Select, R) || names(Chosen.Enable, R)) &&
         !names(Chosen.Ignore, R);
}

ArrayRef<const Rule *> RuleSet::triggeredBy(StringRef Name) const {
  auto It = ByTrigger.find(Name);
  if (It != ByTrigger.end())
    return It->second;
  for (const Rule *const &R : Prefixes)
    if (Name.starts_with(R->Subject))
      return R;
  return {};
}

bool RuleSet::isMessageMacro(StringRef Name) const {
  return Name == "assert" || anyPackLists(Packs, &Pack::MessageMacros, Name);
}

bool RuleSet::isVersionMacro(StringRef Name) const {
  return anyPackLists(Packs, &Pack::VersionMacros, Name);
}

std::string RuleSet::identity() const {
  std::string Text;
  for (const Pack &P : Packs)
    Text += std::to_string(P.Digest) + " ";
  for (const Rule *R : Active)
    Text += R->Id + " ";
  return Text;
}

std::string RuleSet::afterRenamedScopes(StringRef QualifiedName) const {
  StringRef Scope = scopeOf(QualifiedName);
  if (Scope.empty())
    return QualifiedName.str();
  std::string Renamed = afterRenamedScopes(Scope);
  for (const Rule *R : triggeredBy(lastComponent(Scope)))
    if (R->RenameDeclaration && sameName(R->Subject, Scope))
      Renamed = afterRenamedScopes(R->target());
  return Renamed + "::" + lastComponent(QualifiedName).str();
}

} // namespace tensorlift::codemod
