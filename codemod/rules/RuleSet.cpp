#include "rules/RuleSet.h"

#include "rules/Conflicts.h"
#include "support/Text.h"

namespace tensorlift::codemod {
namespace {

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

/// The rule with the most conditions is tried first. Among equals, the order of the packs decides.
auto specificity(const Rule *R) {
  const auto *Decl = R->matcher<DeclMatcher>();
  return std::tuple(R->Enabled == Rule::Level::OptIn,
                    R->pattern() ? R->pattern()->Tokens.size() : 0, !R->usage().ArgumentOf.empty(),
                    R->usage() != Usage(), Decl ? Decl->TemplateArgs.size() : 0,
                    R->overload().ParameterTypes.has_value(), R->overload().IsDeprecated);
}

/// In `Printer().print($p)`, the code may have an alias for the class, and then spells only
/// `print`.
std::vector<StringRef> triggersOf(const Rule &R) {
  std::vector<StringRef> Triggers = {R.trigger()};
  if (const Pattern *P = R.pattern(); P && P->Anchor == 0 && P->OldNames.size() > 1 &&
                                      P->Tokens[P->OldNames[1]].Kind == PatternToken::Member)
    appendUnique(Triggers, P->Tokens[P->OldNames[1]].Text);
  return Triggers;
}

/// Adds the targets that the packs declare, and gives each pack the name of its own.
Error resolveTargets(std::vector<Pack> &Packs, std::vector<Target> &Targets) {
  llvm::StringMap<const Pack *> DeclaredBy;
  for (const Pack &P : Packs) {
    if (!P.DeclaredTarget)
      continue;
    if (const Pack *Earlier = std::exchange(DeclaredBy[P.Library], &P))
      return failure(P.LibraryPlace + ": '" + P.Library + "' is already declared at " +
                     Earlier->LibraryPlace + "; write 'target: " + P.Library + "' to share it");
    if (std::ranges::count(Targets, P.Library, &Target::Library) == 0)
      Targets.push_back(*P.DeclaredTarget);
  }
  if (Targets.empty())
    Targets.emplace_back();
  auto Libraries =
      llvm::map_to_vector(Targets, [](const Target &T) { return StringRef(T.Library); });
  for (Pack &P : Packs)
    if (P.Library.empty())
      P.Library = Libraries.front();
    else if (!llvm::is_contained(Libraries, P.Library))
      return failure(P.LibraryPlace + ": no pack declares the target '" + P.Library + "'" +
                     didYouMean(P.Library, Libraries));
  return Error::success();
}

} // namespace

Expected<RuleSet> RuleSet::create(std::vector<Pack> Packs, Selection Chosen,
                                  std::vector<Target> Targets) {
  if (Error Failed = resolveTargets(Packs, Targets))
    return Failed;
  RuleSet Set;
  Set.Packs = std::move(Packs);
  Set.Targets = std::move(Targets);
  ConflictChecker Conflicts;
  for (Pack &P : Set.Packs)
    for (Rule &R : P.Rules) {
      R.Parent = &P;
      if (const Rule *Earlier = std::exchange(Set.ById[R.Id], &R))
        return failure(R.Place + ": '" + R.Id + "' is already defined at " + Earlier->Place);
      if (Error Failed = Conflicts.add(R))
        return Failed;
      Set.All.push_back(&R);
    }
  for (const RuleGlob &Glob :
       llvm::concat<const RuleGlob>(Chosen.Select, Chosen.Ignore, Chosen.Enable))
    if (llvm::none_of(Set.All, [&](const Rule *R) { return names(Glob, *R); }))
      return failure(Glob.Place + ": " + toString(Set.unknown(Glob.Text)));

  for (const Rule *R : Set.All)
    if ((R->Enabled == Rule::Level::Default || names(Chosen.Enable, *R) ||
         std::ranges::count(Chosen.Select, R->Id, &RuleGlob::Text) != 0) &&
        !Conflicts.isOverridden(*R))
      Set.Active.push_back(R);
  Set.Chosen = std::move(Chosen);
  std::vector<const Rule *> Ordered = Set.Active;
  std::ranges::stable_sort(Ordered, std::greater(), specificity);
  for (const Rule *R : Ordered)
    if (R->matcher<PrefixMatcher>())
      Set.Prefixes.push_back(R);
    else if (const auto *M = R->matcher<ConstructMatcher>())
      Set.Constructs[M->Kind] = R;
    else if (!R->trigger().empty())
      for (StringRef Trigger : triggersOf(*R))
        Set.ByTrigger[Trigger].push_back(R);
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
    if (Name.starts_with(R->subject()))
      return R;
  return {};
}

const Target &RuleSet::targetOf(const Rule &R) const {
  auto It = std::ranges::find(Targets, R.Parent->Library, &Target::Library);
  internalAssert(It != Targets.end(), "the rule is not of this set");
  return *It;
}

bool RuleSet::isVersionMacro(StringRef Name) const {
  return llvm::any_of(Packs, [&](const Pack &P) { return P.isVersionMacro(Name); });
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
    if ((R->renamesDeclaration() || (R->action<Rename>() && R->matchesDecl(DeclMatcher::Type))) &&
        isSameName(R->subject(), Scope))
      Renamed = afterRenamedScopes(R->newName());
  return Renamed + "::" + lastComponent(QualifiedName).str();
}

} // namespace tensorlift::codemod
