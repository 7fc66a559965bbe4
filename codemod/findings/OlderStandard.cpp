#include "findings/OlderStandard.h"

#include "flags/Standards.h"
#include "support/Files.h"

#include <set>

namespace tensorlift::codemod {
namespace {

bool failsAt(const Parse &Parsed, const Diagnostic &Error) {
  return std::ranges::count(Parsed.Result.Diagnostics, Error.Where, &Diagnostic::Where) != 0;
}

bool wasReadByOlderStandard(const Parse &Parsed, const Target &T) {
  return Parsed.TooOld && standardYear(Parsed.TU.Options.Standard) < 2000 + T.Standard;
}

/// `Old` is a parse that has the code, and that an older standard has let pass.
OutdatedSetting describe(const SourceFile &Main, const Parse &Old, const Target &T,
                         const std::string &Subject) {
  const Diagnostic &Error = *Old.TooOld;
  Token First = Main.outline().Tokens.empty() ? Token() : Main.outline().Tokens.front();
  OutdatedSetting Code{First.Offset, First.Length,
                       "C++" + StringRef(Old.TU.Options.Standard).split("++").second.str(),
                       "C++" + std::to_string(T.Standard)};
  Code.Obstacle = T.Library + " needs " + Code.New + ", and " + Subject + " code that needs " +
                  Code.Old + "; update that. " + Error.Where + ": " + Error.Message;
  return Code;
}

} // namespace

void findCodeForOlderStandard(
    const ParseList &Parses, const TargetScripts &Scripts, const Target &T,
    function_ref<void(const SourceFile &, const OutdatedSetting &)> Report) {
  // An error that a user of the target has too is built by the target's standard, whatever the
  // scripts say.
  std::map<StringRef, const Parse *> Proofs;
  for (const Parse &Old : Parses)
    if (Old.TooOld && llvm::any_of(Parses, [&](const Parse &Other) {
          return Other.TU.uses(T) && failsAt(Other, *Old.TooOld);
        }))
      Proofs.try_emplace(Old.TooOld->Where, &Old);

  std::set<const SourceFile *> Reported;
  for (const Parse &Parsed : Parses) {
    const Unit &U = Parsed.TU;
    if (U.Speculative || U.Main->Owner != Ownership::Given || Reported.contains(U.Main))
      continue;
    auto Proof = llvm::find_if(Proofs, [&](const auto &Known) {
      return Parsed.TooOld ? Parsed.TooOld->Where == Known.first
                           : failsAt(Parsed, *Known.second->TooOld);
    });
    if (Proof != Proofs.end())
      Report(*U.Main, describe(*U.Main, *Proof->second, T, "this file reads"));
    else if (const Script *By = wasReadByOlderStandard(Parsed, T) ? Scripts.building(U) : nullptr)
      Report(*U.Main, describe(*U.Main, Parsed, T,
                               displayPath(By->File.Path) +
                                   " may build this file with it too, but the file reads"));
    else
      continue;
    Reported.insert(U.Main);
  }
}

} // namespace tensorlift::codemod
