#include "plan/FallbackCommands.h"

#include "plan/Conditions.h"
#include "support/Files.h"
#include "support/Text.h"
#include "support/Words.h"
#include "units/Includes.h"

#include "clang/Basic/DiagnosticLex.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

constexpr size_t MaxMacroFallbacks = 2;
/// Each name is looked for in all the scripts.
constexpr size_t MaxComputedMacros = 8;
/// For a macro that a script computes. Most are sizes, and this one suits most of their assertions.
constexpr StringRef UsualSize = "64";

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

/// Whether the text of a script that the source's build may use passes the test.
bool anyScriptOf(const SourceFile &Source, const Project &P, function_ref<bool(StringRef)> Test) {
  namespace path = llvm::sys::path;
  return llvm::any_of(P.files(), [&](StringRef Path) {
    if (!isBuildScript(Path))
      return false;
    const StringRef Text = P.file(Path).Text;
    return (isUnder(Source.Path, path::parent_path(Path)) ||
            Text.contains(path::filename(Source.Path))) &&
           Test(Text);
  });
}

/// Whether such a script spells a definition of the flag's macro.
bool isDefinedByScript(StringRef Flag, const SourceFile &Source, const Project &P) {
  const StringRef Macro = macroOf(Flag);
  const llvm::Regex Definition(
      ("(-D ?|\\([\"']|(definitions|DEFINITIONS)[^)]*[( \t\n])" + Macro + "[^[:alnum:]_]").str());
  return Flag.starts_with("-D") && anyScriptOf(Source, P, [&](StringRef Text) {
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

/// Defines the undeclared names to which a script gives a value, as `f"-DHEADS={n}"` does.
void addValuesOfScripts(std::vector<Strings> &Ways, const Parse &Failed, const Project &P) {
  Strings Names, Flags;
  for (const Diagnostic &Error : Failed.Result.Diagnostics)
    if (isIdentifier(Error.Undeclared) && Names.size() != MaxComputedMacros)
      appendUnique(Names, Error.Undeclared);
  for (const std::string &Name : Names) {
    const std::string Start = "-D" + Name + "=";
    StringRef Value;
    auto GivesValue = [&](StringRef Text) {
      Value =
          Text.split(Start).second.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; });
      return Text.contains(Start);
    };
    if (!decides(Failed.TU, Start) && anyScriptOf(*Failed.TU.Main, P, GivesValue))
      Flags.push_back((Start + (Value.empty() ? UsualSize : Value)).str());
  }
  if (!Flags.empty())
    Ways.push_back(std::move(Flags));
}

/// Defines the macros that an `#error` insists on, if any script spells them.
void addRequiredMacros(std::vector<Strings> &Ways, const Parse &Failed, const Project &P,
                       const RuleSet &Rules) {
  const Diagnostic &Error = *Failed.Result.firstHardError();
  if (Error.Id != clang::diag::err_pp_hash_error || Error.Trail.empty())
    return;
  auto MayBeDefined = [&](StringRef Flag) {
    return !decides(Failed.TU, Flag) &&
           llvm::any_of(llvm::make_filter_range(P.files(), isBuildScript), [&](StringRef Path) {
             const StringRef Text = P.file(Path).Text;
             return containsWord(Text, macroOf(Flag)) || containsWord(Text, Flag.split('=').first);
           });
  };
  // Nested tests offer a choice, and the outermost is the usual one.
  const SourceFile &File = P.file(Error.Trail.front().Path);
  Strings Outermost;
  for (unsigned I = File.outline().branchAt(Error.Trail.front().Offset); I != WholeFile;
       I = File.outline().Branches[I].Parent)
    if (Strings Flags = flagsToSkip(File, I, Rules);
        !Flags.empty() && llvm::all_of(Flags, MayBeDefined))
      Outermost = std::move(Flags);
  if (!Outermost.empty())
    appendUnique(Ways, std::move(Outermost));
}

bool anyErrorMentions(const Parse &Failed, ArrayRef<StringRef> Words) {
  return llvm::any_of(Failed.Result.Diagnostics, [&](const Diagnostic &Error) {
    return llvm::any_of(
        Words, [&](StringRef Word) { return StringRef(Error.Message).contains_insensitive(Word); });
  });
}

/// Libraries include <omp.h> only in a build with OpenMP.
void addOpenMp(std::vector<Strings> &Ways, const Parse &Failed, const Project &P) {
  constexpr StringRef Flag = "-D_OPENMP=201511";
  auto EnablesIt = [](StringRef Text) {
    return Text.contains("-fopenmp") || Text.contains("OpenMP::");
  };
  if (anyErrorMentions(Failed, {"'omp_", "OpenMP"}) && !decides(Failed.TU, Flag) &&
      anyScriptOf(*Failed.TU.Main, P, EnablesIt))
    Ways.push_back({Flag.str()});
}

/// A builder's macros take operators from CUDA's 16-bit types. What CMake builds has no such
/// macros.
void addWithoutBuilder(std::vector<Strings> &Ways, const Parse &Failed, const Project &P) {
  const Unit &U = Failed.TU;
  Strings Flags;
  for (const Target *T : U.Targets)
    for (const std::string &Macro : T->BuiltBy.CudaMacros)
      if (std::string Flag = "-U" + macroOf(Macro).str();
          llvm::is_contained(U.Options.Macros, Macro) && !llvm::is_contained(U.ExtraDefines, Flag))
        Flags.push_back(std::move(Flag));
  if (Flags.empty() ||
      !anyErrorMentions(Failed, {"__half", "__nv_bfloat16", "no viable overloaded"}))
    return;
  bool IsNamed = false;
  for (StringRef Path : llvm::make_filter_range(P.files(), isBuildScript)) {
    const StringRef Text = P.file(Path).Text;
    const bool NamesIt = Text.contains(llvm::sys::path::filename(U.Main->Path));
    const bool ListsCuda = Text.contains(".cu\"") || Text.contains(".cu'");
    if (Path.ends_with(".py") && (NamesIt || (Path.ends_with("/setup.py") && ListsCuda)))
      return;
    IsNamed |= isCMakeScript(Path) && (NamesIt || Text.contains("*.cu"));
  }
  if (IsNamed)
    Ways.push_back(std::move(Flags));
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
  addRequiredMacros(Ways, Failed, P, Rules);
  addValuesOfScripts(Ways, Failed, P);
  addOpenMp(Ways, Failed, P);
  addWithoutBuilder(Ways, Failed, P);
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
