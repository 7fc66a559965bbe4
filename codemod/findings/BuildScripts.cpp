#include "findings/BuildScripts.h"

#include "plan/TargetScripts.h"
#include "scripts/GpuSettings.h"
#include "scripts/StandardSettings.h"
#include "support/Files.h"

#include <set>

namespace tensorlift::codemod {
namespace {

class ScriptChecker {
public:
  ScriptChecker(const Rule &R, const Project &P, const ParseList &Parses, const Toolchain &Tools)
      : R(R), T(Tools.targetOf(R)), P(P), Parses(Parses), Tools(Tools) {}

  std::vector<Finding> run() && {
    if (R.matchesSetting(BuildMatcher::Standard))
      checkStandard();
    else
      checkGpus();
    return std::move(Found);
  }

private:
  void add(const SourceFile &File, const OutdatedSetting &Setting) {
    Use At{&File, Setting.Offset, Setting.Length, &R};
    if (std::optional<Reason> Why = reasonToSkip(File))
      Found.emplace_back(At, std::move(*Why));
    else if (!R.edits())
      Found.emplace_back(At, Reason{Reason::OnlyAdvice, R.Advice});
    else if (!Setting.Obstacle.empty())
      Found.emplace_back(At, Reason{Reason::NoSafeEdit, Setting.Obstacle});
    else
      Found.emplace_back(At, Fix{{{At, Setting.Edits}}});
    Found.back().OldSpelling = Setting.Old;
    Found.back().NewSpelling = Setting.New;
  }

  void checkStandard() {
    // A script may mention the library, or something named like it, and still build nothing with
    // it.
    auto UsesTarget = [&](const Parse &Parsed) { return Parsed.TU.uses(T); };
    if (T.Standard == 0 || (!Parses.empty() && !P.isPartial() && llvm::none_of(Parses, UsesTarget)))
      return;
    const TargetScripts Scripts(P, T);
    for (const Script &S : Scripts.all())
      for (OutdatedSetting &Pin : findOldStandards(S, T.Standard)) {
        if (Pin.Obstacle.empty() && !T.MinVersion.empty())
          Pin.Obstacle = "an older " + T.Library +
                         " may not build with the new standard; remove the "
                         "pin, and each version supplies its own";
        add(S.File, Pin);
      }
    checkCodeThatIsTooOld(Scripts);
  }

  /// Reports each unit with code that the target's standard refuses, and an older one accepts.
  void checkCodeThatIsTooOld(const TargetScripts &Scripts) {
    auto FailsAt = [](const Parse &Parsed, const Diagnostic &Error) {
      return std::ranges::count(Parsed.Result.Diagnostics, Error.Where, &Diagnostic::Where) != 0;
    };
    // An error that a user of the target has too is built by the target's standard, whatever the
    // scripts say.
    std::map<StringRef, const Parse *> Proofs;
    for (const Parse &Old : Parses)
      if (Old.TooOld && llvm::any_of(Parses, [&](const Parse &Other) {
            return Other.TU.uses(T) && FailsAt(Other, *Old.TooOld);
          }))
        Proofs.try_emplace(Old.TooOld->Where, &Old);

    std::set<const SourceFile *> Reported;
    for (const Parse &Parsed : Parses) {
      const Unit &U = Parsed.TU;
      if (U.Speculative || U.Main->Owner != Ownership::Given || Reported.contains(U.Main))
        continue;
      auto Proof = llvm::find_if(Proofs, [&](const auto &Known) {
        return Parsed.TooOld ? Parsed.TooOld->Where == Known.first
                             : FailsAt(Parsed, *Known.second->TooOld);
      });
      if (Proof != Proofs.end())
        addTooOld(*U.Main, *Proof->second, "this file reads");
      else if (const Script *By = isOnlyOlder(Parsed) ? Scripts.building(U) : nullptr)
        addTooOld(*U.Main, Parsed,
                  displayPath(By->File.Path) +
                      " may build this file with it too, but the file reads");
      else
        continue;
      Reported.insert(U.Main);
    }
  }

  bool isOnlyOlder(const Parse &Parsed) const {
    return Parsed.TooOld && standardYear(Parsed.TU.Options.Standard) < 2000 + T.Standard;
  }

  /// `Old` is a parse that has the code, and that an older standard has let pass.
  void addTooOld(const SourceFile &Main, const Parse &Old, const std::string &Subject) {
    const Diagnostic &Error = *Old.TooOld;
    Token First = Main.outline().Tokens.empty() ? Token() : Main.outline().Tokens.front();
    OutdatedSetting Code{First.Offset, First.Length,
                         "C++" + StringRef(Old.TU.Options.Standard).split("++").second.str(),
                         "C++" + std::to_string(T.Standard)};
    Code.Obstacle = T.Library + " needs " + Code.New + ", and " + Subject + " code that needs " +
                    Code.Old + "; update that. " + Error.Where + ": " + Error.Message;
    add(Main, Code);
  }

  void checkGpus() {
    if (!Tools.Cuda)
      return;
    const TargetScripts Scripts(P, T);
    for (const Script &S : Scripts.all())
      for (const OutdatedSetting &Flag :
           findDroppedGpus(S, Scripts.all(), Tools.Cuda->oldestArchitecture(),
                           "CUDA " + Tools.Cuda->versionText()))
        add(S.File, Flag);
  }

  const Rule &R;
  const Target &T;
  const Project &P;
  const ParseList &Parses;
  const Toolchain &Tools;
  std::vector<Finding> Found;
};

} // namespace

std::vector<Finding> findInBuildScripts(const Project &P, const ParseList &Parses,
                                        const Toolchain &Tools, const RuleSet &Rules) {
  std::vector<Finding> Found;
  for (const Rule *R : Rules.active())
    if (R->matcher<BuildMatcher>())
      llvm::append_range(Found, ScriptChecker(*R, P, Parses, Tools).run());
  return Found;
}

} // namespace tensorlift::codemod
