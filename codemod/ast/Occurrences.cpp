#include "ast/Occurrences.h"

#include "ast/Alignment.h"
#include "ast/Hazards.h"
#include "ast/Messages.h"
#include "ast/NameLookup.h"
#include "ast/Referents.h"
#include "ast/Signatures.h"
#include "ast/Variables.h"
#include "frontend/Frontend.h"
#include "replace/MacroCalls.h"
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

/// The arguments of the call whose name is at `At`. The commas of a lambda do not count, although
/// they do for the preprocessor.
size_t countArguments(Spelling At) {
  ArrayRef<Token> Rest = At.File->outline().tokensIn(At.Offset, At.File->Text.size());
  const Token *Close =
      Rest.size() > 1 && At.File->text(Rest[1]) == "(" ? At.File->partnerOf(Rest[1]) : nullptr;
  size_t Count = 0;
  if (Close)
    for (const Token *T = &Rest[2]; T < Close; T = At.File->skipGroup(*T))
      Count += (Count == 0) + (At.File->text(*T) == ",");
  return Count;
}

class Recorder {
public:
  Recorder(clang::ASTContext &Context, RecordedPP &Recorded, NameLookup &Lookup,
           const RuleSet &Rules)
      : Context(Context), Recorded(Recorded), SM(Recorded.sources()), Lookup(Lookup), Rules(Rules),
        KnownHazards(Lookup), Declared(Context, Recorded) {}

  void run() {
    for (const RecordedPP::Inclusion &Include : Recorded.Inclusions)
      recordInclude(Include);
    recordQuotations();
    walkReferences(
        Context, Recorded, Lookup, [&](const Reference &Ref) { recordReference(Ref); },
        [&](unsigned Index) { recordUndeclared(Index, {}); });
    // The edit of a macro's call depends on what it expands to, so the sites are described first.
    for (const RecordedPP::MacroUse &Use : Recorded.MacroUses)
      if (const Rule *R = ruleFor(Use))
        if (Spelling At = Recorded.spellingOf(Use.Name.getLocation()); At.File)
          askAbout(At, extentOf(*R, Use, At));
    std::vector<TokenRun> Sites = recordSites(
        llvm::to_vector_of<SiteQuery, 0>(llvm::make_second_range(Queries)), Context, Recorded);
    for (const RecordedPP::MacroUse &Use : Recorded.MacroUses)
      recordMacro(Use);
    if (AffectsOtherCode)
      recordReferents(Sites, Context, Recorded);

    for (auto &[File, InFile] : Found)
      for (Occurrence S : InFile) {
        if (S.Kind == OccurrenceKind::Dependent && Detected.contains(S.Name))
          S.Obstacle = DetectedElsewhere;
        Recorded.Files[File].Occurrences.push_back(std::move(S));
      }
  }

private:
  static Occurrence start(const clang::Token &T, OccurrenceKind Kind) {
    Occurrence S;
    S.Name = T.getIdentifierInfo()->getName();
    S.Kind = Kind;
    return S;
  }

  bool isPlausible(unsigned Index, bool CanBeMethod = true) const {
    std::deque<std::string> Texts;
    auto Possible =
        llvm::filter_to_vector(Rules.triggeredBy(Recorded.text(Index)), [&](const Rule *R) {
          return CanBeMethod || !R->matchesMember() || R->matchesDecl(DeclMatcher::Field);
        });
    return plausibleRule(Possible, [&](int Distance) -> StringRef {
      return Texts.emplace_back(Recorded.text(Index + Distance));
    });
  }

  void recordQuotations() {
    llvm::DenseSet<SourceLocation> Calls;
    for (const RecordedPP::Quotation &Quoted : Recorded.Quotations)
      if (!Quoted.Receivers.empty())
        Calls.insert(Quoted.Call);
    llvm::DenseSet<SourceLocation> Messages = findMessageMacros(Calls, Context, Recorded);
    for (const RecordedPP::Quotation &Quoted : Recorded.Quotations)
      if (Quoted.Receivers.empty() || !Messages.contains(Quoted.Call))
        recordQuotation(Quoted);
  }

  void recordQuotation(const RecordedPP::Quotation &Quoted) {
    Occurrence S = start(Quoted.Argument, OccurrenceKind::Quoted);
    S.Obstacle = "the macro '" + Quoted.Macro + "' also turns it into a string or part of a name";
    bool Matters = false;
    for (const Rule *R : Rules.triggeredBy(S.Name))
      if (llvm::any_of(Quoted.Receivers,
                       [&](StringRef Macro) { return R->Parent->isMessageMacro(Macro); }))
        appendUnique(S.MessageFor, R->Parent->Name);
      else
        Matters = true;
    if (Matters)
      add(Quoted.Argument.getLocation(), std::move(S));
  }

  /// Whether the call has too few arguments for `R`, and another rule for the macro names fewer.
  bool leavesToShorterRule(const Rule &R, SourceLocation Name) const {
    Spelling At = Recorded.spellingOf(Name);
    if (!R.pattern() || !At.File)
      return false;
    size_t Arity = R.matcher<MacroMatcher>()->arity();
    auto IsShorter = [&](const Rule *Other) {
      const auto *M = Other->matcher<MacroMatcher>();
      return M && M->Call && M->arity() < Arity;
    };
    return llvm::any_of(Rules.triggeredBy(R.trigger()), IsShorter) && countArguments(At) < Arity;
  }

  auto macroRulesFor(const RecordedPP::MacroUse &Use) const {
    StringRef Name = Use.Name.getIdentifierInfo()->getName();
    return llvm::filter_to_vector(Rules.triggeredBy(Name), [&](const Rule *R) {
      return R->matcher<MacroMatcher>() && !Recorded.Preempted.contains(Name) &&
             !leavesToShorterRule(*R, Use.Name.getLocation()) &&
             (!R->matchesOnlyIfRemoved() || Recorded.isInShim(Use.Definition, *R));
    });
  }

  /// The first rule for the macro that does more than add a semicolon, or null.
  const Rule *ruleFor(const RecordedPP::MacroUse &Use) const {
    for (const Rule *R : macroRulesFor(Use))
      if (!R->action<AddSemicolon>())
        return R;
    return nullptr;
  }

  static Extent extentOf(const Rule &R, const RecordedPP::MacroUse &Use, Spelling At) {
    if (R.renamesDeclaration() || !(R.action<Rename>() || R.action<Replace>()))
      return {};
    return macroExtent(R, *At.File, At.Offset,
                       Use.End != Use.Name.getLocation() || R.action<Replace>());
  }

  void recordMacro(const RecordedPP::MacroUse &Use) {
    SourceLocation Loc = Use.Name.getLocation();
    Occurrence S = start(Use.Name, OccurrenceKind::Unrelated);
    S.Named = "the macro " + S.Name;
    const Rule *R = ruleFor(Use);
    for (const Rule *Earlier : macroRulesFor(Use)) {
      if (Earlier == R)
        break;
      recordMissingSemicolon(*Earlier, Use);
    }
    if (R) {
      claim(S, *R, Use.Definition, /*Local=*/true);
      if (!R->action<AddIncludes>())
        propose(S, *R, Loc, [&](Spelling At) {
          S.Replaced = extentOf(*R, Use, At);
          return macroEdits(*R, *At.File, At.Offset, Recorded.Files[At.File].sitesAt(At.Offset));
        });
      noteRetyped(S, *R, Loc);
    }
    add(Loc, std::move(S));
  }

  /// The semicolon belongs after the outermost macro call that ends with this one.
  void recordMissingSemicolon(const Rule &R, const RecordedPP::MacroUse &Use) {
    SourceLocation Name = Use.Name.getLocation(), End = Use.End;
    while (Name.isMacroID() && SM.getFileLoc(Name) != SM.getSpellingLoc(Name)) {
      Spelling Last = Recorded.spellingOf(End);
      const Directive *Body = Last.File ? Last.File->outline().directiveAt(Last.Offset) : nullptr;
      if (!Body || Body->End != Last.Offset + 1)
        break;
      while (SM.isMacroArgExpansion(Name))
        Name = SM.getImmediateSpellingLoc(Name);
      End = SM.getImmediateExpansionRange(Name).getEnd();
      Name = SM.getImmediateExpansionRange(Name).getBegin();
    }
    Spelling At = Recorded.spellingOf(Name);
    std::optional<Edit> Semicolon = At.File ? missingSemicolon(*At.File, At.Offset) : std::nullopt;
    if (!Semicolon)
      return;
    // Under a name of its own, since the token also has an occurrence that needs no rename.
    Occurrence S;
    S.Name = ";";
    claim(S, R, Use.Definition, /*Local=*/true);
    S.Edits = {std::move(*Semicolon)};
    add(Name, std::move(S));
  }

  /// Whether the token at `Index`, which names nothing, is written as the rule's subject would be.
  bool wouldName(const Rule &R, unsigned Index, clang::QualType Object) {
    if (R.matcher<PrefixMatcher>())
      return true;
    // C cannot include a header such as <cstdint>.
    if (R.action<AddIncludes>() && !Context.getLangOpts().CPlusPlus &&
        llvm::none_of(R.Includes, [](StringRef Header) { return Header.contains('.'); }))
      return false;
    // These have no overloads to choose from, so a declaration can only have come too late.
    bool MayFollow = R.matchesOnlyIfRemoved() &&
                     (R.matchesDecl(DeclMatcher::Type) || R.matchesDecl(DeclMatcher::Constant));
    if (!R.Parent->External || !R.matchesName() || R.pattern() || R.action<AddSemicolon>() ||
        (Lookup.isDeclared(R.subject()) && !MayFollow))
      return false;
    if (R.matchesMember())
      return !Object.isNull() && Lookup.isType(scopeOf(R.subject()), Object);
    return !llvm::is_contained({".", "->"}, Recorded.text(Index - 1)) &&
           Lookup.opens(scopeOf(Recorded.qualifiedNameAt(Index)), scopeOf(R.subject()),
                        Recorded.Tokens[Index].getLocation());
  }

  /// A name that the library has dropped, and that no header can bring back, leaves only an error.
  void recordUndeclared(unsigned Index, clang::QualType Object) {
    const clang::Token &T = Recorded.Tokens[Index];
    Occurrence S =
        start(T, isPlausible(Index) ? OccurrenceKind::Unknown : OccurrenceKind::Unrelated);
    for (const Rule *R : Rules.triggeredBy(S.Name))
      if (wouldName(*R, Index, Object)) {
        claim(S, *R, SourceLocation(), /*Local=*/false);
        S.Removed = true;
        if (R->action<RemoveVariable>())
          S.Obstacle = "its declaration does not parse";
        if (R->action<Rename>())
          propose(S, *R, T.getLocation(),
                  [&](Spelling At) { return rename(*R, At, T.getLocation(), 0); });
        break;
      }
    add(T.getLocation(), std::move(S));
  }

  /// The edit is made later, when all the includes of the file can be weighed together.
  void recordInclude(const RecordedPP::Inclusion &Include) {
    Occurrence S;
    S.Name = Include.Name;
    claim(S, *Include.HeaderRule, SourceLocation(), /*Local=*/false);
    S.Removed = Include.Removed;
    if (Include.Found)
      S.DeclaredIn = Include.Found->Path;
    if (Include.Loc.isMacroID())
      S.Obstacle = "the header's name comes from a macro";
    add(Include.Loc.isMacroID() ? SM.getExpansionLoc(Include.Loc) : Include.Loc.getLocWithOffset(1),
        std::move(S));
  }

  void recordReference(const Reference &Ref) {
    // Outside a template, only an earlier error can leave a name without a target. Inside one, an
    // instantiation that finds no function leaves only its error.
    if (Ref.IsUndeclared ||
        (Ref.Targets.empty() && (!isInTemplate(Ref.Around) || wasUndeclaredAt(Ref.Loc, SM))))
      return recordUndeclared(*Recorded.indexOf(Ref.Loc), Ref.MissingFrom);
    Occurrence S;
    S.Name = Ref.Name;
    S.Provisional = isInTemplate(Ref.Around);
    if (!Ref.Targets.empty()) {
      S.Named = describe(Ref.Targets.front());
      for (const Rule *R : Rules.triggeredBy(Ref.Name))
        if (R->matcher<ExprMatcher>() ? tryPattern(*R, Ref, S) : tryName(*R, Ref, S))
          break;
    } else if (isPlausible(*Recorded.indexOf(Ref.Loc), canBeMethod(Ref))) {
      S.Kind = OccurrenceKind::Dependent;
      if (Ref.InDetection)
        Detected.insert(Ref.Name);
    }
    S.Varies = S.Kind == OccurrenceKind::Dependent ||
               (S.Kind == OccurrenceKind::Legacy && S.Provisional && Ref.IsTentative);
    if (S.Varies)
      S.EnclosingDefinitions = templatesAround(Ref);
    add(Ref.Loc, std::move(S));
  }

  /// Whether only Clang's CUDA wrapper has brought in this declaration of <stdint.h>. See
  /// stand-ins/nvcc.h. A second include of <cuda.h> would bring it too, and is skipped.
  bool isUnknownToNvcc(const NamedDecl &D) const {
    auto IncludesDriverApi = [](const SourceFile *File) {
      return std::ranges::count(File->outline().Directives, "cuda.h", &Directive::Name) != 0;
    };
    return Context.getLangOpts().CUDA && macroNamed("__GLIBC__") && !macroNamed("_STDINT_H") &&
           SM.getFilename(D.getLocation()).contains("stdint") &&
           llvm::none_of(llvm::make_first_range(Recorded.Files), IncludesDriverApi);
  }

  bool tryName(const Rule &R, const Reference &Ref, Occurrence &S) {
    if (R.matcher<PrefixMatcher>()) {
      // C makes up a declaration for a function that has none.
      const NamedDecl *D = Ref.Targets.front();
      claim(S, R, D->isImplicit() ? SourceLocation() : D->getCanonicalDecl()->getLocation(), false);
      return true;
    }
    auto Matches = [&](const NamedDecl *D) { return matchesName(R, Ref, D, Recorded, Lookup); };
    auto Match = llvm::find_if(Ref.Targets, Matches);
    if (Match == Ref.Targets.end() ||
        (R.matchesOnlyIfRemoved() && !Recorded.isInShim((*Match)->getLocation(), R) &&
         !(R.action<AddIncludes>() && isUnknownToNvcc(**Match))))
      return false;
    const NamedDecl *Target = *Match;
    const auto *Method = dyn_cast<clang::CXXMethodDecl>(Target);
    if (!R.renamesDeclaration() && isPartOfOldName(R, Ref, Method))
      return true;

    S.Named = describe(Target);
    // An override is declared elsewhere than the name, and a hidden friend cannot be looked up.
    ArrayRef<const NamedDecl *> Subject = Lookup.lookup(R.subject());
    claim(S, R, (Subject.empty() ? Target : Subject.front())->getCanonicalDecl()->getLocation(),
          /*Local=*/!Target->isExternallyVisible());
    S.JoinsAllUses |= Method && Method->isVirtual();
    if (!llvm::all_of(Ref.Targets, Matches))
      S.Obstacle = "it stands for several overloads, which do not all change in the same way";
    else if (R.edits())
      S.Obstacle = KnownHazards.find(R, Ref);
    if (!R.action<AddIncludes>())
      propose(S, R, Ref.Loc, [&](Spelling At) {
        return R.action<RemoveVariable>() ? removeVariable(Ref, Recorded, Context, S.VariableUses)
                                          : rename(R, At, Ref.Loc, Ref.TemplateArgs.size());
      });
    if (const auto *Variable = lastAs<clang::VarDecl>(Ref.Around);
        Variable && R.action<RemoveVariable>())
      S.EnclosingDefinitions = {Variable->getName().str()};
    bool IsValue =
        isa<clang::ValueDecl, clang::FunctionTemplateDecl, clang::VarTemplateDecl>(Target);
    if (R.action<Rename>() && IsValue && !R.renamesDeclaration() && !Ref.IsDeclaration &&
        !S.Edits.empty())
      S.Replaced = extentOf(R, Ref, S.Edits.front());
    if (R.action<Rename>() && (IsValue || R.renamesDeclaration() || !keepsType(R, Lookup))) {
      S.Superseded = nameInTypes(*Target);
      S.AffectsOtherCode |= !IsValue && !R.renamesDeclaration() && !R.Unsafe;
    }
    if (isa<clang::TypeDecl, clang::TemplateDecl, clang::NamespaceBaseDecl, clang::VarDecl,
            clang::EnumConstantDecl>(Target) &&
        !Target->getAsFunction())
      noteRetyped(S, R, Ref.Loc);
    return true;
  }

  Extent extentOf(const Rule &R, const Reference &Ref, const Edit &NewName) {
    // A macro in place of a function takes the arguments with it.
    if (Ref.CallArgs && !R.matchesMember() && macroNamed(R.newName())) {
      Spelling At = Recorded.spellingOf(Ref.Loc);
      Extent Call = macroExtent(R, *At.File, At.Offset, /*IsFunctionLike=*/true);
      Call.Whole.Begin = std::min(Call.Whole.Begin, NewName.Offset);
      return Call;
    }
    return {Extent::Name, {NewName.Offset, NewName.end()}};
  }

  const clang::MacroInfo *macroNamed(StringRef Name) const {
    const clang::Preprocessor &PP = Recorded.preprocessor();
    return PP.getMacroInfo(PP.getIdentifierInfo(Name));
  }

  Expected<std::vector<Edit>> rename(const Rule &R, Spelling At, SourceLocation Loc,
                                     unsigned TemplateArgs) {
    SpelledName Old{At.Offset, At.Offset, TemplateArgs};
    if (StringRef(R.action<Rename>()->Name).contains("::"))
      if (Error Failed = alignName(Loc, TemplateArgs, Recorded).moveInto(Old))
        return Failed;
    return renameEdits(R, *At.File, Old);
  }

  void noteRetyped(Occurrence &S, const Rule &R, SourceLocation Loc) {
    if (R.edits() && !R.action<AddIncludes>() && !R.renamesDeclaration() && !keepsType(R, Lookup))
      S.Retyped = Declared.at(Loc);
  }

  /// Whether the reference declares the old name, or is how an old class refers to itself. An
  /// override is not: it uses the name.
  bool isPartOfOldName(const Rule &R, const Reference &Ref, const clang::CXXMethodDecl *Method) {
    if (Ref.IsDeclaration)
      return !Method || llvm::none_of(Method->overridden_methods(), [&](const NamedDecl *Base) {
        return Lookup.denotes(R.subject(), Base);
      });
    return R.matchesDecl(DeclMatcher::Type) && llvm::any_of(Ref.Around, [&](Ancestor Node) {
             const auto *D = nodeAs<NamedDecl>(Node);
             const auto *Owner = D ? dyn_cast<clang::TagDecl>(D->getDeclContext()) : nullptr;
             return D && (Lookup.denotes(R.subject(), D) ||
                          (Owner && Lookup.denotes(R.subject(), Owner)) ||
                          (R.action<Rename>() && Lookup.denotes(R.newName(), D)));
           });
  }

  bool tryPattern(const Rule &R, const Reference &Ref, Occurrence &S) {
    std::optional<PatternMatch> Match = matchPattern(R, Ref, Recorded, Lookup);
    const NamedDecl *Target = Ref.Targets.front();
    if (!Match || (R.matchesOnlyIfRemoved() && !Recorded.isInShim(Target->getLocation(), R)))
      return false;
    claim(S, R, Target->getCanonicalDecl()->getLocation(), !Target->isExternallyVisible());
    if (Match->Position != R.pattern()->Anchor) {
      S.Kind = OccurrenceKind::PartOfLegacy;
      return true;
    }
    if (R.edits())
      S.Obstacle = KnownHazards.find(R, Ref);
    propose(S, R, Ref.Loc, [&](Spelling At) -> Expected<std::vector<Edit>> {
      Expected<SpelledPattern> Site = align(*R.pattern(), *Match, Recorded, Context);
      if (!Site)
        return Site.takeError();
      for (auto [Spelled, Bound] : llvm::zip_equal(Site->Tokens, Match->Tokens))
        if (Bound.Value)
          Spelled.Level = std::min(Spelled.Level,
                                   precedenceOnceRewritten(Bound.Value, Rules, Recorded, Lookup));
      S.Replaced = patternExtent(*R.pattern(), *At.File, *Site);
      return patternEdits(R, *At.File, *Site);
    });
    S.Superseded = describe(Target);
    return true;
  }

  /// Where the rule's first new name is declared, if anywhere.
  const SourceFile *homeOfNewName(const Rule &R) {
    Strings Written = newNames(R);
    if (Written.empty())
      return nullptr;
    if (ArrayRef<const NamedDecl *> Targets = Lookup.lookup(Written.front()); !Targets.empty())
      return Recorded.spellingOf(Targets.front()->getLocation()).File;
    const clang::MacroInfo *Macro = macroNamed(Written.front());
    return Macro ? Recorded.spellingOf(Macro->getDefinitionLoc()).File : nullptr;
  }

  /// Marks `S` as a use of `R`. `Local` tells whether its declaration ends with its file.
  void claim(Occurrence &S, const Rule &R, SourceLocation Declaration, bool Local) {
    S.Kind = OccurrenceKind::Legacy;
    S.Rule = R.Id;
    const auto *Header = R.action<ReplaceHeader>();
    S.JoinsAllUses = R.renamesDeclaration() || (Header && Header->WithFile);
    S.AffectsOtherCode = R.edits() && (Header || !R.Includes.empty() || !R.Helper.empty());
    S.Removed = Declaration.isValid() && Recorded.isInShim(Declaration, R);
    if (const SourceFile *Home = Recorded.spellingOf(SM.getExpansionLoc(Declaration)).File) {
      S.DeclaredIn = Home->Path;
      S.PrivateCopy = Local && sourceLanguage(Home->Path) && Home != homeOfNewName(R);
    }
  }

  /// Nothing but the shim, or an error, says that such a name is the library's.
  StringRef missingHeaderThatMayDeclare(const Occurrence &S, const Rule &R,
                                        SourceLocation Loc) const {
    std::optional<unsigned> Index = Recorded.indexOf(Loc);
    bool IsQualified = Index && llvm::is_contained({"::", ".", "->"}, Recorded.text(*Index - 1));
    auto Missing = llvm::find_if_not(Recorded.MissingHeaders, std::mem_fn(&Diagnostic::InLibrary));
    if (!S.Removed || IsQualified || Missing == Recorded.MissingHeaders.end() ||
        Rules.targetOf(R).ownsName(S.Name))
      return "";
    return Missing->MissingHeader;
  }

  void propose(Occurrence &S, const Rule &R, SourceLocation Loc,
               function_ref<Expected<std::vector<Edit>>(Spelling)> MakeEdits) {
    Spelling At = Recorded.spellingOf(Loc);
    if (!R.edits() || !At.File || !S.Obstacle.empty())
      return;
    if (!StringRef(At.File->Text).substr(At.Offset).starts_with(S.Name)) {
      S.Obstacle = "the name is split across lines";
      return;
    }
    if (StringRef Header = missingHeaderThatMayDeclare(S, R, Loc); !Header.empty()) {
      S.Obstacle = "the missing header '" + Header.str() + "' may define this name too";
      return;
    }
    // A name that comes with an include cannot be looked for yet; verification will.
    if (!R.renamesDeclaration() && R.Includes.empty() && R.Helper.empty())
      for (StringRef Name : newNames(R))
        if (!Lookup.isDeclared(Name) && !Lookup.isDeclared(Rules.afterRenamedScopes(Name))) {
          S.Obstacle = "'" + Name.str() + "' is not declared in the headers in use";
          S.NewNameIsMissing = true;
          return;
        }
    if (Error Failed = MakeEdits(At).moveInto(S.Edits))
      S.Obstacle = toString(std::move(Failed));
    // Inside `namespace app::cuda`, the global `cuda::` has to be written `::cuda::`.
    for (Edit &E : S.Edits)
      for (Piece &P : E.Pieces)
        if (StringRef Text = P.Text; Text.ends_with("::") && !Text.starts_with("::") &&
                                     Lookup.isShadowed(Text.split("::").first, Loc))
          P.Text.insert(0, "::");
  }

  void askAbout(Spelling At, const Extent &Old) {
    if (Old.empty() || At.File->Owner == Ownership::Foreign)
      return;
    auto [It, IsNew] = Queries.try_emplace({At.File->Path, At.Offset}, At.File->Path, At.Offset,
                                           Old.Kind, std::vector{Old.Whole});
    if (IsNew)
      for (ByteRange Operand : Old.Operands)
        It->second.Operands.push_back({Operand});
  }

  void add(SourceLocation Loc, Occurrence S) {
    Spelling At = Recorded.spellingOf(Loc);
    SourceLocation Spelled = SM.getSpellingLoc(Loc);
    if (!At.File && !SM.getFileEntryRefForID(SM.getFileID(Spelled)) &&
        S.Kind == OccurrenceKind::Legacy) {
      S.Obstacle = SM.isWrittenInScratchSpace(Spelled)
                       ? "the name is pasted together by a macro"
                       : "the name comes from a definition on the command line";
      At = Recorded.spellingOf(SM.getFileLoc(Loc));
    } else if (At.File && SM.getFileLoc(Loc) != Spelled) {
      S.Expansion = describeLocation(SM.getFileLoc(Loc), SM);
      if (S.Kind != OccurrenceKind::Unrelated)
        llvm::append_range(S.EnclosingDefinitions, Recorded.enclosingMacros(Loc));
    }
    if (!At.File || (At.File->Owner == Ownership::Foreign && S.Kind != OccurrenceKind::Legacy))
      return;
    S.Offset = At.Offset;
    askAbout(At, S.Replaced);
    AffectsOtherCode |= S.AffectsOtherCode;

    Found[At.File].insert(std::move(S));
  }

  clang::ASTContext &Context;
  RecordedPP &Recorded;
  const clang::SourceManager &SM;
  NameLookup &Lookup;
  const RuleSet &Rules;
  Hazards KnownHazards;
  Signatures Declared;
  std::map<const SourceFile *, std::set<Occurrence>> Found;
  std::map<std::pair<StringRef, unsigned>, SiteQuery> Queries;
  bool AffectsOtherCode = false;
  /// The dependent names that some template tests for.
  llvm::StringSet<> Detected;
};

} // namespace

void recordOccurrences(clang::ASTContext &Context, RecordedPP &Recorded, NameLookup &Lookup,
                       const RuleSet &Rules) {
  Recorder(Context, Recorded, Lookup, Rules).run();
}

} // namespace tensorlift::codemod
