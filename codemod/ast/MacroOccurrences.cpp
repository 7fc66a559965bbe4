#include "ast/MacroOccurrences.h"

#include "ast/Messages.h"
#include "replace/MacroCalls.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"

namespace tensorlift::codemod {
namespace {

using clang::SourceLocation;

void recordQuotation(const RecordedPP::Quotation &Quoted, Recorder &Out) {
  Occurrence Occ = occurrenceOf(Quoted.Argument, OccurrenceKind::Quoted);
  Occ.Obstacle = "the macro '" + Quoted.Macro + "' also turns it into a string or part of a name";
  bool Matters = false;
  for (const Rule *R : Out.Rules.triggeredBy(Occ.Name))
    if (llvm::any_of(Quoted.Receivers,
                     [&](StringRef Macro) { return R->Parent->isMessageMacro(Macro); }))
      appendUnique(Occ.MessageFor, R->Parent->Name);
    else
      Matters = true;
  if (Matters)
    Out.add(Quoted.Argument.getLocation(), std::move(Occ));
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

/// Whether the call has too few arguments for `R`, and another rule for the macro names fewer.
bool leavesToShorterRule(const Rule &R, SourceLocation Name, const Recorder &Out) {
  Spelling At = Out.Recorded.spellingOf(Name);
  if (!R.pattern() || R.replacesObjectLikeMacro() || !At.File)
    return false;
  size_t Arity = R.matcher<MacroMatcher>()->arity();
  auto IsShorter = [&](const Rule *Other) {
    const auto *M = Other->matcher<MacroMatcher>();
    return M && M->Call && !Other->replacesObjectLikeMacro() && M->arity() < Arity;
  };
  return llvm::any_of(Out.Rules.triggeredBy(R.trigger()), IsShorter) && countArguments(At) < Arity;
}

auto macroRulesFor(const RecordedPP::MacroUse &Use, const Recorder &Out) {
  StringRef Name = Use.Name.getIdentifierInfo()->getName();
  return llvm::filter_to_vector(Out.Rules.triggeredBy(Name), [&](const Rule *R) {
    return R->matcher<MacroMatcher>() && !Out.Recorded.Preempted.contains(Name) &&
           !leavesToShorterRule(*R, Use.Name.getLocation(), Out) &&
           (!R->matchesOnlyIfRemoved() || Out.Recorded.isInShim(Use.Definition, *R));
  });
}

/// The first rule for the macro that does more than add a semicolon, or null.
const Rule *ruleFor(const RecordedPP::MacroUse &Use, const Recorder &Out) {
  for (const Rule *R : macroRulesFor(Use, Out))
    if (!R->action<AddSemicolon>())
      return R;
  return nullptr;
}

Extent extentOf(const Rule &R, const RecordedPP::MacroUse &Use, Spelling At) {
  if (R.renamesDeclaration() || !(R.action<Rename>() || R.action<Replace>()))
    return {};
  return macroExtent(R, *At.File, At.Offset,
                     Use.End != Use.Name.getLocation() ||
                         (R.action<Replace>() && !R.replacesObjectLikeMacro()));
}

/// The semicolon belongs after the outermost macro call that ends with this one.
void recordMissingSemicolon(const Rule &R, const RecordedPP::MacroUse &Use, Recorder &Out) {
  const clang::SourceManager &SM = Out.Recorded.sources();
  SourceLocation Name = Use.Name.getLocation(), End = Use.End;
  while (Name.isMacroID() && SM.getFileLoc(Name) != SM.getSpellingLoc(Name)) {
    Spelling Last = Out.Recorded.spellingOf(End);
    const Directive *Body = Last.File ? Last.File->outline().directiveAt(Last.Offset) : nullptr;
    if (!Body || Body->End != Last.Offset + 1)
      break;
    while (SM.isMacroArgExpansion(Name))
      Name = SM.getImmediateSpellingLoc(Name);
    End = SM.getImmediateExpansionRange(Name).getEnd();
    Name = SM.getImmediateExpansionRange(Name).getBegin();
  }
  Spelling At = Out.Recorded.spellingOf(Name);
  std::optional<Edit> Semicolon = At.File ? missingSemicolon(*At.File, At.Offset) : std::nullopt;
  if (!Semicolon)
    return;
  // Under a name of its own, since the token also has an occurrence that needs no rename.
  Occurrence Occ;
  Occ.Name = ";";
  Out.claim(Occ, R, Use.Definition, /*Local=*/true);
  Occ.Edits = {std::move(*Semicolon)};
  Out.add(Name, std::move(Occ));
}

/// The rule is about the library's macro, and not about another that has taken its name.
void noteOwnDefinition(Occurrence &Occ, const Rule &R, const RecordedPP::MacroUse &Use,
                       const RecordedPP &Recorded) {
  const clang::SourceManager &SM = Recorded.sources();
  if (SM.isWrittenInCommandLineFile(Use.Definition))
    Occ.Obstacle = "the macro is defined on the command line, and may differ from the library's";
  const SourceFile *Home = Recorded.spellingOf(Use.Definition).File;
  if (!Home || Home->Owner == Ownership::Foreign)
    return;
  for (const clang::MacroDirective *Earlier =
           Recorded.preprocessor().getLocalMacroDirectiveHistory(Use.Name.getIdentifierInfo());
       Earlier; Earlier = Earlier->getPrevious())
    Occ.PrivateCopy |= isa<clang::DefMacroDirective>(Earlier) &&
                       SM.isInSystemHeader(Earlier->getLocation()) &&
                       !Recorded.isInProject(Earlier->getLocation()) &&
                       !Recorded.isInShim(Earlier->getLocation(), R);
}

void recordMacro(const RecordedPP::MacroUse &Use, Recorder &Out) {
  SourceLocation Loc = Use.Name.getLocation();
  Occurrence Occ = occurrenceOf(Use.Name, OccurrenceKind::Unrelated);
  Occ.Named = "the macro " + Occ.Name;
  const Rule *R = ruleFor(Use, Out);
  for (const Rule *Earlier : macroRulesFor(Use, Out)) {
    if (Earlier == R)
      break;
    recordMissingSemicolon(*Earlier, Use, Out);
  }
  if (R) {
    Out.claim(Occ, *R, Use.Definition, /*Local=*/true);
    if (!R->renamesDeclaration() && !R->Parent->Builtin)
      noteOwnDefinition(Occ, *R, Use, Out.Recorded);
    if (R->replacesObjectLikeMacro() && Use.End != Loc)
      Occ.Obstacle = "the macro takes arguments, and the rule names none";
    if (!R->action<AddIncludes>())
      Out.propose(Occ, *R, Loc, [&](Spelling At) {
        Occ.Replaced = extentOf(*R, Use, At);
        return macroEdits(*R, *At.File, At.Offset, Out.Recorded.Files[At.File].sitesAt(At.Offset));
      });
    Out.noteRetyped(Occ, *R, Loc);
  }
  Out.add(Loc, std::move(Occ));
}

} // namespace

void recordQuotations(Recorder &Out) {
  llvm::DenseSet<SourceLocation> Calls;
  for (const RecordedPP::Quotation &Quoted : Out.Recorded.Quotations)
    if (!Quoted.Receivers.empty())
      Calls.insert(Quoted.Call);
  llvm::DenseSet<SourceLocation> Messages = findMessageMacros(Calls, Out.Context, Out.Recorded);
  for (const RecordedPP::Quotation &Quoted : Out.Recorded.Quotations)
    if (Quoted.Receivers.empty() || !Messages.contains(Quoted.Call))
      recordQuotation(Quoted, Out);
}

void askAboutMacroCalls(Recorder &Out) {
  for (const RecordedPP::MacroUse &Use : Out.Recorded.MacroUses)
    if (const Rule *R = ruleFor(Use, Out))
      if (Spelling At = Out.Recorded.spellingOf(Use.Name.getLocation()); At.File)
        Out.askAbout(At, extentOf(*R, Use, At));
}

void recordMacroCalls(Recorder &Out) {
  for (const RecordedPP::MacroUse &Use : Out.Recorded.MacroUses)
    recordMacro(Use, Out);
}

} // namespace tensorlift::codemod
