#include "ast/Occurrences.h"

#include "ast/Functions.h"
#include "ast/Hazards.h"
#include "ast/LibraryCode.h"
#include "ast/MacroOccurrences.h"
#include "ast/NameLookup.h"
#include "ast/PatternEdits.h"
#include "ast/Recorder.h"
#include "ast/Redeclarations.h"
#include "ast/UndeclaredNames.h"
#include "ast/Variables.h"
#include "frontend/Frontend.h"
#include "replace/MacroCalls.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"

namespace tensorlift::codemod {
namespace {

using clang::NamedDecl;
using clang::SourceLocation;

std::string describe(const NamedDecl *D) { return D->getQualifiedNameAsString(); }

/// Clang prints the class that an alias stands for, and not the alias.
std::string nameInTypes(const NamedDecl &D) {
  const auto *Alias = dyn_cast<clang::TypedefNameDecl>(&D);
  const clang::TagDecl *Class = Alias ? Alias->getUnderlyingType()->getAsTagDecl() : nullptr;
  return describe(Class && Class->getIdentifier() ? Class : &D);
}

/// A method is called, has its address taken, or is brought in by `using`. `X<T>::type` is none.
bool canBeMethod(const Reference &Ref) {
  return Ref.CallArgs || llvm::any_of(Ref.Around.take_back(2), [](Ancestor Node) {
           return nodeAs<clang::UnresolvedUsingValueDecl>(Node) ||
                  nodeAs<clang::UnaryOperator>(Node);
         });
}

/// The names through which other code can instantiate the template that holds the reference.
Strings templatesAround(const Reference &Ref) {
  Strings EnclosingDefinitions;
  for (Ancestor Node : Ref.Around) {
    const auto *D = nodeAs<NamedDecl>(Node);
    if (const auto *Method = dyn_cast_or_null<clang::CXXMethodDecl>(D))
      D = Method->getParent()->isTemplated() ? Method->getParent() : nullptr;
    // A variable may hold a generic lambda.
    if (D && D->getIdentifier() &&
        (D->isTemplated() ? !isa<clang::VarDecl>(D) : isa<clang::TemplateDecl, clang::VarDecl>(D)))
      appendUnique(EnclosingDefinitions, D->getName().str());
  }
  return EnclosingDefinitions;
}

class NameRecorder {
public:
  explicit NameRecorder(Recorder &Out)
      : Context(Out.Context), Out(Out), Recorded(Out.Recorded), SM(Recorded.sources()),
        Lookup(Out.Lookup), Rules(Out.Rules), KnownHazards(Lookup),
        Redeclared(Context, Recorded, Lookup) {}

  void run() {
    for (const RecordedPP::Inclusion &Include : Recorded.Inclusions)
      recordInclude(Include);
    walkReferences(
        Context, Recorded, Lookup, [&](const Reference &Ref) { recordReference(Ref); },
        [&](unsigned Index) { recordUndeclared(Index, nullptr, Out); });
  }

private:
  /// The edit is made later, when all the includes of the file can be weighed together.
  void recordInclude(const RecordedPP::Inclusion &Include) {
    Occurrence Occ;
    Occ.Name = Include.Name;
    Out.claim(Occ, *Include.HeaderRule, SourceLocation(), /*Local=*/false);
    Occ.Removed = Include.Removed;
    if (Include.Found)
      Occ.DeclaredIn = Include.Found->Path;
    if (Include.Loc.isMacroID())
      Occ.Obstacle = "the header's name comes from a macro";
    Out.add(Include.Loc.isMacroID() ? SM.getExpansionLoc(Include.Loc)
                                    : Include.Loc.getLocWithOffset(1),
            std::move(Occ));
  }

  void recordReference(const Reference &Ref) {
    // Outside a template, only an earlier error can leave a name without a target. Inside one, an
    // instantiation that finds no function leaves only its error.
    if (Ref.IsUndeclared ||
        (Ref.Targets.empty() && (!isInTemplate(Ref.Around) || wasUndeclaredAt(Ref.Loc, SM))))
      return recordUndeclared(*Recorded.indexOf(Ref.Loc), &Ref, Out);
    Occurrence Occ;
    Occ.Name = Ref.Name;
    Occ.Provisional = isInTemplate(Ref.Around);
    if (!Ref.Targets.empty()) {
      Occ.Named = describe(Ref.Targets.front());
      tryRules(Ref, Occ);
    } else if (Out.isPlausible(*Recorded.indexOf(Ref.Loc), canBeMethod(Ref))) {
      Occ.Kind = OccurrenceKind::Dependent;
      if (Ref.InDetection)
        Out.Detected.insert(Ref.Name);
    }
    Occ.Varies = Occ.Kind == OccurrenceKind::Dependent ||
                 (Occ.Kind == OccurrenceKind::Legacy && Occ.Provisional && Ref.IsTentative);
    if (Occ.Varies)
      Occ.EnclosingDefinitions = templatesAround(Ref);
    Out.add(Ref.Loc, std::move(Occ));
  }

  /// A pattern that matches only through an implicit conversion is the last resort.
  void tryRules(const Reference &Ref, Occurrence &Occ) {
    std::optional<std::pair<const Rule *, PatternMatch>> Converting;
    for (const Rule *R : Rules.triggeredBy(Ref.Name)) {
      std::string Why, *Wanted = R->Parent->Builtin ? nullptr : &Why;
      if (!R->matcher<ExprMatcher>()) {
        if ((!Converting || R->edits()) && tryName(*R, Ref, Occ, Wanted))
          return;
      } else if (std::optional<PatternMatch> Match = findPattern(*R, Ref, Wanted)) {
        if (!Match->needsConversion())
          return usePattern(*R, *Match, Ref, Occ);
        if (!Converting)
          Converting.emplace(R, std::move(*Match));
      } else if (tryOverrideOfPattern(*R, Ref, Occ)) {
        return;
      }
      if (!Why.empty())
        Occ.Mismatches.push_back({R->Id, std::move(Why)});
    }
    if (Converting)
      usePattern(*Converting->first, Converting->second, Ref, Occ);
  }

  void claim(Occurrence &Occ, const Rule &R, const Reference &Ref, const NamedDecl &Declaration,
             const NamedDecl &Target) {
    Out.claim(Occ, R, Declaration.getCanonicalDecl()->getLocation(), !Target.isExternallyVisible());
    const clang::Decl *User = enclosingDecl(Ref.Around);
    Occ.InLibraryCode = User && standsBeside(Declaration, *User, Recorded);
  }

  /// A rule with `removed: true` applies only if the library itself no longer declares `Target`.
  bool isRemovedIfRequired(const Rule &R, const NamedDecl &Target, std::string *Why) const {
    if (!R.matchesOnlyIfRemoved() || Recorded.isInShim(Target.getLocation(), R) ||
        (R.action<AddIncludes>() && isUnknownToNvcc(Target)))
      return true;
    if (Why)
      *Why = "the rule has 'removed: true', and the library still declares '" + describe(&Target) +
             "'";
    return false;
  }

  /// Whether only Clang's CUDA wrapper has brought in this declaration of <stdint.h>. See
  /// stand-ins/nvcc.h. A second include of <cuda.h> would bring it too, and is skipped.
  bool isUnknownToNvcc(const NamedDecl &D) const {
    auto IncludesDriverApi = [](const SourceFile *File) {
      return std::ranges::count(File->outline().Directives, "cuda.h", &Directive::Name) != 0;
    };
    return Context.getLangOpts().CUDA && Out.macroNamed("__GLIBC__") &&
           !Out.macroNamed("_STDINT_H") && SM.getFilename(D.getLocation()).contains("stdint") &&
           llvm::none_of(llvm::make_first_range(Recorded.Files), IncludesDriverApi);
  }

  bool tryName(const Rule &R, const Reference &Ref, Occurrence &Occ, std::string *Why) {
    if (R.matcher<PrefixMatcher>()) {
      // C makes up a declaration for a function that has none.
      const NamedDecl *D = Ref.Targets.front();
      Out.claim(Occ, R, D->isImplicit() ? SourceLocation() : D->getCanonicalDecl()->getLocation(),
                /*Local=*/false);
      return true;
    }
    auto Matches = [&](const NamedDecl *D) {
      std::optional<Redeclaration> Own = Redeclared.of(R, D);
      return Own ? matchesConditions(R, Ref, Own->Old ? Own->Old : D, Recorded, Lookup, Why)
                 : matchesName(R, Ref, D, Recorded, Lookup, Why);
    };
    auto Match = llvm::find_if(Ref.Targets, Matches);
    if (Match == Ref.Targets.end()) {
      if (Ref.IsDeclaration && Redeclared.dependsOnInstance(R, Ref.Targets.front()))
        Occ.Kind = OccurrenceKind::Dependent;
      // An error may have cost the class a base, and then this parse does not know what it names.
      if (Context.getDiagnostics().hasErrorOccurred() &&
          Redeclared.looksLikeOne(R, Ref.Targets.front()))
        Occ.Named.clear();
      return false;
    }
    const NamedDecl *Target = *Match;
    std::optional<Redeclaration> Own = Redeclared.of(R, Target);
    bool IsGone = Own && !Own->Old;
    if (!IsGone && !isRemovedIfRequired(R, *Target, Why))
      return false;
    if (!Own && !R.renamesDeclaration() && isPartOfOldName(R, Ref))
      return true;

    Occ.Named = describe(Target);
    // An override is declared elsewhere than the name, and a hidden friend cannot be looked up.
    const NamedDecl *Subject =
        Own || !Lookup.lookup(R.subject()).empty() ? findLibraryDecl(R, Lookup) : Target;
    claim(Occ, R, Ref, *Subject, Own ? *Subject : *Target);
    Occ.Removed |= IsGone;
    joinOverrides(Occ, R, Ref, Target);
    if (!llvm::all_of(Ref.Targets, Matches))
      Occ.Obstacle = "it stands for several overloads, which do not all change in the same way";
    else if (Own && Ref.IsDeclaration)
      Occ.Obstacle = Own->Obstacle;
    else if (R.edits() && !IsGone)
      Occ.Obstacle = KnownHazards.find(R, Ref);
    proposeForName(R, Ref, Target, Occ);
    return true;
  }

  /// Adds the edits, and what verification has to know of them.
  void proposeForName(const Rule &R, const Reference &Ref, const NamedDecl *Target,
                      Occurrence &Occ) {
    if (!R.action<AddIncludes>())
      Out.propose(Occ, R, Ref.Loc, [&](Spelling At) {
        return R.action<RemoveVariable>() ? removeVariable(Ref, Recorded, Context, Occ.VariableUses)
                                          : Out.rename(R, At, Ref.Loc, Ref.TemplateArgs.size());
      });
    if (const auto *Variable = lastAs<clang::VarDecl>(Ref.Around);
        Variable && R.action<RemoveVariable>())
      Occ.EnclosingDefinitions = {Variable->getName().str()};
    bool IsValue =
        isa<clang::ValueDecl, clang::FunctionTemplateDecl, clang::VarTemplateDecl>(Target);
    if (R.action<Rename>() && IsValue && !R.renamesDeclaration() && !Ref.IsDeclaration &&
        !Occ.Edits.empty())
      Occ.Replaced = extentOf(R, Ref, Occ.Edits.front());
    if (R.action<Rename>() && (IsValue || R.renamesDeclaration() || !keepsType(R, Lookup))) {
      Occ.Superseded = nameInTypes(*Target);
      Occ.AffectsOtherCode |= !IsValue && !R.renamesDeclaration() && !R.Unsafe;
    }
    if (isa<clang::TypeDecl, clang::TemplateDecl, clang::NamespaceBaseDecl, clang::VarDecl,
            clang::EnumConstantDecl>(Target) &&
        !Target->getAsFunction())
      Out.noteRetyped(Occ, R, Ref.Loc);
  }

  Extent extentOf(const Rule &R, const Reference &Ref, const Edit &NewName) {
    // A macro in place of a function takes the arguments with it.
    if (Ref.CallArgs && !R.matchesMember() && Out.macroNamed(R.newName())) {
      Spelling At = Recorded.spellingOf(Ref.Loc);
      Extent Call = macroExtent(R, *At.File, At.Offset, /*IsFunctionLike=*/true);
      Call.Whole.Begin = std::min(Call.Whole.Begin, NewName.Offset);
      return Call;
    }
    return {Extent::Name, {NewName.Offset, NewName.end()}};
  }

  /// Ties a use of a method to the overrides and hooks that it declares or may reach.
  void joinOverrides(Occurrence &Occ, const Rule &R, const Reference &Ref,
                     const NamedDecl *Target) {
    const auto *Method = dyn_cast<clang::CXXMethodDecl>(Target);
    const auto *Member = lastAs<clang::MemberExpr>(Ref.Around);
    std::optional<Redeclaration> Own = Redeclared.of(R, Target);
    // The instances have been asked already, and each has only one of its template's declarations.
    if (Own && Ref.IsDeclaration)
      Occ.Provisional = false;
    // An override that calls the library's method by its qualified name reaches no other object.
    if (!Own && Member && Member->hasQualifier() &&
        isa<clang::CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
      for (Ancestor Node : Ref.Around)
        if (const auto *Caller = nodeAs<clang::CXXMethodDecl>(Node);
            Caller && !Own && Caller->getDeclName() == Target->getDeclName())
          Own = Redeclared.of(R, Caller);
    if (Own)
      Occ.Redeclarations = Own->Places;
    else
      Occ.JoinsAllUses |= Method && Method->isVirtual();
  }

  /// Whether the reference declares the old name, or is how an old class refers to itself.
  bool isPartOfOldName(const Rule &R, const Reference &Ref) {
    if (Ref.IsDeclaration)
      return true;
    return R.matchesDecl(DeclMatcher::Type) && llvm::any_of(Ref.Around, [&](Ancestor Node) {
             const auto *D = nodeAs<NamedDecl>(Node);
             const auto *Owner = D ? dyn_cast<clang::TagDecl>(D->getDeclContext()) : nullptr;
             return D && (Lookup.denotes(R.subject(), D) ||
                          (Owner && Lookup.denotes(R.subject(), Owner)) ||
                          (R.action<Rename>() && Lookup.denotes(R.newName(), D)));
           });
  }

  std::optional<PatternMatch> findPattern(const Rule &R, const Reference &Ref, std::string *Why) {
    std::optional<PatternMatch> Match = matchPattern(R, Ref, Recorded, Lookup, Why);
    return Match && isRemovedIfRequired(R, *Ref.Targets.front(), Why) ? Match : std::nullopt;
  }

  void usePattern(const Rule &R, const PatternMatch &Match, const Reference &Ref, Occurrence &Occ) {
    const NamedDecl *Target = Ref.Targets.front();
    const auto *Method = dyn_cast<clang::CXXMethodDecl>(Target);
    bool IsVirtual = Method && Method->isVirtual();
    const NamedDecl *Subject = IsVirtual ? findLibraryDecl(R, Lookup) : nullptr;
    claim(Occ, R, Ref, Subject ? *Subject : *Target, *Target);
    if (!Match.IsAnchor) {
      Occ.Kind = OccurrenceKind::PartOfLegacy;
      return;
    }
    Occ.JoinsAllUses = IsVirtual && Subject && !Occ.Removed && !R.pattern()->OldNames.empty();
    if (R.edits())
      Occ.Obstacle = KnownHazards.find(R, Ref);
    Out.propose(Occ, R, Ref.Loc, [&](Spelling At) {
      return editMatch(R, Match, *At.File, Context, Recorded, Lookup, Rules, Occ.Replaced);
    });
    // A temporary's type stays what it is elsewhere, so a result of another type is a change.
    if (isa<clang::ValueDecl, clang::FunctionTemplateDecl>(Target))
      Occ.Superseded = describe(Target);
  }

  /// The calls that a pattern rewrites would no longer reach an override of their method.
  bool tryOverrideOfPattern(const Rule &R, const Reference &Ref, Occurrence &Occ) {
    std::optional<Redeclaration> Own =
        Ref.IsDeclaration ? Redeclared.of(R, Ref.Targets.front()) : std::nullopt;
    if (!Own || !isChosenOverload(R, Own->Old, Lookup) || R.usage() != Usage() ||
        !takes(Own->Old, R.pattern()->argumentsOfAnchor()) ||
        !isRemovedIfRequired(R, *Own->Old, nullptr))
      return false;
    claim(Occ, R, Ref, *Own->Old, *Own->Old);
    Occ.JoinsAllUses = true;
    Occ.Redeclarations = Own->Places;
    Occ.Obstacle = Own->Obstacle;
    return true;
  }

  clang::ASTContext &Context;
  Recorder &Out;
  const RecordedPP &Recorded;
  const clang::SourceManager &SM;
  NameLookup &Lookup;
  const RuleSet &Rules;
  Hazards KnownHazards;
  Redeclarations Redeclared;
};

} // namespace

void recordOccurrences(clang::ASTContext &Context, RecordedPP &Recorded, NameLookup &Lookup,
                       const RuleSet &Rules) {
  Recorder Out(Context, Recorded, Lookup, Rules);
  NameRecorder(Out).run();
  recordQuotations(Out);
  // The edit of a macro's call depends on what it expands to, so the sites are described first.
  askAboutMacroCalls(Out);
  Out.describeSites();
  recordMacroCalls(Out);
  Out.finish();
}

} // namespace tensorlift::codemod
