// Collects the occurrences of one parse, with the steps that names and macros have in common.
#pragma once

#include "ast/Signatures.h"
#include "ast/Sites.h"

#include <set>

namespace clang {
class MacroInfo;
} // namespace clang

namespace tensorlift::codemod {

class NameLookup;

Occurrence occurrenceOf(const clang::Token &T, OccurrenceKind Kind);

class Recorder {
public:
  Recorder(clang::ASTContext &Context, RecordedPP &Recorded, NameLookup &Lookup,
           const RuleSet &Rules);

  /// Marks `Occ` as a use of `R`. `Local` tells whether its declaration ends with its file.
  void claim(Occurrence &Occ, const Rule &R, clang::SourceLocation Declaration, bool Local);
  /// Gives the use at `Loc` its edits, or else an obstacle.
  void propose(Occurrence &Occ, const Rule &R, clang::SourceLocation Loc,
               function_ref<Expected<std::vector<Edit>>(Spelling)> MakeEdits);
  /// The edits of a `Rename` for the name at `Loc`, which is spelled at `At`.
  Expected<std::vector<Edit>> rename(const Rule &R, Spelling At, clang::SourceLocation Loc,
                                     unsigned TemplateArgs);
  /// Notes the functions and variables whose type the edit at `Loc` changes.
  void noteRetyped(Occurrence &Occ, const Rule &R, clang::SourceLocation Loc);
  void add(clang::SourceLocation Loc, Occurrence Occ);

  /// Has `describeSites` describe this code. `add` does so for what an occurrence replaces.
  void askAbout(Spelling At, const Extent &Old);
  void describeSites();
  /// Hands the occurrences to the recorded files.
  void finish();

  /// Whether the tokens around the one at `Index` allow it to be a use of some rule.
  bool isPlausible(unsigned Index, bool CanBeMethod = true) const;
  /// The macro as it is defined at the end of the unit, or null.
  const clang::MacroInfo *macroNamed(StringRef Name) const;

  clang::ASTContext &Context;
  RecordedPP &Recorded;
  NameLookup &Lookup;
  const RuleSet &Rules;
  /// The dependent names that some template tests for.
  llvm::StringSet<> Detected;

private:
  /// The file in the project that declares or defines the name, if there is one.
  const SourceFile *homeOf(StringRef Name);
  /// The same for the rule's first new name.
  const SourceFile *homeOfNewName(const Rule &R);
  /// The headers in the project that show themselves to be copies of the pack's library.
  ArrayRef<const SourceFile *> bundledHeaders(const Pack &P);
  /// A name that the library has dropped may as well come from a header that was not found. Gives
  /// that header, or nothing.
  StringRef missingHeaderThatMayDeclare(const Occurrence &Occ, const Rule &R,
                                        clang::SourceLocation Loc) const;

  const clang::SourceManager &SM;
  Signatures Declared;
  std::map<const SourceFile *, std::set<Occurrence>> Found;
  std::map<std::pair<StringRef, unsigned>, SiteQuery> Queries;
  std::vector<TokenRun> Sites;
  std::map<const Pack *, std::vector<const SourceFile *>> Bundled;
  bool AffectsOtherCode = false;
};

} // namespace tensorlift::codemod
