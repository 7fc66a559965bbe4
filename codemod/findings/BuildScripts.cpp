#include "findings/BuildScripts.h"

#include "findings/OlderStandard.h"
#include "flags/Nvcc.h"
#include "flags/Standards.h"
#include "plan/MissingStandards.h"
#include "scripts/BuildFolders.h"
#include "scripts/CMakePolicies.h"
#include "scripts/FlagSettings.h"
#include "scripts/GpuSettings.h"
#include "scripts/RelativeIncludes.h"
#include "scripts/Sources.h"
#include "scripts/StandardSettings.h"
#include "scripts/StringAbi.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <functional>
#include <set>

namespace tensorlift::codemod {
namespace {

bool readsCudaTemplates(const Unit &U) {
  return llvm::any_of(U.Reaches, [](const SourceFile *File) {
    return llvm::any_of(File->outline().Directives, [](const Directive &D) {
      return D.Kind == Directive::Include &&
             (D.Name.starts_with("thrust/") || D.Name.starts_with("cub/") ||
              D.Name.starts_with("cuda/std/"));
    });
  });
}

class ScriptChecker {
public:
  ScriptChecker(const Rule &R, const Project &P, const ParseList &Parses, const Toolchain &Tools,
                const TargetScripts &Scripts)
      : R(R), T(Tools.targetOf(R)), P(P), Parses(Parses), Tools(Tools), Scripts(Scripts) {}

  /// `AllDropped` are the flags of all such rules.
  std::vector<Finding> run(ArrayRef<StringRef> AllDropped) && {
    const BuildMatcher &Setting = *R.matcher<BuildMatcher>();
    switch (Setting.Kind) {
    case BuildMatcher::Standard:
      checkStandard();
      checkCudaStandard();
      break;
    case BuildMatcher::Gpu:
      checkGpus();
      break;
    case BuildMatcher::StringAbi:
      checkAbi();
      break;
    case BuildMatcher::CMakeVersion:
      checkPolicies();
      break;
    case BuildMatcher::RelativeInclude:
      checkIncludes();
      break;
    case BuildMatcher::BuildFolder:
      checkBuildFolders();
      break;
    case BuildMatcher::Flag:
      checkFlag(Setting, AllDropped);
      break;
    }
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
      Found.emplace_back(At, Fix{{{At, Setting.Edits, Setting.Imports}}});
    Found.back().OldSpelling = Setting.Old;
    Found.back().NewSpelling = Setting.New;
  }

  /// A script may mention the library, or something named like it, and still build nothing with it.
  bool mayUseTarget() const {
    return Parses.empty() || P.isPartial() ||
           llvm::any_of(Parses, [&](const Parse &Parsed) { return Parsed.TU.uses(T); });
  }

  /// Adds a setting that is right for the installed version only, unless an older one matters too.
  void addForThisVersion(const SourceFile &File, const OutdatedSetting &Setting, const Twine &Why) {
    const bool Stands = T.MinVersion.empty() || !Setting.Obstacle.empty();
    add(File, Stands ? Setting : refusedSetting(Setting, "an older " + T.Library + " may " + Why));
  }

  void checkStandard() {
    if (T.Standard == 0 || !mayUseTarget())
      return;
    for (const Script &S : Scripts.all()) {
      if (!Scripts.usesTarget(S))
        continue;
      for (const OutdatedSetting &Pin : findOldStandards(S, Scripts.variables(), T.Standard))
        if (Scripts.usesTarget(S, Pin.Offset))
          addForThisVersion(S.File, Pin,
                            "not build with the new standard; remove the pin, and each version "
                            "supplies its own");
      for (const OutdatedSetting &Gap : findMissingStandards(S, Scripts, T))
        addForThisVersion(S.File, Gap, "not build with it; choose the standard by the version");
    }
    findCodeForOlderStandard(Parses, Scripts, T, std::bind_front(&ScriptChecker::add, this));
  }

  void checkCudaStandard() {
    constexpr unsigned Toolkit = 13000, Needed = 17;
    // One rule is enough for all targets.
    if (!R.Parent->Builtin || !Tools.Cuda || Tools.Cuda->Version < Toolkit)
      return;
    std::vector<const Script *> Builders;
    for (const Parse &Parsed : Parses)
      if (!Parsed.TU.uses(T) && readsCudaTemplates(Parsed.TU))
        for (const Script &S : Scripts.all())
          if (mayBuild(S, Parsed.TU.Main->Path))
            appendUnique(Builders, &S);
    for (const Script &S : Scripts.all()) {
      if (llvm::none_of(Builders, [&](const Script *By) { return Scripts.areOneBuild(S, *By); }))
        continue;
      for (const OutdatedSetting &Pin : findOldStandards(S, Scripts.variables(), Needed))
        if (T.Standard < Needed || !mayUseTarget() || !Scripts.usesTarget(S, Pin.Offset))
          add(S.File, Pin);
    }
  }

  void checkGpus() {
    if (!Tools.Cuda)
      return;
    for (const Script &S : Scripts.all())
      for (const OutdatedSetting &Flag :
           findDroppedGpus(S, Scripts.variables(), Tools.Cuda->oldestArchitecture(),
                           "CUDA " + Tools.Cuda->versionText()))
        add(S.File, Flag);
  }

  void checkAbi() {
    if (!T.UsesCxx11Abi || !mayUseTarget())
      return;
    constexpr StringRef Why = "have the other ABI; remove the macro, or ask the library for it";
    const bool IsSpelled = llvm::any_of(Scripts.all(), [](const Script &S) {
      return StringRef(S.File.Text).contains(StringAbiMacro);
    });
    for (const Script &S : Scripts.all())
      if (IsSpelled && Scripts.usesTarget(S))
        for (const OutdatedSetting &Flag : findWrongAbi(S, Scripts.variables(), *T.UsesCxx11Abi))
          if (Scripts.usesTarget(S, Flag.Offset))
            addForThisVersion(S.File, Flag, Why);
    std::set<const SourceFile *> Seen;
    for (const Parse &Parsed : Parses)
      for (const SourceFile *File : Parsed.TU.Reaches)
        if (Parsed.TU.uses(T) && File->Owner == Ownership::Given && Seen.insert(File).second)
          for (const OutdatedSetting &Macro : findWrongAbi(*File, *T.UsesCxx11Abi))
            addForThisVersion(*File, Macro, Why);
  }

  void checkPolicies() {
    if (!mayUseTarget())
      return;
    for (const Script &S : Scripts.all())
      for (const OutdatedSetting &Policy : findDroppedPolicies(S))
        add(S.File, Policy);
    if (!Found.empty() && !installedCMakeDropsPolicies())
      Found.clear();
  }

  /// Without Ninja, a builder runs the compilers in the script's own folder.
  void checkIncludes() {
    static const llvm::Regex WithoutNinja("use_ninja *= *False");
    for (const Script &S : Scripts.all())
      if (StringRef Text = S.File.Text;
          S.File.Path.ends_with("/setup.py") && !T.BuiltBy.Module.empty() &&
          Text.contains(T.BuiltBy.Module) && !WithoutNinja.match(Text))
        for (const OutdatedSetting &Folder : findRelativeIncludes(S.File))
          add(S.File, Folder);
  }

  void checkBuildFolders() {
    for (const Script &S : Scripts.all())
      if (mayUseTarget())
        for (const OutdatedSetting &Folder : findOldBuildFolders(S))
          add(S.File, Folder);
  }

  bool isDropped(const BuildMatcher &Flag) const {
    if (!Flag.Cuda.empty())
      return Tools.Cuda && cudaRelease(Tools.Cuda->Version) >= Flag.Cuda;
    return mayUseTarget() && (T.Version.empty() || T.Version >= R.Since);
  }

  /// Whether the project makes or ships a library of this name.
  bool hasOwnLibrary(StringRef Name) const {
    return !P.filesNamed(("lib" + Name + ".so").str()).empty() ||
           !P.filesNamed(("lib" + Name + ".a").str()).empty() ||
           llvm::any_of(Scripts.all(), [&](const Script &S) { return buildsLibrary(S, Name); });
  }

  void checkFlag(const BuildMatcher &Flag, ArrayRef<StringRef> AllDropped) {
    if (!isDropped(Flag))
      return;
    const std::string Replacement = R.newSpelling();
    llvm::SmallVector<StringRef> New;
    llvm::SplitString(Replacement, New);
    for (const Script &S : Scripts.all()) {
      if (llvm::any_of(Flag.Unless,
                       [&](StringRef Word) { return StringRef(S.File.Text).contains(Word); }))
        continue;
      for (const OutdatedSetting &Old :
           findDroppedFlag(S, Scripts.variables(), Flag.Name, New, AllDropped))
        if (Flag.Cuda.empty() && T.MinVersion >= R.Since)
          add(S.File, Old);
        else
          addForThisVersion(S.File, Old, "be built with a version that needs it");
    }
    if (StringRef Name = Flag.Name;
        !Found.empty() && Name.consume_front("-l") && hasOwnLibrary(Name))
      Found.clear();
  }

  const Rule &R;
  const Target &T;
  const Project &P;
  const ParseList &Parses;
  const Toolchain &Tools;
  const TargetScripts &Scripts;
  std::vector<Finding> Found;
};

} // namespace

std::vector<Finding> findInBuildScripts(const Project &P, const ParseList &Parses,
                                        const Toolchain &Tools, const RuleSet &Rules) {
  std::vector<Finding> Found;
  const auto Units = llvm::map_to_vector(Parses, [](const Parse &Parsed) { return &Parsed.TU; });
  std::vector<StringRef> AllDropped;
  for (const Rule *R : Rules.active())
    if (R->matchesSetting(BuildMatcher::Flag))
      AllDropped.push_back(R->subject());
  std::map<const Target *, TargetScripts> Scripts;
  for (const Rule *R : Rules.active()) {
    if (!R->matcher<BuildMatcher>())
      continue;
    const Target &T = Tools.targetOf(*R);
    const TargetScripts &ForTarget = Scripts.try_emplace(&T, P, T, Units).first->second;
    llvm::append_range(Found, ScriptChecker(*R, P, Parses, Tools, ForTarget).run(AllDropped));
  }
  return Found;
}

bool keepsKernelStubsLocal(const Project &P, const Toolchain &Tools) {
  static const llvm::Regex TurnsOff(
      "static-global-template-stub.false|-rdc.true|[\"' ]-dc[\"' ]|"
      "relocatable-device-code.true|SEPARABLE_COMPILATION +(ON|TRUE)");
  return Tools.Cuda && Tools.Cuda->Version >= 13000 &&
         llvm::none_of(P.files(), [&](StringRef Path) {
           return isBuildScript(Path) && TurnsOff.match(P.file(Path).Text);
         });
}

} // namespace tensorlift::codemod
