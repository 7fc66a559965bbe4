#include "findings/Unparsed.h"

#include "plan/Conditions.h"
#include "plan/Relevance.h"

#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

/// The token at this distance from the name, if both are code or both are part of a macro.
StringRef neighbour(const Use &At, int Distance) {
  ArrayRef<Token> All = At.File->outline().Tokens;
  const Token *Name = At.File->outline().tokenAt(At.Offset);
  if (!Name)
    return "";
  size_t Index = Name - All.data() + Distance;
  return Index < All.size() && All[Index].Role == Name->Role ? At.File->text(All[Index]) : "";
}

/// "a::b::" for `a::b::name`.
std::string qualifierOf(const Use &At) {
  std::string Qualifier;
  for (int I = -1; neighbour(At, I) == "::" && isIdentifier(neighbour(At, I - 1)) &&
                   !isKeyword(neighbour(At, I - 1));
       I -= 2)
    Qualifier.insert(0, neighbour(At, I - 1).str() + "::");
  return Qualifier;
}

bool looksLikeDeclaration(const Use &At) {
  StringRef Before = neighbour(At, -1);
  return (isIdentifier(Before) || isKeyword(Before)) &&
         !llvm::is_contained({"return", "else", "do", "case", "throw", "new"}, Before) &&
         llvm::is_contained({"(", ";", "{", "=", ":"}, neighbour(At, 1));
}

/// Whether the name is written as only `Wanted` would be. One in lower case and with no qualifier,
/// such as `texture`, could be any variable.
bool spells(const Use &At, StringRef Name, StringRef Wanted) {
  if (neighbour(At, -1) == "." || neighbour(At, -1) == "->")
    return false;
  Wanted.consume_front("::");
  std::string Qualifier = qualifierOf(At);
  if (Qualifier.empty())
    return Wanted == Name && (Name.contains('_') || Name.lower() != Name);
  return ("::" + Wanted.str()).ends_with("::" + Qualifier + Name.str());
}

/// Whether the rule takes every use of what is spelled here, whatever the types around it.
bool takesEveryUse(const Rule &R, const Finding &F) {
  // A name that counts only where it has been removed is current elsewhere.
  if (R.isAdvisory() || R.matchesOnlyIfRemoved() || R.action<AddSemicolon>() ||
      R.action<AddIncludes>())
    return false;
  if (const auto *M = R.matcher<DeclMatcher>())
    return !M->isMember() && !M->Args && M->TemplateArgs.empty() && M->Used == Usage() &&
           spells(F, F.OldSpelling, M->Name);
  if (R.matcher<PrefixMatcher>())
    return spells(F, F.OldSpelling, F.OldSpelling);
  return R.matcher<MacroMatcher>() || R.matcher<HeaderMatcher>();
}

/// What the project's own text says about names.
class ProjectNames {
public:
  ProjectNames(ArrayRef<Finding> Unparsed, const OccurrenceIndex &Files) {
    // For each macro, the names in its definitions.
    llvm::StringMap<std::vector<StringRef>> Bodies;
    std::vector<StringRef> Reached;
    for (const auto &[File, Merged] : Files) {
      if (File->Owner == Ownership::Foreign)
        continue;
      const Outline &O = File->outline();
      for (const Token &T : O.Tokens)
        if (T.Kind == Token::Identifier && T.Role == Token::Code)
          Reached.push_back(File->text(T));
        else if (T.Kind == Token::Identifier && T.Role == Token::MacroBody)
          Bodies[O.directiveAt(T.Offset)->Name].push_back(File->text(T));
      for (const Directive &D : O.Directives)
        if (D.Kind == Directive::Define)
          Defined.insert(D.Name);
      for (const auto &[Key, Site] : Merged.Sites)
        if (llvm::any_of(Site, [](UnitOccurrence Seen) {
              return Seen.Occ->Kind == OccurrenceKind::Unrelated && !Seen.Occ->Named.empty();
            }))
          Declared.insert(Key.second);
    }
    for (size_t I = 0; I != Reached.size(); ++I)
      if (Used.insert(Reached[I]).second)
        llvm::append_range(Reached, Bodies.lookup(Reached[I]));
    for (const Finding &F : Unparsed)
      if (F.is(Status::Unresolved) && !F.Matched->matcher<HeaderMatcher>() &&
          looksLikeDeclaration(F))
        Declared.insert(F.OldSpelling);
  }

  /// Whether the project has something else of this name.
  bool hasOwn(const Finding &F) const {
    if (F.Matched->Parent->External && Defined.contains(F.OldSpelling))
      return true;
    return !F.Matched->matcher<MacroMatcher>() && Declared.contains(F.OldSpelling) &&
           qualifierOf(F).empty();
  }

  bool isInUnusedMacro(const Use &At) const {
    const Directive *D = At.File->outline().directiveAt(At.Offset);
    return D && D->Kind == Directive::Define && !Used.contains(D->Name);
  }

private:
  llvm::StringSet<> Defined, Declared, Used;
};

bool hasOwnHeader(const Finding &F, const Project &P) {
  return F.Matched->Parent->External &&
         llvm::any_of(P.filesNamed(llvm::sys::path::filename(F.OldSpelling)), [&](StringRef Path) {
           return Path.ends_with("/" + F.OldSpelling) && P.ownershipOf(Path) != Ownership::Foreign;
         });
}

} // namespace

Objections findOutOfReach(ArrayRef<Finding> Findings, const ParseList &Parses, const RuleSet &Rules,
                          const Toolchain &Tools) {
  llvm::DenseMap<const SourceFile *, std::vector<const Unit *>> Readers;
  for (const Parse &Parsed : Parses)
    for (const SourceFile *File : Parsed.TU.Reaches)
      Readers[File].push_back(&Parsed.TU);
  std::map<std::pair<const SourceFile *, const Pack *>, bool> Known;
  Objections Raised;
  for (const Finding &F : Findings) {
    auto MayApply = [&](const Rule *R) {
      auto [It, IsNew] = Known.try_emplace({F.File, R->Parent});
      if (IsNew)
        It->second =
            llvm::any_of(Readers[F.File], [&](const Unit *U) { return canReach(*U, *R, Tools); });
      return It->second || takesEveryUse(*R, F);
    };
    if (F.is(Status::Unresolved) && !Readers[F.File].empty() &&
        llvm::none_of(Rules.triggeredBy(F.OldSpelling), MayApply))
      Raised.push_back({F, {Reason::OutOfReach}});
  }
  return Raised;
}

void markUnparsedUses(llvm::MutableArrayRef<Finding> Findings, const OccurrenceIndex &Files,
                      const Project &P, const RuleSet &Rules, const Toolchain &Tools) {
  std::optional<ProjectNames> Names;
  for (Finding &F : Findings) {
    if (!F.isUnparsed() || F.File->Owner != Ownership::Given || isDisabled(*F.File, F.Offset) ||
        Files.at(F.File).IsForOtherVersions || isForOlderToolchain(*F.File, F.Offset, Rules))
      continue;
    auto IsLegacy = [&](const Rule *R) {
      return Tools.targetOf(*R).whyTooNew(R->Since).empty() && takesEveryUse(*R, F);
    };
    if (llvm::none_of(Rules.triggeredBy(F.OldSpelling), IsLegacy))
      continue;
    if (!Names)
      Names.emplace(Findings, Files);
    F.MustBeResolved = F.Matched->matcher<HeaderMatcher>()
                           ? !hasOwnHeader(F, P)
                           : !Names->hasOwn(F) && !Names->isInUnusedMacro(F);
  }
}

} // namespace tensorlift::codemod
