#include "evidence/Sightings.h"

#include "evidence/Alignment.h"
#include "evidence/Frontend.h"
#include "evidence/Hazards.h"
#include "evidence/MacroCalls.h"
#include "evidence/Names.h"
#include "evidence/Variables.h"
#include "rules/Shape.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Preprocessor.h"

#include <deque>
#include <set>

namespace tensorlift::codemod {
namespace {

using clang::NamedDecl;
using clang::SourceLocation;

constexpr StringRef DetectedElsewhere =
    "a template tests for this name with decltype, requires or noexcept, and the test and the "
    "code that it selects have to change together";

std::string describe(const NamedDecl *D) { return D->getQualifiedNameAsString(); }

/// A method is called, has its address taken, or is brought in by `using`. `X<T>::type` is none.
bool canBeMethod(const Reference &Ref) {
  return Ref.CallArgs || llvm::any_of(Ref.Around.take_back(2), [](Ancestor Node) {
           return nodeAs<clang::UnresolvedUsingValueDecl>(Node) ||
                  nodeAs<clang::UnaryOperator>(Node);
         });
}

/// The names through which other code can instantiate the template that holds the reference.
Strings templatesAround(const Reference &Ref) {
  Strings Carriers;
  for (Ancestor Node : Ref.Around) {
    const auto *D = nodeAs<NamedDecl>(Node);
    if (const auto *Method = dyn_cast_or_null<clang::CXXMethodDecl>(D))
      D = Method->getParent()->isTemplated() ? Method->getParent() : nullptr;
    // A variable may hold a generic lambda.
    if (D && D->getIdentifier() &&
        (D->isTemplated() ? !isa<clang::VarDecl>(D) : isa<clang::TemplateDecl, clang::VarDecl>(D)))
      appendUnique(Carriers, D->getName().str());
  }
  return Carriers;
}

class Recorder {
public:
  Recorder(clang::ASTContext &Context, Transcript &Script, Names &Lookup, const RuleSet &Rules)
      : Context(Context), Script(Script), SM(Script.sources()), Lookup(Lookup), Rules(Rules),
        Traps(Context, Lookup) {}

  void run() {
    for (const Transcript::MacroUse &Use : Script.MacroUses)
      recordMacro(Use);
    for (const Transcript::Inclusion &Include : Script.Inclusions)
      recordInclude(Include);
    for (const auto &[Argument, Macro] : Script.Quotations) {
      Sighting S = start(Argument, Meaning::Quoted);
      S.Obstacle = "the macro '" + Macro + "' also turns it into a string or part of a name";
      add(Argument.getLocation(), std::move(S));
    }
    walkReferences(
        Context, Script, Lookup, [&](const Reference &Ref) { recordReference(Ref); },
        [&](unsigned Index) { recordUndeclared(Index, {}); });

    for (auto &[File, Seen] : Found)
      for (Sighting S : Seen) {
        if (S.Means == Meaning::Dependent && Detected.contains(S.Name))
          S.Obstacle = DetectedElsewhere;
        Script.Files[File].Sightings.push_back(std::move(S));
      }
  }

private:
  static Sighting start(const clang::Token &T, Meaning Means) {
    Sighting S;
    S.Name = T.getIdentifierInfo()->getName();
    S.Means = Means;
    return S;
  }

  bool isPlausible(unsigned Index, bool CanBeMethod = true) const {
    std::deque<std::string> Texts;
    auto Possible =
        llvm::filter_to_vector(Rules.triggeredBy(Script.text(Index)), [&](const Rule *R) {
          return CanBeMethod || !R->namesMember() || R->Kind == RuleKind::Field;
        });
    return plausibleRule(Possible, [&](int Distance) -> StringRef {
      return Texts.emplace_back(Script.text(Index + Distance));
    });
  }

  void recordMacro(const Transcript::MacroUse &Use) {
    SourceLocation Loc = Use.Name.getLocation();
    Sighting S = start(Use.Name, Meaning::Unrelated);
    S.Named = "the macro " + S.Name;
    for (const Rule *R : Rules.triggeredBy(S.Name)) {
      if (R->Kind != RuleKind::Macro ||
          (R->OnlyIfRemoved && !Script.isInLegacyLayer(Use.Definition)))
        continue;
      if (R->NeedsSemicolon) {
        recordMissingSemicolon(*R, Use);
        continue;
      }
      claim(S, *R, Use.Definition, /*Local=*/true);
      propose(S, *R, Loc, [&](Spelling At) { return macroEdits(*R, *At.File, At.Offset); });
      break;
    }
    add(Loc, std::move(S));
  }

  /// The semicolon belongs after the outermost macro call that ends with this one.
  void recordMissingSemicolon(const Rule &R, const Transcript::MacroUse &Use) {
    SourceLocation Name = Use.Name.getLocation(), End = Use.End;
    while (Name.isMacroID() && SM.getFileLoc(Name) != SM.getSpellingLoc(Name)) {
      Spelling Last = Script.spellingOf(End);
      const Directive *Body = Last.File ? Last.File->outline().directiveAt(Last.Offset) : nullptr;
      if (!Body || Body->End != Last.Offset + 1)
        break;
      while (SM.isMacroArgExpansion(Name))
        Name = SM.getImmediateSpellingLoc(Name);
      End = SM.getImmediateExpansionRange(Name).getEnd();
      Name = SM.getImmediateExpansionRange(Name).getBegin();
    }
    Spelling At = Script.spellingOf(Name);
    std::optional<Edit> Semicolon = At.File ? missingSemicolon(*At.File, At.Offset) : std::nullopt;
    if (!Semicolon)
      return;
    // Under a name of its own, since the token's other testimony is that it needs no rename.
    Sighting S;
    S.Name = ";";
    claim(S, R, Use.Definition, /*Local=*/true);
    S.Edits = {std::move(*Semicolon)};
    add(Name, std::move(S));
  }

  /// Whether the token at `Index`, which names nothing, is written as the rule's subject would be.
  bool wouldName(const Rule &R, unsigned Index, clang::QualType Object) {
    if (R.Kind == RuleKind::Prefix)
      return true;
    // These have no overloads to choose from, so a declaration can only have come too late.
    bool MayFollow = R.OnlyIfRemoved && (R.Kind == RuleKind::Type || R.Kind == RuleKind::Constant);
    if (!R.External || R.Pattern || R.NeedsSemicolon || R.Kind > RuleKind::Macro ||
        (Lookup.isDeclared(R.Subject) && !MayFollow))
      return false;
    if (R.Kind == RuleKind::Method || R.Kind == RuleKind::Field)
      return !Object.isNull() && Lookup.isType(scopeOf(R.Subject), Object);
    return !llvm::is_contained({".", "->"}, Script.text(Index - 1)) &&
           Lookup.opens(scopeOf(Script.qualifiedNameAt(Index)), scopeOf(R.Subject));
  }

  /// A name that the library has dropped, and that no header can bring back, leaves only an error.
  void recordUndeclared(unsigned Index, clang::QualType Object) {
    const clang::Token &T = Script.Tokens[Index];
    Sighting S = start(T, isPlausible(Index) ? Meaning::Unknown : Meaning::Unrelated);
    for (const Rule *R : Rules.triggeredBy(S.Name))
      if (wouldName(*R, Index, Object)) {
        claim(S, *R, SourceLocation(), /*Local=*/false);
        S.Removed = true;
        if (R->RemoveVariable)
          S.Obstacle = "its declaration does not parse";
        if (R->renames())
          propose(S, *R, T.getLocation(),
                  [&](Spelling At) { return renameEdits(*R, *At.File, At.Offset, 0); });
        break;
      }
    add(T.getLocation(), std::move(S));
  }

  /// The edit is made later, when all the includes of the file can be weighed together.
  void recordInclude(const Transcript::Inclusion &Include) {
    Sighting S;
    S.Name = Include.Name;
    claim(S, *Include.Retires, SourceLocation(), /*Local=*/false);
    S.Removed = Include.Removed;
    if (Include.Found)
      S.DeclaredIn = Include.Found->Path;
    if (Include.Loc.isMacroID())
      S.Obstacle = "the header's name comes from a macro";
    add(Include.Loc.isMacroID() ? SM.getExpansionLoc(Include.Loc) : Include.Loc.getLocWithOffset(1),
        std::move(S));
  }

  void recordReference(const Reference &Ref) {
    // Outside a template, only an earlier error can leave a name without a target.
    if (Ref.IsUndeclared || (Ref.Targets.empty() && !Ref.isInTemplate()))
      return recordUndeclared(*Script.indexOf(Ref.Loc), Ref.MissingFrom);
    Sighting S;
    S.Name = Ref.Name;
    S.Provisional = Ref.isInTemplate();
    if (!Ref.Targets.empty()) {
      S.Named = describe(Ref.Targets.front());
      for (const Rule *R : Rules.triggeredBy(Ref.Name))
        if (R->Kind == RuleKind::Expression ? tryPattern(*R, Ref, S) : tryName(*R, Ref, S))
          break;
    } else if (isPlausible(*Script.indexOf(Ref.Loc), canBeMethod(Ref))) {
      S.Means = Meaning::Dependent;
      if (Ref.InDetection)
        Detected.insert(Ref.Name);
    }
    S.Varies = S.Means == Meaning::Dependent ||
               (S.Means == Meaning::Legacy && S.Provisional && Ref.IsTentative);
    if (S.Varies)
      S.Carriers = templatesAround(Ref);
    add(Ref.Loc, std::move(S));
  }

  bool tryName(const Rule &R, const Reference &Ref, Sighting &S) {
    if (R.Kind == RuleKind::Prefix) {
      // C makes up a declaration for a function that has none.
      const NamedDecl *D = Ref.Targets.front();
      claim(S, R, D->isImplicit() ? SourceLocation() : D->getCanonicalDecl()->getLocation(), false);
      return true;
    }
    auto Matches = [&](const NamedDecl *D) { return matchesName(R, Ref, D, Script, Lookup); };
    auto Match = llvm::find_if(Ref.Targets, Matches);
    if (Match == Ref.Targets.end() ||
        (R.OnlyIfRemoved && !Script.isInLegacyLayer((*Match)->getLocation())))
      return false;
    const NamedDecl *Target = *Match;
    const auto *Method = dyn_cast<clang::CXXMethodDecl>(Target);
    if (!R.RenameDeclaration && isPartOfOldName(R, Ref, Method))
      return true;

    S.Named = describe(Target);
    // An override is declared elsewhere than the name, and a hidden friend cannot be looked up.
    ArrayRef<const NamedDecl *> Subject = Lookup.lookup(R.Subject);
    claim(S, R, (Subject.empty() ? Target : Subject.front())->getCanonicalDecl()->getLocation(),
          /*Local=*/!Target->isExternallyVisible());
    S.AllOrNothing |= Method && Method->isVirtual();
    if (!llvm::all_of(Ref.Targets, Matches))
      S.Obstacle = "it stands for several overloads, which do not all change in the same way";
    else if (R.Result)
      S.Obstacle = Traps.find(R, Ref);
    propose(S, R, Ref.Loc, [&](Spelling At) {
      return R.RemoveVariable ? removeVariable(Ref, Script, Context, S.MustRemove)
                              : renameEdits(R, *At.File, At.Offset, Ref.TemplateArgs.size());
    });
    return true;
  }

  /// Whether the reference declares the old name, or is how an old class refers to itself. An
  /// override is not: it uses the name.
  bool isPartOfOldName(const Rule &R, const Reference &Ref, const clang::CXXMethodDecl *Method) {
    if (Ref.IsDeclaration)
      return !Method || llvm::none_of(Method->overridden_methods(), [&](const NamedDecl *Base) {
        return Lookup.denotes(R.Subject, Base);
      });
    return R.Kind == RuleKind::Type && llvm::any_of(Ref.Around, [&](Ancestor Node) {
             const auto *D = nodeAs<NamedDecl>(Node);
             const auto *Owner = D ? dyn_cast<clang::TagDecl>(D->getDeclContext()) : nullptr;
             return D &&
                    (Lookup.denotes(R.Subject, D) || (Owner && Lookup.denotes(R.Subject, Owner)) ||
                     (R.renames() && Lookup.denotes(R.target(), D)));
           });
  }

  bool tryPattern(const Rule &R, const Reference &Ref, Sighting &S) {
    std::optional<PatternMatch> Match = matchPattern(R, Ref, Script, Lookup);
    if (!Match)
      return false;
    const NamedDecl *Target = Ref.Targets.front();
    claim(S, R, Target->getCanonicalDecl()->getLocation(), !Target->isExternallyVisible());
    if (Match->Position != R.Pattern->Anchor) {
      S.Means = Meaning::PartOfLegacy;
      return true;
    }
    if (R.Result)
      S.Obstacle = Traps.find(R, Ref);
    propose(S, R, Ref.Loc, [&](Spelling At) -> Expected<std::vector<Edit>> {
      Expected<SpelledPattern> Site = align(*R.Pattern, *Match, Script, Context);
      if (!Site)
        return Site.takeError();
      for (auto [Spelled, Bound] : llvm::zip_equal(Site->Atoms, Match->Atoms))
        if (Bound.Value)
          Spelled.Binds =
              std::min(Spelled.Binds, bindingOnceRewritten(Bound.Value, Rules, Script, Lookup));
      return patternEdits(R, *At.File, *Site);
    });
    return true;
  }

  /// Where the rule's first new name is declared, if anywhere.
  const SourceFile *homeOfNewName(const Rule &R) {
    Strings Written = newNames(R);
    if (Written.empty())
      return nullptr;
    if (ArrayRef<const NamedDecl *> Targets = Lookup.lookup(Written.front()); !Targets.empty())
      return Script.spellingOf(Targets.front()->getLocation()).File;
    const clang::Preprocessor &PP = Script.preprocessor();
    const clang::MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Written.front()));
    return Macro ? Script.spellingOf(Macro->getDefinitionLoc()).File : nullptr;
  }

  /// Marks `S` as a use of `R`. `Local` tells whether its declaration ends with its file.
  void claim(Sighting &S, const Rule &R, SourceLocation Declaration, bool Local) {
    S.Means = Meaning::Legacy;
    S.Rule = R.Id;
    S.AllOrNothing = R.RenameDeclaration;
    S.Removed = Declaration.isValid() && Script.isInLegacyLayer(Declaration);
    if (const SourceFile *Home = Script.spellingOf(SM.getExpansionLoc(Declaration)).File) {
      S.DeclaredIn = Home->Path;
      S.PrivateCopy = Local && sourceLanguage(Home->Path) && Home != homeOfNewName(R);
    }
  }

  void propose(Sighting &S, const Rule &R, SourceLocation Loc,
               function_ref<Expected<std::vector<Edit>>(Spelling)> MakeEdits) {
    Spelling At = Script.spellingOf(Loc);
    if (!R.Result || !At.File || !S.Obstacle.empty())
      return;
    if (!StringRef(At.File->Text).substr(At.Offset).starts_with(S.Name)) {
      S.Obstacle = "the name is split across lines";
      return;
    }
    // A name that comes with an include cannot be looked for yet; verification will.
    if (!R.RenameDeclaration && R.Includes.empty() && R.Helper.empty())
      for (StringRef Name : newNames(R))
        if (!Lookup.isDeclared(Name) && !Lookup.isDeclared(Rules.afterRenamedScopes(Name))) {
          S.Obstacle = "'" + Name.str() + "' is not declared in the headers in use";
          S.TargetMissing = true;
          return;
        }
    if (Error Failed = MakeEdits(At).moveInto(S.Edits))
      S.Obstacle = toString(std::move(Failed));
  }

  void add(SourceLocation Loc, Sighting S) {
    Spelling At = Script.spellingOf(Loc);
    SourceLocation Spelled = SM.getSpellingLoc(Loc);
    if (!At.File && !SM.getFileEntryRefForID(SM.getFileID(Spelled)) && S.Means == Meaning::Legacy) {
      S.Obstacle = SM.isWrittenInScratchSpace(Spelled)
                       ? "the name is pasted together by a macro"
                       : "the name comes from a definition on the command line";
      At = Script.spellingOf(SM.getFileLoc(Loc));
    } else if (At.File && SM.getFileLoc(Loc) != Spelled) {
      S.Expansion = describeLocation(SM.getFileLoc(Loc), SM);
      if (S.Means != Meaning::Unrelated)
        llvm::append_range(S.Carriers, Script.enclosingMacros(Loc));
    }
    if (!At.File || (At.File->Stands == Standing::Foreign && S.Means != Meaning::Legacy))
      return;
    S.Offset = At.Offset;
    Found[At.File].insert(std::move(S));
  }

  clang::ASTContext &Context;
  Transcript &Script;
  const clang::SourceManager &SM;
  Names &Lookup;
  const RuleSet &Rules;
  Hazards Traps;
  std::map<const SourceFile *, std::set<Sighting>> Found;
  /// The dependent names that some template tests for.
  llvm::StringSet<> Detected;
};

} // namespace

void recordSightings(clang::ASTContext &Context, Transcript &Script, Names &Lookup,
                     const RuleSet &Rules) {
  Recorder(Context, Script, Lookup, Rules).run();
}

} // namespace tensorlift::codemod
