#include "evidence/Analyzer.h"

#include "evidence/CommandLine.h"
#include "evidence/Dialect.h"
#include "support/Files.h"
#include "support/Serialize.h"
#include "support/Text.h"
#include "units/Includes.h"

#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

namespace tensorlift::codemod {
namespace {

/// From this many parses on, it pays to send scouts ahead, and forks share more than precompiled
/// headers do, since they cover the project's own headers too.
constexpr size_t LargeRun = 50;

/// What a worker hands back.
struct Outcome {
  Evidence Seen;
  bool WasForked = false;

  auto fields() { return std::tie(Seen, WasForked); }
};

/// A project's template can be instantiated from inside a library's function, as by `std::sort`.
bool holdsVaryingName(const FileEvidence &File) {
  return llvm::any_of(File.Sightings, std::mem_fn(&Sighting::Varies));
}

bool needsLibraryBodies(const Evidence &E) { return llvm::any_of(E.Files, holdsVaryingName); }

/// The version of the file that the job parses.
const SourceFile &versionFor(const ParseJob &Job, const SourceFile &Original) {
  return Job.Edited && Job.Edited->contains(&Original) ? Job.Edited->at(&Original) : Original;
}

Strings layerDirs(const ParseJob &Job) {
  return Job.Parsed->UsesTorch && Job.LegacyLayer ? CompatLayer(true).LateDirs : Strings();
}

void printCommand(ArrayRef<std::string> Command) {
  std::string Line;
  llvm::raw_string_ostream Out(Line);
  for (const std::string &Argument : Command) {
    llvm::sys::printArg(Out, Argument, /*Quote=*/false);
    Out << ' ';
  }
  llvm::errs() << printable(StringRef(Line).rtrim()) << '\n';
}

} // namespace

void checkSnapshots(Evidence &E, const Project &P, const Overlay &InMemory) {
  for (FileEvidence &File : E.Files)
    if (InMemory.contains(File.Path)) {
      File.ContentHash = llvm::xxh3_64bits(P.file(File.Path).Text);
    } else if (P.file(File.Path).Stands != Standing::Foreign &&
               File.ContentHash != llvm::xxh3_64bits(P.file(File.Path).Text)) {
      std::string Failure = displayPath(File.Path) + " changed while it was being analysed";
      E = Evidence();
      E.Failure = std::move(Failure);
      return;
    }
}

FrontendSetup Analyzer::setUp(const ParseJob &Job, ArrayRef<const SourceFile *> Files) const {
  FrontendSetup Setup{parseCommand(*Job.Parsed, Tools, Job.LegacyLayer)};
  Setup.ForgiveLibraries = !Tools.Cuda && Job.Parsed->UsesCuda;
  for (const SourceFile *Original : Files)
    if (const SourceFile &File = versionFor(Job, *Original);
        File.Stands != Standing::Foreign || Original == Job.Parsed->Main)
      Setup.Files[File.Path] =
          Job.Parsed->Lang == Language::Cuda ? withLaunchesClosedUp(File) : File.Text;
  return Setup;
}

FrontendSetup Analyzer::setUp(const ParseJob &Job) const {
  std::vector<const SourceFile *> Files = Job.Parsed->Reaches;
  for (const FileEvidence &File : Job.ReadBefore)
    appendUnique(Files, &P.file(File.Path));
  return setUp(Job, Files);
}

HeaderCache::Request Analyzer::requestFor(const ParseJob &Job) {
  const Unit &U = *Job.Parsed;
  HeaderCache::Request R{&U, Prefix(), nullptr, !Tools.Cuda && U.UsesCuda};
  if (Job.Full || !U.Refusal.empty())
    return R;
  Strings LayerDirs = layerDirs(Job);
  R.Start =
      findPrefix(U, P, Tools, Rules, LayerDirs, [&](const SourceFile &File) -> const SourceFile & {
        return versionFor(Job, File);
      });
  Strings Command = libraryCommand(U, Tools);
  if (llvm::any_of(R.Start.Includes, std::mem_fn(&Prefix::Line::InLayer)))
    for (const std::string &Dir : LayerDirs)
      Command.push_back("-idirafter" + Dir);
  R.Command = &*LibraryCommands.insert(std::move(Command)).first;
  return R;
}

std::string Analyzer::parse(const Plan &How, StringRef Key, InputRecorder &Read,
                            PausedParse *Begun) const {
  const ParseJob &Job = *How.Job;
  FrontendSetup Full = setUp(Job);
  Full.Recorder = Key.empty() ? nullptr : &Read;
  FrontendSetup Quick = Full;
  Quick.SkipBodies = true;
  Quick.ReadHeader = How.Header.Path;
  if (!Quick.ReadHeader.empty())
    How.Start->blankOut(Quick.Files);

  const FrontendSetup &First = How.BodiesFirst ? Full : Quick;
  std::optional<Evidence> Forked = Begun ? Begun->finish(First) : std::nullopt;
  bool WasForked = Forked.has_value();
  Outcome Done{Forked ? std::move(*Forked) : collectEvidence(First, P, Rules, Job.Probes),
               WasForked};
  // Whichever goes first, the result is the same: bodies that are not needed can only add errors.
  if (bool Needed = Job.Full || needsLibraryBodies(Done.Seen); Needed && !How.BodiesFirst)
    Done = {collectEvidence(Full, P, Rules, Job.Probes)};
  else if (!Needed && How.BodiesFirst && !Done.Seen.Problems.empty())
    Done = {collectEvidence(Quick, P, Rules, Job.Probes)};
  else
    Done.Seen.Full = Needed;
  checkSnapshots(Done.Seen, P, Full.Files);
  if (Full.Recorder)
    Results.store(Key, Done.Seen, Read);
  return serialize(std::move(Done));
}

std::string Analyzer::identityOf(const Unit &U) {
  return Results.keyOf(U, parseCommand(U, Tools, /*LegacyLayer=*/true), "");
}

std::string Analyzer::keyOf(const ParseJob &Job, const HeaderCache::Header &Header) {
  if (!Folder.isOn() || Job.Edited)
    return "";
  return Results.keyOf(*Job.Parsed, parseCommand(*Job.Parsed, Tools, Job.LegacyLayer),
                       Header.Identity + serialize(Job.Full));
}

bool Analyzer::recall(const Plan &How) {
  std::string Key = keyOf(*How.Job, How.Header);
  if (Key.empty())
    return false;
  std::optional<Evidence> Known = Results.load(Key);
  // The unit may have been parsed before its header was worth precompiling.
  if (!Known && !How.Header.Path.empty())
    Known = Results.load(keyOf(*How.Job, {}));
  if (!Known)
    return false;
  settle(How, std::move(*Known));
  ++Recalled;
  return true;
}

void Analyzer::settle(const Plan &How, Evidence Seen) {
  for (const FileEvidence &File : llvm::make_filter_range(Seen.Files, holdsVaryingName))
    Varying.insert(&P.file(File.Path));
  *How.Result = std::move(Seen);
}

bool Analyzer::probablyNeedsBodies(const ParseJob &Job) const {
  auto IsVarying = [&](const SourceFile *File) { return Varying.contains(File); };
  return Job.Full || (!Job.Probes && llvm::any_of(Job.Parsed->Reaches, IsVarying));
}

std::vector<Evidence> Analyzer::run(ArrayRef<ParseJob> Jobs, StringRef Label) {
  auto Requests = llvm::map_to_vector(Jobs, [&](const ParseJob &Job) { return requestFor(Job); });
  std::vector<Evidence> Seen(Jobs.size());
  std::vector<Plan> Pending;
  for (auto [Job, Result, Request, Header] :
       llvm::zip_equal(Jobs, Seen, Requests, Headers.provide(Requests))) {
    Result.Failure = Job.Parsed->Refusal;
    if (!Result.Failure.empty())
      continue;
    if (Options.Verbose)
      printCommand(parseCommand(*Job.Parsed, Tools, Job.LegacyLayer));
    if (Plan How{&Job, &Result, &Request.Start, Header}; !recall(How))
      Pending.push_back(std::move(How));
  }

  bool IsLarge = Pending.size() >= LargeRun;
  auto Launch = [&](std::vector<Plan> Plans) {
    std::set<size_t> Needy;
    for (Plan &How : Plans) {
      // In a family, the bodies are paid for once.
      bool ByFamily = IsLarge && !How.Job->Parsed->UsesTorch;
      How.BodiesFirst = probablyNeedsBodies(*How.Job) || (ByFamily && !Varying.empty());
      if (How.Header.Path.empty() && !How.BodiesFirst && !ByFamily)
        Needy.insert(How.Job - Jobs.data());
    }
    if (!Needy.empty()) {
      std::vector<HeaderCache::Header> Built = Headers.provide(Requests, Needy);
      for (Plan &How : Plans)
        How.Header = Built[How.Job - Jobs.data()];
    }
    carryOut(Plans, Label);
  };
  // The units that read most go ahead, to show whether the code needs library bodies.
  if (IsLarge && !Jobs.front().Probes) {
    std::ranges::stable_sort(Pending, {},
                             [](const Plan &How) { return How.Job->Parsed->Reaches.size(); });
    std::vector<Plan> Scouts = ArrayRef(Pending).take_back(Options.Limits.Jobs);
    Pending.resize(Pending.size() - Scouts.size());
    Launch(std::move(Scouts));
  }
  Launch(std::move(Pending));

  return Seen;
}

std::vector<WorkerResult> Analyzer::parseAll(ArrayRef<Plan> Plans, StringRef Label) {
  std::map<std::pair<Strings, bool>, OpeningFinder> Finders;
  auto FinderFor = [&](const Plan &How, const Unit &U) -> OpeningFinder & {
    const ParseJob &Job = *How.Job;
    Strings Command = parseCommand(U, Tools, Job.LegacyLayer), Dirs = libraryDirs(U, Tools);
    Command.back() = serialize(U.UsesCuda);
    llvm::append_range(Dirs, layerDirs(Job));
    auto Edited = [&Job](const SourceFile &File) -> auto & { return versionFor(Job, File); };
    return Finders.try_emplace({Command, How.BodiesFirst}, U.Options, P, Tools, Dirs, Edited)
        .first->second;
  };
  std::vector<Opening> Openings(Plans.size());
  // The parses that begin without their turned macros, and so have more kin.
  std::map<size_t, Unit> Unturned;
  Strings Keys;
  for (auto [I, How, Steps] : llvm::enumerate(Plans, Openings)) {
    const Unit &U = *How.Job->Parsed;
    Keys.push_back(keyOf(*How.Job, How.Header));
    if (How.Alone || Plans.size() == 1 || (!How.BodiesFirst && !How.Header.Path.empty()))
      continue;
    Steps = FinderFor(How, U).of(*U.Main);
    if (U.Turned.empty())
      continue;
    Unit Plain = U;
    Plain.Turned.clear();
    OpeningFinder &Finder = FinderFor(How, Plain);
    if (Opening Blind = Finder.blindTo(U.Turned, Finder.of(*U.Main));
        2 * Blind.size() > Steps.size()) {
      Steps = std::move(Blind);
      Unturned.try_emplace(I, std::move(Plain));
    }
  }

  InputRecorder Read;
  auto Begin = [&](size_t I, function_ref<void(PausedParse &)> Resume) {
    ParseJob Job = *Plans[I].Job;
    if (Unturned.contains(I))
      Job.Parsed = &Unturned.at(I);
    FrontendSetup Setup = setUp(Job, forcedClosure(Job.Parsed->Options, P));
    Setup.SkipBodies = !Plans[I].BodiesFirst;
    Setup.Recorder = Keys[I].empty() ? nullptr : &Read;
    beginParse(std::move(Setup), P, Rules, Job.Probes, Resume);
  };
  return runInFamilies(
      Openings,
      {Begin, [&](size_t I) { return setUp(*Plans[I].Job).Files; },
       [&](size_t I, PausedParse *Begun) { return parse(Plans[I], Keys[I], Read, Begun); }},
      Options.Limits, Label);
}

void Analyzer::carryOut(ArrayRef<Plan> Plans, StringRef Label) {
  if (Plans.empty())
    return;
  std::vector<Plan> Again;
  for (auto [How, Output] : llvm::zip_equal(Plans, parseAll(Plans, Label))) {
    Outcome Done = deserialize<Outcome>(std::exchange(Output.Output, "")).value_or(Outcome());
    settle(How, std::move(Done.Seen));
    Evidence &Result = *How.Result;
    if (!Output.Failure.empty())
      Result.Failure = "the parse " + Output.Failure;
    // Its family may have crashed, or another run may have replaced its precompiled header.
    if (!Result.Failure.empty() && !Output.TimedOut && !How.Alone)
      Again.push_back({How.Job, How.Result, How.Start, {}, How.BodiesFirst, /*Alone=*/true});
    ++Parses;
    Precompiled += !How.Header.Path.empty() && !How.BodiesFirst && !Result.Full;
    Forked += Done.WasForked;
  }
  carryOut(Again, Label);
  if (Folder.isOn())
    Folder.prune();
}

} // namespace tensorlift::codemod
