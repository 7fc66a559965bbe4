#include "ast/Recorder.h"

#include "ast/Alignment.h"
#include "ast/Hazards.h"
#include "ast/NameLookup.h"
#include "ast/Referents.h"
#include "frontend/Frontend.h"
#include "rules/Shape.h"

#include "clang/AST/Decl.h"
#include "clang/Lex/Preprocessor.h"

#include <deque>

namespace tensorlift::codemod {

using clang::NamedDecl;
using clang::SourceLocation;

Occurrence occurrenceOf(const clang::Token &T, OccurrenceKind Kind) {
  Occurrence Occ;
  Occ.Name = T.getIdentifierInfo()->getName();
  Occ.Kind = Kind;
  return Occ;
}

Recorder::Recorder(clang::ASTContext &Context, RecordedPP &Recorded, NameLookup &Lookup,
                   const RuleSet &Rules)
    : Context(Context), Recorded(Recorded), Lookup(Lookup), Rules(Rules), SM(Recorded.sources()),
      Declared(Context, Recorded) {}

const clang::MacroInfo *Recorder::macroNamed(StringRef Name) const {
  const clang::Preprocessor &PP = Recorded.preprocessor();
  return PP.getMacroInfo(PP.getIdentifierInfo(Name));
}

bool Recorder::isPlausible(unsigned Index, bool CanBeMethod) const {
  std::deque<std::string> Texts;
  auto Possible =
      llvm::filter_to_vector(Rules.triggeredBy(Recorded.text(Index)), [&](const Rule *R) {
        return CanBeMethod || !R->matchesMember() || R->matchesDecl(DeclMatcher::Field);
      });
  return plausibleRule(Possible, [&](int Distance) -> StringRef {
    return Texts.emplace_back(Recorded.text(Index + Distance));
  });
}

Expected<std::vector<Edit>> Recorder::rename(const Rule &R, Spelling At, SourceLocation Loc,
                                             unsigned TemplateArgs) {
  SpelledName Old{At.Offset, At.Offset, TemplateArgs};
  if (StringRef(R.action<Rename>()->Name).contains("::"))
    if (Error Failed = alignName(Loc, TemplateArgs, Recorded).moveInto(Old))
      return Failed;
  return renameEdits(R, *At.File, Old);
}

void Recorder::noteRetyped(Occurrence &Occ, const Rule &R, SourceLocation Loc) {
  if (R.edits() && !R.action<AddIncludes>() && !R.renamesDeclaration() && !keepsType(R, Lookup))
    Occ.Retyped = Declared.at(Loc);
}

const SourceFile *Recorder::homeOf(StringRef Name) {
  if (ArrayRef<const NamedDecl *> Targets = Lookup.lookup(Name); !Targets.empty())
    return Recorded.spellingOf(SM.getExpansionLoc(Targets.front()->getLocation())).File;
  const clang::MacroInfo *Macro = macroNamed(Name);
  return Macro ? Recorded.spellingOf(Macro->getDefinitionLoc()).File : nullptr;
}

const SourceFile *Recorder::homeOfNewName(const Rule &R) {
  Strings Written = newNames(R);
  return Written.empty() ? nullptr : homeOf(Written.front());
}

/// A client that keeps an old name alive neither deprecates it nor declares its successor.
ArrayRef<const SourceFile *> Recorder::bundledHeaders(const Pack &P) {
  auto [It, IsNew] = Bundled.try_emplace(&P);
  if (!IsNew)
    return It->second;
  for (const Rule &R : P.Rules) {
    std::string Name = R.oldName();
    const SourceFile *Home = homeOf(Name);
    if (!Home || sourceLanguage(Home->Path))
      continue;
    const SourceFile *NewHome = homeOfNewName(R);
    const clang::MacroInfo *Macro = macroNamed(Name);
    if (NewHome == Home || (NewHome && NewHome->Owner == Home->Owner && !scopeOf(Name).empty()) ||
        llvm::any_of(Lookup.lookup(Name), [](const NamedDecl *D) { return D->isDeprecated(); }) ||
        (Macro && Recorded.preprocessor().getIdentifierInfo(Name)->isDeprecatedMacro()))
      appendUnique(It->second, Home);
  }
  return It->second;
}

void Recorder::claim(Occurrence &Occ, const Rule &R, SourceLocation Declaration, bool Local) {
  Occ.Kind = OccurrenceKind::Legacy;
  Occ.Rule = R.Id;
  const auto *Header = R.action<ReplaceHeader>();
  Occ.JoinsAllUses = R.renamesDeclaration() || (Header && Header->WithFile);
  Occ.AffectsOtherCode = R.edits() && (Header || !R.Includes.empty() || !R.Helper.empty());
  Occ.Removed = Declaration.isValid() && Recorded.isInShim(Declaration, R);
  if (const SourceFile *Home = Recorded.spellingOf(SM.getExpansionLoc(Declaration)).File) {
    Occ.DeclaredIn = Home->Path;
    Occ.PrivateCopy = Local && sourceLanguage(Home->Path) && Home != homeOfNewName(R);
    Occ.IsBundled = !R.Parent->Builtin && llvm::is_contained(bundledHeaders(*R.Parent), Home);
  }
}

StringRef Recorder::missingHeaderThatMayDeclare(const Occurrence &Occ, const Rule &R,
                                                SourceLocation Loc) const {
  std::optional<unsigned> Index = Recorded.indexOf(Loc);
  bool IsQualified = Index && llvm::is_contained({"::", ".", "->"}, Recorded.text(*Index - 1));
  auto Missing = llvm::find_if_not(Recorded.MissingHeaders, std::mem_fn(&Diagnostic::InLibrary));
  if (!Occ.Removed || IsQualified || Missing == Recorded.MissingHeaders.end() ||
      Rules.targetOf(R).ownsName(Occ.Name))
    return "";
  return Missing->MissingHeader;
}

void Recorder::propose(Occurrence &Occ, const Rule &R, SourceLocation Loc,
                       function_ref<Expected<std::vector<Edit>>(Spelling)> MakeEdits) {
  Spelling At = Recorded.spellingOf(Loc);
  if (!R.edits() || !At.File || !Occ.Obstacle.empty())
    return;
  if (!StringRef(At.File->Text).substr(At.Offset).starts_with(Occ.Name)) {
    Occ.Obstacle = "the name is split across lines";
    return;
  }
  if (StringRef Header = missingHeaderThatMayDeclare(Occ, R, Loc); !Header.empty()) {
    Occ.Obstacle = "the missing header '" + Header.str() + "' may define this name too";
    return;
  }
  // A name that comes with an include cannot be looked for yet; verification will.
  if (!R.renamesDeclaration() && R.Includes.empty() && R.Helper.empty())
    for (StringRef Name : newNames(R))
      if (!Lookup.isDeclared(Name) && !Lookup.isDeclared(Rules.afterRenamedScopes(Name))) {
        Occ.Obstacle = "'" + Name.str() + "' is not declared in the headers in use";
        Occ.NewNameIsMissing = true;
        return;
      }
  if (Error Failed = MakeEdits(At).moveInto(Occ.Edits))
    Occ.Obstacle = toString(std::move(Failed));
  // Inside `namespace app::cuda`, the global `cuda::` has to be written `::cuda::`.
  for (Edit &E : Occ.Edits)
    for (Piece &P : E.Pieces)
      if (StringRef Text = P.Text; Text.ends_with("::") && !Text.starts_with("::") &&
                                   Lookup.isShadowed(Text.split("::").first, Loc))
        P.Text.insert(0, "::");
}

void Recorder::askAbout(Spelling At, const Extent &Old) {
  if (Old.empty() || At.File->Owner == Ownership::Foreign)
    return;
  auto [It, IsNew] = Queries.try_emplace({At.File->Path, At.Offset}, At.File->Path, At.Offset,
                                         Old.Kind, std::vector{Old.Whole});
  if (IsNew)
    for (ByteRange Operand : Old.Operands)
      It->second.Operands.push_back({Operand});
}

void Recorder::add(SourceLocation Loc, Occurrence Occ) {
  Spelling At = Recorded.spellingOf(Loc);
  SourceLocation Spelled = SM.getSpellingLoc(Loc);
  if (!At.File && !SM.getFileEntryRefForID(SM.getFileID(Spelled)) &&
      Occ.Kind == OccurrenceKind::Legacy) {
    Occ.Obstacle = SM.isWrittenInScratchSpace(Spelled)
                       ? "the name is pasted together by a macro"
                       : "the name comes from a definition on the command line";
    At = Recorded.spellingOf(SM.getFileLoc(Loc));
  } else if (At.File && SM.getFileLoc(Loc) != Spelled) {
    Occ.Expansion = describeLocation(SM.getFileLoc(Loc), SM);
    if (Occ.Kind != OccurrenceKind::Unrelated)
      llvm::append_range(Occ.EnclosingDefinitions, Recorded.enclosingMacros(Loc));
  }
  if (!At.File || (At.File->Owner == Ownership::Foreign && Occ.Kind != OccurrenceKind::Legacy))
    return;
  Occ.Offset = At.Offset;
  askAbout(At, Occ.Replaced);
  AffectsOtherCode |= Occ.AffectsOtherCode;
  Found[At.File].insert(std::move(Occ));
}

void Recorder::describeSites() {
  Sites = recordSites(llvm::to_vector_of<SiteQuery, 0>(llvm::make_second_range(Queries)), Context,
                      Recorded);
}

void Recorder::finish() {
  if (AffectsOtherCode)
    recordReferents(Sites, Context, Recorded);
  for (auto &[File, InFile] : Found)
    for (Occurrence Occ : InFile) {
      if (Occ.Kind == OccurrenceKind::Dependent && Detected.contains(Occ.Name))
        Occ.Obstacle =
            "a template tests for this name with decltype, requires or noexcept, and the "
            "test and the code that it selects have to change together";
      Recorded.Files[File].Occurrences.push_back(std::move(Occ));
    }
}

} // namespace tensorlift::codemod
