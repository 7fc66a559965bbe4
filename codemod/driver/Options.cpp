#include "driver/Options.h"

#include "rules/PackReader.h"
#include "support/Files.h"

#include "llvm/Support/Path.h"

namespace tensorlift::codemod {

PackOptions::PackOptions(cl::SubCommand &Sub)
    : Files("rules", cl::value_desc("FILE"),
            cl::desc("Add a pack of rules to the built-in ones; repeatable"), cl::sub(Sub),
            under(OptionGroup::Rules)) {}

Expected<RuleSet> PackOptions::load(Config Project, Abi Interface) const {
  Expected<std::vector<Pack>> Packs = readBuiltinPacks();
  if (!Packs)
    return Packs.takeError();
  if (Interface == Abi::Stable) {
    if (Error Failed = readPack(stablePack()).moveInto(Packs->emplace_back()))
      return Failed;
    Packs->back().Builtin = true;
  }
  for (std::string &Path : Project.Packs)
    Path = displayPath(Path);
  for (const std::string &Path : Files)
    if (!llvm::is_contained(Project.Packs, displayPath(realPath(Path))))
      Project.Packs.push_back(Path);
  for (const std::string &Path : Project.Packs)
    if (Error Failed = readPack(Path).moveInto(Packs->emplace_back()))
      return Failed;
  return RuleSet::create(std::move(*Packs), std::move(Project.Rules));
}

ParsingOptions::ParsingOptions(cl::SubCommand &Sub)
    : Torch("torch", cl::value_desc("WHERE"),
            cl::desc("The PyTorch to port to: a Python interpreter, a libtorch folder, or 'none' "
                     "for the bundled runtime [default: that of the active Python]"),
            cl::sub(Sub), under(OptionGroup::Parsing)),
      Cuda("cuda", cl::value_desc("DIR"),
           cl::desc("The CUDA toolkit, or 'none' for stand-in headers"), cl::sub(Sub),
           under(OptionGroup::Parsing)),
      CacheDir("cache-dir", cl::value_desc("DIR"),
               cl::desc("Where to keep precompiled headers and results"), cl::sub(Sub),
               under(OptionGroup::Parsing)),
      Jobs("j", cl::Prefix, cl::value_desc("N"),
           cl::desc("How many files to parse at once [default: by cores and memory]"), cl::sub(Sub),
           under(OptionGroup::Parsing)),
      Timeout("timeout", cl::init(WorkerLimits().Seconds), cl::value_desc("SECONDS"),
              cl::desc("The time limit for one parse; 0 for none [default: 600]"), cl::sub(Sub),
              under(OptionGroup::Parsing)),
      LongJobs("jobs", cl::aliasopt(Jobs), cl::desc("-j")),
      NoCache("no-cache", cl::desc("Neither read nor write the cache"), cl::sub(Sub),
              under(OptionGroup::Parsing)),
      Verbose("verbose", cl::desc("Print the Clang command of each parse"), cl::sub(Sub),
              under(OptionGroup::Parsing)) {}

Expected<Settings> ParsingOptions::load(const Config &Project,
                                        ArrayRef<std::string> CompilerFlags) const {
  Settings Options;
  Flags Typed;
  if (Error Failed = translateArguments(Project.Flags, parentPath(Project.Path))
                         .moveInto(Options.CompilerFlags))
    return Failed;
  if (Error Failed = translateArguments(CompilerFlags, realPath(".")).moveInto(Typed))
    return Failed;
  Options.CompilerFlags.append(Typed);
  Options.Libraries.Torch = Torch.empty() ? Project.Torch : Torch;
  Options.Libraries.Cuda = Cuda;
  Options.Parsing.Limits = {Jobs != 0 ? Jobs : defaultJobs(), Timeout};
  Options.Parsing.Verbose = Verbose;
  if (NoCache)
    return Options;
  if (!CacheDir.empty())
    Options.Parsing.CacheDir = realPath(CacheDir);
  else if (llvm::SmallString<128> UserCache; llvm::sys::path::cache_directory(UserCache))
    Options.Parsing.CacheDir = joinPath(UserCache, "tensorlift");
  return Options;
}

ProjectOptions::ProjectOptions(cl::SubCommand &Sub)
    : Packs(Sub), Parsing(Sub),
      Selected("select", cl::value_desc("ID"), cl::CommaSeparated,
               cl::desc("Use only these rules; takes ids, packs and globs, separated by commas"),
               cl::sub(Sub), under(OptionGroup::Rules)),
      Ignored("ignore", cl::value_desc("ID"), cl::CommaSeparated,
              cl::desc("Do not use these rules"), cl::sub(Sub), under(OptionGroup::Rules)),
      Enabled("enable", cl::value_desc("ID"), cl::CommaSeparated,
              cl::desc("Turn on rules that are off by default"), cl::sub(Sub),
              under(OptionGroup::Rules)),
      MinVersions("min-version", cl::value_desc("LIBRARY=VERSION"),
                  cl::desc("Keep the result building with this older version of a library too"),
                  cl::sub(Sub), under(OptionGroup::Fixes)),
      MinTorch("min-torch", cl::value_desc("VERSION"),
               cl::desc("Keep the result building with this older PyTorch too"), cl::sub(Sub),
               under(OptionGroup::Fixes)),
      BaselinePath("baseline", cl::value_desc("FILE"),
                   cl::desc("Do not report the uses recorded in FILE; fix still ports them"),
                   cl::sub(Sub), under(OptionGroup::Report)),
      DatabaseDir("p", cl::value_desc("DIR"), cl::desc("Where compile_commands.json is"),
                  cl::sub(Sub), under(OptionGroup::Parsing)),
      UnsafeFixes("unsafe-fixes", cl::desc("Include the fixes that can change behaviour"),
                  cl::sub(Sub), under(OptionGroup::Fixes)) {}

Error ProjectOptions::readVersions(const Config &Project, LibraryOptions &Libraries) const {
  if (!Project.MinTorch.empty())
    Libraries.MinVersions[TorchLibrary.str()] = Project.MinTorch;
  if (!MinTorch.empty() && Libraries.MinVersions[TorchLibrary.str()].tryParse(MinTorch))
    return failure("--min-torch " + MinTorch + ": expected a version such as 1.13");
  for (StringRef Text : MinVersions)
    if (auto [Library, Version] = Text.rsplit('=');
        Libraries.MinVersions[Library.str()].tryParse(Version))
      return failure("--min-version " + Text +
                     ": expected a library and a version, as in Acme=1.2");
  return Error::success();
}

Expected<RunSetup> ProjectOptions::load(const Strings &Paths, ArrayRef<std::string> CompilerFlags,
                                        Abi Interface) const {
  Expected<Config> Project = findConfig(Paths);
  if (!Project)
    return Project.takeError();
  Expected<Settings> Options = Parsing.load(*Project, CompilerFlags);
  if (!Options)
    return Options.takeError();
  Options->Files = {Paths, Project->Exclude};
  Options->Libraries.Project = Paths.front();
  Options->Libraries.Interface = Interface;
  // The back end refuses some types only in the bodies of its templates.
  Options->Parsing.AlwaysFull = Interface == Abi::Stable;
  if (Error Failed = readVersions(*Project, Options->Libraries))
    return Failed;
  Options->DatabaseDir = DatabaseDir;
  Options->BaselinePath = BaselinePath;
  Options->UnsafeFixes = UnsafeFixes;

  // --select takes the place of the configuration's list; the other options add to theirs.
  Selection &Chosen = Project->Rules;
  if (!Selected.empty())
    Chosen.Select.clear();
  auto Add = [](const cl::list<std::string> &Option, std::vector<RuleGlob> &Globs) {
    for (const std::string &Text : Option)
      Globs.push_back({Text, "--" + Option.ArgStr.str()});
  };
  Add(Selected, Chosen.Select);
  Add(Ignored, Chosen.Ignore);
  Add(Enabled, Chosen.Enable);
  Expected<RuleSet> Rules = Packs.load(std::move(*Project), Interface);
  if (!Rules)
    return Rules.takeError();
  return RunSetup{std::move(*Options), std::move(*Rules)};
}

} // namespace tensorlift::codemod
