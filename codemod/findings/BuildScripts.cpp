#include "findings/BuildScripts.h"

#include "scripts/GpuSettings.h"
#include "scripts/StandardSettings.h"

#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

class ScriptChecker {
public:
  ScriptChecker(const Rule &R, const Project &P, const ParseList &Parses, const Toolchain &Tools)
      : R(R), T(Tools.targetOf(R)), P(P), Parses(Parses), Tools(Tools) {}

  std::vector<Finding> run() && {
    if (R.matcher<StandardMatcher>())
      checkStandard();
    else if (R.matcher<GpuMatcher>())
      checkGpus();
    else
      checkModule();
    return std::move(Found);
  }

private:
  /// The given scripts that build against the target.
  std::vector<const SourceFile *> buildScripts() const {
    auto Mentions = [&](StringRef Path, StringRef Word) {
      return !Word.empty() && StringRef(P.file(Path).Text).contains_insensitive(Word);
    };
    // CMake settings are inherited, so a file that never names the target can still pin its
    // standard.
    bool CMakeUsesTarget = llvm::any_of(P.files(), [&](StringRef Path) {
      return isCMakeScript(Path) && Mentions(Path, T.Package);
    });
    std::vector<const SourceFile *> Scripts;
    for (StringRef Path : llvm::make_filter_range(P.files(), isBuildScript)) {
      bool IsSetup = llvm::sys::path::filename(Path) == "setup.py";
      if (P.ownershipOf(Path) == Ownership::Given &&
          (isCMakeScript(Path) ? CMakeUsesTarget
                               : Mentions(Path, IsSetup ? T.Package : T.BuiltBy.Module)))
        Scripts.push_back(&P.file(Path));
    }
    return Scripts;
  }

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
    for (const SourceFile *File : buildScripts())
      for (OutdatedSetting &Pin : findOldStandards(Script(*File), T.Standard)) {
        if (Pin.Obstacle.empty() && !T.MinVersion.empty())
          Pin.Obstacle = "an older " + T.Library +
                         " may not build with the new standard; remove the "
                         "pin, and each version supplies its own";
        add(*File, Pin);
      }
    checkCodeThatIsTooOld();
  }

  /// Reports each unit with code that the target's standard refuses, and an older one accepts.
  void checkCodeThatIsTooOld() {
    auto FailsAt = [](const Parse &Parsed, const Diagnostic &Error) {
      return std::ranges::count(Parsed.Result.Diagnostics, Error.Where, &Diagnostic::Where) != 0;
    };
    // Only an error that a user of the target has too is known to be built by the target's
    // standard.
    std::map<StringRef, const Parse *> Proofs;
    for (const Parse &Old : Parses)
      if (Old.TooOld && llvm::any_of(Parses, [&](const Parse &Other) {
            return Other.TU.uses(T) && FailsAt(Other, *Old.TooOld);
          }))
        Proofs.try_emplace(Old.TooOld->Where, &Old);

    for (const Parse &Parsed : Parses)
      for (const auto &[Where, Old] : Proofs) {
        const SourceFile &Main = *Parsed.TU.Main;
        if (Parsed.TU.Speculative || Main.Owner != Ownership::Given ||
            !(Parsed.TooOld ? Parsed.TooOld->Where == Where : FailsAt(Parsed, *Old->TooOld)))
          continue;
        Token First = Main.outline().Tokens.empty() ? Token() : Main.outline().Tokens.front();
        OutdatedSetting Code{First.Offset, First.Length,
                             "C" + Old->TU.Options.Standard.substr(StringRef("gnu").size()),
                             "C++" + std::to_string(T.Standard)};
        Code.Obstacle = T.Library + " needs " + Code.New +
                        ", and this file reads code that needs " + Code.Old + "; update that. " +
                        Where.str() + ": " + Old->TooOld->Message;
        add(Main, Code);
        break;
      }
  }

  void checkGpus() {
    if (!Tools.Cuda)
      return;
    for (const SourceFile *File : buildScripts())
      for (const OutdatedSetting &Flag :
           findDroppedGpus(Script(*File), Tools.Cuda->oldestArchitecture(),
                           "CUDA " + Tools.Cuda->versionText()))
        add(*File, Flag);
  }

  void checkModule() {
    StringRef Module = R.subject();
    for (StringRef Path : P.files())
      if (Path.ends_with(".py") && P.ownershipOf(Path) == Ownership::Given &&
          StringRef(P.file(Path).Text).contains(Module))
        for (unsigned Offset : Script(P.file(Path)).findDottedName(Module))
          add(P.file(Path), {Offset, static_cast<unsigned>(Module.size()), Module.str()});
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
    if (R->isAboutBuildScripts())
      llvm::append_range(Found, ScriptChecker(*R, P, Parses, Tools).run());
  return Found;
}

} // namespace tensorlift::codemod
