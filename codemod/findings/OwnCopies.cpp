#include "findings/OwnCopies.h"

#include "plan/Conditions.h"
#include "source/Declarations.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

/// Each definition as its tokens, so that layout and comments do not count.
Strings definitionsIn(const SourceFile &File, StringRef Macro) {
  Strings Texts;
  if (StringRef(File.Text).contains(Macro))
    for (const Directive &D : File.outline().Directives)
      if (D.Kind == Directive::Define && D.Name == Macro) {
        std::string &Text = Texts.emplace_back();
        for (const Token &T : File.outline().tokensIn(D.NameOffset, D.End))
          Text += File.text(T).str() + " ";
      }
  return Texts;
}

bool haveNoneInCommon(const Strings &A, const Strings &B) {
  return std::ranges::find_first_of(A, B) == A.end();
}

/// The folder inside the project that the build has named as a library's and that declares the
/// name. Empty if there is none.
StringRef systemFolderOf(UnitOccurrence Seen, const Project &P) {
  for (const std::string &Folder : Seen.From->TU.NamedSystemDirs)
    if (isUnder(Seen.Occ->DeclaredIn, Folder) &&
        llvm::none_of(P.roots(), [&](StringRef Root) { return isUnder(Root, Folder); }))
      return Folder;
  return "";
}

} // namespace

OwnCopies::OwnCopies(const OccurrenceIndex &Files, const Project &P, const RuleSet &Rules)
    : P(P), Rules(Rules) {
  for (const FileOccurrences &Merged : llvm::make_second_range(Files))
    for (const auto &[Key, Site] : Merged.Sites)
      for (UnitOccurrence Seen : Site)
        if (Seen.Occ->Kind == OccurrenceKind::Legacy && isBundled(Seen)) {
          StringRef Folder = systemFolderOf(Seen, P);
          appendUnique(LibraryPaths[Rules.find(Seen.Occ->Rule)->Parent],
                       Folder.empty() ? StringRef(Seen.Occ->DeclaredIn) : Folder);
        }
}

/// A built-in pack's library is found on the machine, so what the project declares is never that.
bool OwnCopies::isBundled(UnitOccurrence Seen) {
  const Pack &From = *Rules.find(Seen.Occ->Rule)->Parent;
  if (!From.External || From.Builtin || Seen.Occ->DeclaredIn.empty() || Seen.Occ->PrivateCopy)
    return false;
  Ownership Owner = P.file(Seen.Occ->DeclaredIn).Owner;
  return Owner != Ownership::Foreign &&
         (Seen.Occ->IsBundled || Owner == Ownership::Excluded ||
          !systemFolderOf(Seen, P).empty()) &&
         !differsFromLibrary(Seen);
}

bool OwnCopies::isOwnCopy(UnitOccurrence Seen) {
  const Rule &R = *Rules.find(Seen.Occ->Rule);
  bool IsInProject =
      !Seen.Occ->DeclaredIn.empty() && P.file(Seen.Occ->DeclaredIn).Owner != Ownership::Foreign;
  if (!R.Parent->External)
    return !R.renamesDeclaration() && (Seen.Occ->PrivateCopy || (IsInProject && isOwnMacro(Seen)));
  return IsInProject ? !isBundled(Seen) : R.matcher<MacroMatcher>() && hasFallback(Seen);
}

bool OwnCopies::isAliasOfCheck(UnitOccurrence Seen) {
  const Rule &R = *Rules.find(Seen.Occ->Rule);
  auto IsAlias = [&](StringRef Definition) {
    StringRef Body = Definition.split(' ').second.rtrim();
    return Body != "assert" && isIdentifier(Body) && R.Parent->isMessageMacro(Body);
  };
  return R.Parent->External && R.matcher<MacroMatcher>() && hasFallback(Seen) &&
         llvm::all_of(llvm::make_second_range(inProject(R.subject())),
                      [&](const Strings &Texts) { return llvm::all_of(Texts, IsAlias); });
}

std::string OwnCopies::explain(UnitOccurrence Seen) const {
  const Rule &R = *Rules.find(Seen.Occ->Rule);
  if (R.Parent->Builtin || Seen.Occ->DeclaredIn.empty() || sourceLanguage(Seen.Occ->DeclaredIn))
    return "";
  std::string Text = "it is the project's own, from " + displayPath(Seen.Occ->DeclaredIn);
  return R.matcher<MacroMatcher>() && !R.Parent->External
             ? Text
             : Text + "; if that is a copy of the library, give its folder with -isystem";
}

/// The shim got in first, but in the real build the project's fallback is what counts.
bool OwnCopies::hasFallback(UnitOccurrence Seen) {
  const Rule &R = *Rules.find(Seen.Occ->Rule);
  auto [It, IsNew] = HasFallback.try_emplace({Seen.From, &R});
  if (IsNew)
    It->second = llvm::any_of(Seen.From->Result.Files, [&](const FileEvidence &InFile) {
      const SourceFile &File = P.file(InFile.Path);
      return File.Owner != Ownership::Foreign && definesFallback(File, R.subject());
    });
  return It->second;
}

const OwnCopies::Definitions &OwnCopies::inProject(StringRef Macro) {
  auto [It, IsNew] = Defined.try_emplace({"", Macro});
  if (IsNew)
    for (const std::string &Path : llvm::make_filter_range(P.files(), isCode))
      if (Strings Texts = definitionsIn(P.file(Path), Macro); !Texts.empty())
        It->second[Path] = std::move(Texts);
  return It->second;
}

const OwnCopies::Definitions &OwnCopies::inFolder(const std::string &Folder, StringRef Macro) {
  auto [It, IsNew] = Defined.try_emplace({Folder, Macro});
  if (!IsNew)
    return It->second;
  std::error_code Failed;
  for (llvm::sys::fs::recursive_directory_iterator Entry(Folder, Failed, /*follow_symlinks=*/false),
       End;
       !Failed && Entry != End; Entry.increment(Failed))
    if (const std::string &Path = Entry->path();
        isHeader(Path) && P.ownershipOf(Path) == Ownership::Foreign)
      if (Strings Texts = definitionsIn({Path, readFileOrEmpty(Path), Ownership::Foreign}, Macro);
          !Texts.empty())
        It->second[Path] = std::move(Texts);
  return It->second;
}

/// Whether the library in the unit's include folders has such a macro, and defines it otherwise.
/// The unit need not include that header.
bool OwnCopies::differsFromLibrary(UnitOccurrence Seen) {
  const Rule &R = *Rules.find(Seen.Occ->Rule);
  if (!R.matcher<MacroMatcher>() || R.Parent->Builtin)
    return false;
  const Flags &Given = Seen.From->TU.Options;
  Strings Theirs;
  for (const std::string &Folder : llvm::concat<const std::string>(
           Given.IncludeDirs, Given.SystemDirs, Rules.targetOf(R).IncludeDirs))
    if (P.ownershipOf(Folder) == Ownership::Foreign)
      for (const Strings &Texts : llvm::make_second_range(inFolder(Folder, R.subject())))
        llvm::append_range(Theirs, Texts);
  return !Theirs.empty() &&
         haveNoneInCommon(definitionsIn(P.file(Seen.Occ->DeclaredIn), R.subject()), Theirs);
}

/// For a pack whose library may be the project itself, which would define its macro in a header.
bool OwnCopies::isOwnMacro(UnitOccurrence Seen) {
  const Rule &R = *Rules.find(Seen.Occ->Rule);
  if (!R.matcher<MacroMatcher>())
    return false;
  if (differsFromLibrary(Seen))
    return true;
  const Definitions &All = inProject(R.subject());
  auto Own = All.find(Seen.Occ->DeclaredIn);
  return Own != All.end() && sourceLanguage(Own->first) &&
         llvm::any_of(All, [&](const auto &Other) {
           return !sourceLanguage(Other.first) && haveNoneInCommon(Own->second, Other.second);
         });
}

std::string OwnCopies::findRivalMacro(UnitOccurrence Seen) {
  const Rule &R = *Rules.find(Seen.Occ->Rule);
  if (!R.matcher<MacroMatcher>() || R.renamesDeclaration() || R.Parent->Builtin ||
      Seen.Occ->DeclaredIn.empty() || Seen.Occ->IsBundled)
    return "";
  const Definitions &All = inProject(R.subject());
  auto Own = All.find(Seen.Occ->DeclaredIn);
  if (Own != All.end())
    for (const auto &[Path, Texts] : All)
      if (!sourceLanguage(Path) && haveNoneInCommon(Own->second, Texts))
        return displayPath(Own->first) + " and " + displayPath(Path) +
               " define the macro differently, and the rule can mean only one of them";
  return "";
}

bool OwnCopies::isInLibrary(UnitOccurrence Seen, const SourceFile &File) {
  // A library calls the overrides and hooks of its clients, by whichever names it supports.
  if (File.Owner == Ownership::Foreign && Seen.Occ->InLibraryCode &&
      !Rules.find(Seen.Occ->Rule)->renamesDeclaration())
    return true;
  return isLibraryFile(File, *Rules.find(Seen.Occ->Rule)) ||
         (Seen.Occ->InLibraryCode && isBundled(Seen));
}

bool OwnCopies::isLibraryFile(const SourceFile &File, const Rule &R) const {
  auto It = LibraryPaths.find(R.Parent);
  return It != LibraryPaths.end() && isUnderAny(File.Path, It->second);
}

Strings findLibraryFolders(const Rule &R, const Project &P) {
  auto IsLeftAlone = [&](StringRef Path) {
    return llvm::is_contained({Ownership::Foreign, Ownership::Excluded}, P.ownershipOf(Path)) &&
           isUnderAny(Path, P.roots());
  };
  const std::string Name = R.oldName();
  StringRef Class = lastComponent(scopeOf(Name));
  Strings Folders;
  for (const std::string &Path : llvm::concat<const std::string>(P.skippedSources(), P.files())) {
    if (!isHeader(Path) || !IsLeftAlone(Path) ||
        !StringRef(P.file(Path).Text).contains(R.trigger()) ||
        findDeclarations(P.file(Path), Class).empty())
      continue;
    // A folder such as third_party holds several libraries, each in a folder of its own.
    std::string Folder = parentPath(Path);
    while (IsLeftAlone(parentPath(parentPath(Folder))))
      Folder = parentPath(Folder);
    appendUnique(Folders,
                 llvm::sys::path::filename(Folder) == "include" ? parentPath(Folder) : Folder);
  }
  return Folders;
}

} // namespace tensorlift::codemod
