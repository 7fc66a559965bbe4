#include "plan/FallbackCommands.h"

#include "plan/Conditions.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

constexpr size_t MaxMacroFallbacks = 2;

/// "GPU" for "no member named 'GPU' in namespace 'tv'".
StringRef nameIn(const Diagnostic &Error) {
  return StringRef(Error.Message).split('\'').second.split('\'').first;
}

bool decides(const Unit &U, StringRef Flag) {
  auto MacroOf = [](StringRef Text) { return Text.drop_front(2).split('=').first; };
  return llvm::any_of(llvm::concat<const std::string>(U.Options.Macros, U.ExtraDefines),
                      [&](StringRef Other) { return MacroOf(Other) == MacroOf(Flag); });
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
      Strings Flags = flagsToEnter(File, File.outline().branchAt(T.Offset), Rules)
                          .value_or(BranchFlags())
                          .Flags;
      if (!Flags.empty() &&
          llvm::none_of(Flags, [&](StringRef Flag) { return decides(Failed.TU, Flag); }))
        appendUnique(Ways, std::move(Flags));
    }
  }
  return Ways;
}

} // namespace

std::vector<Unit> fallbackCommands(const Parse &Failed, const Project &P, const RuleSet &Rules) {
  const Unit &U = Failed.TU;
  if (!U.IsInferred || !Failed.Result.firstHardError() || Failed.Result.missesHeader())
    return {};
  std::vector<Unit> Fallbacks;
  std::vector<Strings> Ways = waysToSee(nameIn(*Failed.Result.firstHardError()), Failed, P, Rules);
  for (const Strings &Flags : ArrayRef(Ways).take_front(MaxMacroFallbacks))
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
      Learned.countHardErrors() >= (IsOlder ? 1 : Failed.Result.countHardErrors()))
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
