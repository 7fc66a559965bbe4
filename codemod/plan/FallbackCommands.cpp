#include "plan/FallbackCommands.h"

#include "plan/Conditions.h"
#include "support/Files.h"
#include "support/Text.h"
#include "units/Includes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

constexpr size_t MaxMacroFallbacks = 2;

/// "GPU" for "no member named 'GPU' in namespace 'tv'".
StringRef nameIn(const Diagnostic &Error) {
  return StringRef(Error.Message).split('\'').second.split('\'').first;
}

StringRef macroOf(StringRef Flag) { return Flag.drop_front(2).split('=').first; }

bool decides(const Unit &U, StringRef Flag) {
  return llvm::any_of(llvm::concat<const std::string>(U.Options.Macros, U.ExtraDefines),
                      [&](StringRef Other) { return macroOf(Other) == macroOf(Flag); });
}

/// The flags that lead into the branch at `Offset`, unless the unit's own say otherwise.
Strings wayInto(const SourceFile &File, unsigned Offset, const Unit &U, const RuleSet &Rules) {
  const Strings Flags =
      flagsToEnter(File, File.outline().branchAt(Offset), Rules).value_or(BranchFlags()).Flags;
  return llvm::any_of(Flags, [&](StringRef Flag) { return decides(U, Flag); }) ? Strings() : Flags;
}

/// The flags that lead into skipped branches which spell `Name`.
std::vector<Strings> waysToSee(StringRef Name, const Parse &Failed, const Project &P,
                               const RuleSet &Rules) {
  std::vector<Strings> Ways;
  for (const FileEvidence &InFile : Failed.Result.Files) {
    const SourceFile &File = P.file(InFile.Path);
    for (const Token &T : File.outline().Tokens) {
      if (File.text(T) != Name || InFile.isActive(T.Offset))
        continue;
      if (Strings Flags = wayInto(File, T.Offset, Failed.TU, Rules); !Flags.empty())
        appendUnique(Ways, std::move(Flags));
    }
  }
  return Ways;
}

/// Whether a script that the source's build may use spells a definition of the flag's macro.
bool isDefinedByScript(StringRef Flag, const SourceFile &Source, const Project &P) {
  const StringRef Macro = macroOf(Flag);
  const llvm::Regex Definition(
      ("(-D ?|\\([\"']|(definitions|DEFINITIONS)[^)]*[( \t\n])" + Macro + "[^[:alnum:]_]").str());
  return Flag.starts_with("-D") && llvm::any_of(P.files(), [&](StringRef Path) {
           if (!isBuildScript(Path) || !isUnder(Source.Path, parentPath(Path)))
             return false;
           const StringRef Text = P.file(Path).Text;
           return Text.contains(Macro) && Definition.match(Text);
         });
}

/// Adds the macros that a build script may define, and that let in a header or other macros.
void addMacrosOfScripts(std::vector<Strings> &Ways, const Parse &Failed, const Project &P,
                        const RuleSet &Rules) {
  for (const FileEvidence &InFile : Failed.Result.Files) {
    const SourceFile &File = P.file(InFile.Path);
    for (const Directive &D : File.outline().Directives) {
      if ((D.Kind != Directive::Include && D.Kind != Directive::Define) || InFile.isActive(D.Begin))
        continue;
      Strings Flags = wayInto(File, D.Begin, Failed.TU, Rules);
      if (!Flags.empty() && !llvm::is_contained(Ways, Flags) &&
          llvm::all_of(Flags,
                       [&](StringRef Flag) { return isDefinedByScript(Flag, *Failed.TU.Main, P); }))
        Ways.push_back(std::move(Flags));
    }
  }
}

/// Folders are inferred from the project's own includes, and a third-party header may need more.
std::vector<Unit> withFoldersOfMissingHeaders(const Parse &Failed, const Project &P) {
  Unit U = Failed.TU;
  for (const Diagnostic &Error : Failed.Result.Diagnostics)
    if (Error.InLibrary && !Error.MissingHeader.empty())
      if (std::string Dir = bestDirectoryFor(Error.MissingHeader, U.Main->Path, P);
          !Dir.empty() && P.ownershipOf(Dir) == Ownership::Foreign)
        appendUnique(U.Options.SystemDirs, Dir);
  return U.Options == Failed.TU.Options ? std::vector<Unit>() : std::vector{U};
}

} // namespace

std::vector<Unit> fallbackCommands(const Parse &Failed, const Project &P, const RuleSet &Rules) {
  const Unit &U = Failed.TU;
  if (!U.IsInferred || !Failed.Result.firstHardError())
    return {};
  if (Failed.Result.missesHeader())
    return withFoldersOfMissingHeaders(Failed, P);
  std::vector<Unit> Fallbacks;
  std::vector<Strings> Ways = waysToSee(nameIn(*Failed.Result.firstHardError()), Failed, P, Rules);
  Ways.resize(std::min(Ways.size(), MaxMacroFallbacks));
  addMacrosOfScripts(Ways, Failed, P, Rules);
  for (const Strings &Flags : ArrayRef(Ways).take_front(2 * MaxMacroFallbacks))
    llvm::append_range(Fallbacks.emplace_back(U).ExtraDefines, Flags);
  if (U.HasDefaultStandard && U.Targets.empty()) {
    Fallbacks.emplace_back(U).Options.Standard = "gnu++17";
    if (U.Lang != Language::Cuda)
      Fallbacks.emplace_back(U).Options.Standard = "gnu++14";
  }
  return Fallbacks;
}

bool adoptFallback(Parse &Failed, Unit Fallback, Evidence Learned) {
  // An older standard has to explain everything, while a unit may lack several macros.
  bool IsOlder = Fallback.Options.Standard != Failed.TU.Options.Standard;
  if (!Failed.Result.firstHardError() || !Learned.Failure.empty() || Learned.missesHeader() ||
      (!Failed.Result.missesHeader() &&
       Learned.countHardErrors() >= (IsOlder ? 1 : Failed.Result.countHardErrors())))
    return false;
  if (IsOlder)
    Failed.TooOld = *Failed.Result.firstHardError();
  Failed.TU = std::move(Fallback);
  Failed.Result = std::move(Learned);
  return true;
}

Strings describeFallbacks(const ParseList &Parses) {
  std::map<std::string, std::vector<const Parse *>> ByFlag;
  for (const Parse &Parsed : Parses) {
    if (Parsed.TooOld)
      ByFlag["-std=" + Parsed.TU.Options.Standard].push_back(&Parsed);
    if (!Parsed.TU.Speculative && !Parsed.TU.ExtraDefines.empty())
      ByFlag[llvm::join(Parsed.TU.ExtraDefines, " ")].push_back(&Parsed);
  }
  Strings Sentences;
  for (const auto &[Flag, Users] : ByFlag)
    Sentences.push_back(
        displayPath(Users.front()->TU.Main->Path) + " was read with " + Flag +
        ", since it has errors without" +
        (Users.size() > 1 ? "; the same goes for " + counted(Users.size() - 1, "more file") : ""));
  return Sentences;
}

} // namespace tensorlift::codemod
