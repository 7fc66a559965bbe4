#include "compile/BuiltUnits.h"

#include "frontend/CommandLine.h"
#include "plan/RaisedStandards.h"
#include "plan/Relevance.h"
#include "scripts/Sources.h"
#include "support/Files.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <deque>

namespace tensorlift::codemod {
namespace {

/// An option that lets more code compile, and that a parse has no use for.
struct Permission {
  /// What a build spells to get it.
  StringRef Spelling;
  StringRef Option;
  bool IsForNvcc = true;
};

constexpr StringRef RelaxedConstexpr = "--expt-relaxed-constexpr";
constexpr Permission Permissions[] = {
    {"-fpermissive", "-fpermissive", false},
    {"-fopenmp", "-fopenmp", false},
    {"expt-relaxed-constexpr", RelaxedConstexpr},
    {"extended-lambda", "--expt-extended-lambda"},
    {"-rdc", "-rdc=true"},
    {"--relocatable-device-code", "-rdc=true"},
    {"SEPARABLE_COMPILATION", "-rdc=true"},
    {"dlink", "-rdc=true"},
    {"-allow-unsupported-compiler", "-allow-unsupported-compiler"},
};

/// What the project's scripts and its compile database say, as far as their words tell.
class Build {
public:
  Build(const Project &P, const Database &Commands, const Toolchain &Tools)
      : Tools(Tools), HasDatabase(!Commands.Entries.empty()), Text(readFileOrEmpty(Commands.Path)) {
    for (StringRef Path : llvm::make_filter_range(P.files(), isBuildScript)) {
      const SourceFile &File = P.file(Path);
      if (Path.ends_with(".py") && !Path.ends_with("/setup.py") &&
          llvm::none_of(Tools.Targets, [&](const Target &T) { return usesBuilder(File, T); }))
        continue;
      Scripts.emplace_back(File);
      Text += File.Text;
    }
  }

  bool mentions(StringRef Word) const { return StringRef(Text).contains(Word); }

  bool compiles(const Unit &U) const {
    auto Builds = [&](const Script &S) { return mayBuild(S, U.Main->Path); };
    return HasDatabase ? !U.IsInferred : llvm::any_of(Scripts, Builds);
  }

  /// `Raised` is the standard that a script gives the unit for the sake of other units, or zero.
  BuiltUnit describe(const Unit &U, unsigned Raised) const {
    BuiltUnit Built{U, {}, U.Options.LateDirs, {}, {}, U.Lang == Language::Cuda ? oldestGpu() : 0};
    Built.WithShims = Tools.Chosen.has_value();
    const Target *Builder = builderOf(U);
    for (const Permission &Row : Permissions)
      if (mentions(Row.Spelling))
        appendUnique(Row.IsForNvcc ? Built.NvccOptions : Built.HostOptions, Row.Option);
    if (Builder || (U.IsInferred && !U.Targets.empty()))
      appendUnique(Built.NvccOptions, RelaxedConstexpr);
    if (Builder && !U.uses(*Builder))
      addBuilderMacros(Built.TU, *Builder);
    settleStandard(Built.TU, std::max(Raised, Builder ? Builder->Standard : 0), Builder);
    addLibraryDirs(Built, Builder);
    return Built;
  }

private:
  static bool usesBuilder(const SourceFile &File, const Target &T) {
    return !T.BuiltBy.Module.empty() && StringRef(File.Text).contains(T.BuiltBy.Module);
  }

  /// The target whose builder compiles the unit, whether or not the unit includes that target.
  const Target *builderOf(const Unit &U) const {
    for (const Target &T : Tools.Targets)
      for (const Script &S : Scripts)
        if (U.IsInferred && usesBuilder(S.File, T) && mayBuild(S, U.Main->Path))
          return &T;
    return nullptr;
  }

  /// Code has to compile for each GPU that the build names, and the oldest allows the least.
  unsigned oldestGpu() const {
    std::vector<unsigned> Gpus;
    for (StringRef Prefix : {"sm_", "compute_"})
      for (StringRef Rest : llvm::drop_begin(llvm::split(Text, Prefix)))
        if (unsigned Gpu = 0;
            !Rest.consumeInteger(10, Gpu) && Tools.Cuda && Gpu >= Tools.Cuda->oldestArchitecture())
          Gpus.push_back(Gpu);
    return Gpus.empty() ? 0 : *llvm::min_element(Gpus);
  }

  void addBuilderMacros(Unit &U, const Target &T) const {
    Strings Macros = T.BuiltBy.Macros;
    if (U.Lang == Language::Cuda)
      llvm::append_range(Macros, T.BuiltBy.CudaMacros);
    std::erase_if(Macros, [&](const std::string &Flag) { return mentions("-U" + Flag.substr(2)); });
    U.Options.Macros.insert(U.Options.Macros.begin(), Macros.begin(), Macros.end());
  }

  void settleStandard(Unit &U, unsigned Raised, const Target *Builder) const {
    std::string &Standard = U.Options.Standard;
    if (U.Lang == Language::C)
      return;
    unsigned Year = standardYear(Standard);
    if (U.HasDefaultStandard && !U.IsInferred)
      Year = 0;
    if (Raised != 0)
      Year = U.HasDefaultStandard ? 2000 + Raised : std::max(Year, 2000 + Raised);
    for (const Target *T : U.Targets)
      if (T->Substitute)
        Year = std::max(Year, 2000 + T->Substitute->Standard);
    // A builder asks for the standard without GNU's extensions, and nvcc knows no other.
    const bool IsGnu = Standard.starts_with("gnu") && U.Lang != Language::Cuda &&
                       (!Builder || mentions("-std=gnu++"));
    Standard = Year == 0 ? "" : (IsGnu ? "gnu++" : "c++") + std::to_string(Year).substr(2);
  }

  void addLibraryDirs(BuiltUnit &Built, const Target *Builder) const {
    const Unit &U = Built.TU;
    for (const std::string &Dir : libraryDirs(U, Tools)) {
      auto IsOfUnusedTarget = [&](const Target &T) {
        return !U.uses(T) && llvm::is_contained(T.IncludeDirs, Dir);
      };
      // nvcc knows its own folders. A builder names only the toolkit's `include`, which has not
      // held Thrust and CUB since CUDA 13.
      const bool IsToolkits = Tools.Cuda && isUnder(Dir, Tools.Cuda->IncludeDir);
      if (isUnder(Dir, resourcePath("stand-ins")) || (IsToolkits && U.Lang == Language::Cuda) ||
          (IsToolkits && Builder && Dir.ends_with("/cccl") && !mentions("cccl")))
        continue;
      (llvm::any_of(Tools.Targets, IsOfUnusedTarget) ? Built.LateDirs : Built.SystemDirs)
          .push_back(Dir);
    }
    // A build on a stand-in has its flags from us.
    for (const Target *T : Built.WithShims ? U.Shimmed : U.Targets)
      if (T->Substitute)
        llvm::append_range(Built.LateDirs, T->lastDirs(Built.WithShims));
  }

  const Toolchain &Tools;
  const bool HasDatabase;
  std::string Text;
  std::deque<Script> Scripts;
};

std::vector<Unit> candidates(const ParsedProject &Parsed, const UnitMaker &Maker, const Project &P,
                             const Build &Known) {
  std::vector<Unit> Units;
  llvm::SmallPtrSet<const SourceFile *, 32> Seen;
  for (const Parse &One : Parsed.Parses)
    if (!One.TU.Speculative) {
      Seen.insert(One.TU.Main);
      if (!isForAnotherFramework(One) && otherAcceleratorOf(One, P).empty())
        Units.push_back(One.TU);
    }
  // A file that needed no parse can still fail to compile.
  if (Parsed.Irrelevant != 0)
    for (Unit &U : Maker.units())
      if (Seen.insert(U.Main).second)
        Units.push_back(std::move(U));
  // A source that another includes may be built by itself too.
  for (const Parse &One : Parsed.Parses)
    for (const SourceFile *File : One.TU.Reaches)
      if (File->Owner == Ownership::Given && sourceLanguage(File->Path) &&
          Seen.insert(File).second && Known.mentions(llvm::sys::path::filename(File->Path)))
        Units.push_back(Maker.infer(*File));
  std::erase_if(Units, [](const Unit &U) {
    return !U.Refusal.empty() || U.Main->Owner == Ownership::Excluded ||
           (U.IsInferred && isHeader(U.Main->Path));
  });
  return Units;
}

} // namespace

BuiltUnits findBuiltUnits(const ParsedProject &Parsed, const UnitMaker &Maker, const Project &P,
                          const Database &Commands, const Toolchain &Tools, const RuleSet &Rules) {
  const Build Known(P, Commands, Tools);
  const std::vector<Unit> Units = candidates(Parsed, Maker, P, Known);
  const RaisedStandards Raised(Units, P, Rules);
  // If no build names any of them, it is one that we cannot read.
  const bool TakesAll = llvm::none_of(Units, [&](const Unit &U) { return Known.compiles(U); });
  BuiltUnits Result;
  for (const Unit &U : Units)
    if (TakesAll || Known.compiles(U))
      Result.Units.push_back(Known.describe(U, Raised.of(U)));
    else
      appendUnique(Result.Unbuilt, displayPath(U.Main->Path));
  return Result;
}

} // namespace tensorlift::codemod
