#include "evidence/Analyzer.h"

#include "evidence/CommandLine.h"
#include "evidence/Dialect.h"
#include "support/Files.h"
#include "support/Serialize.h"
#include "support/Text.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

namespace tensorlift::codemod {
namespace {

constexpr size_t UnitsPerScout = 50;

/// A project's template can be instantiated from inside a library's function, as by `std::sort`.
bool holdsVaryingName(const FileEvidence &File) {
  return llvm::any_of(File.Sightings, std::mem_fn(&Sighting::Varies));
}

bool needsLibraryBodies(const Evidence &E) { return llvm::any_of(E.Files, holdsVaryingName); }

/// The version of the file that the job parses.
const SourceFile &versionFor(const ParseJob &Job, const SourceFile &Original) {
  return Job.Edited && Job.Edited->contains(&Original) ? Job.Edited->at(&Original) : Original;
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

FrontendSetup Analyzer::setUp(const ParseJob &Job) const {
  FrontendSetup Setup{parseCommand(*Job.Parsed, Tools, Job.LegacyLayer)};
  Setup.ForgiveLibraries = !Tools.Cuda && Job.Parsed->UsesCuda;
  auto Provide = [&](const SourceFile &Original) {
    const SourceFile &File = versionFor(Job, Original);
    if (File.Stands != Standing::Foreign || &Original == Job.Parsed->Main)
      Setup.Files[File.Path] =
          Job.Parsed->Lang == Language::Cuda ? withLaunchesClosedUp(File) : File.Text;
  };
  for (const SourceFile *File : Job.Parsed->Reaches)
    Provide(*File);
  for (const FileEvidence &File : Job.ReadBefore)
    Provide(P.file(File.Path));
  return Setup;
}

HeaderCache::Request Analyzer::requestFor(const ParseJob &Job) {
  const Unit &U = *Job.Parsed;
  HeaderCache::Request R{&U, Prefix(), nullptr, !Tools.Cuda && U.UsesCuda};
  if (Job.Full || !U.Refusal.empty())
    return R;
  Strings LayerDirs = U.UsesTorch && Job.LegacyLayer ? CompatLayer(true).LateDirs : Strings();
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

Evidence Analyzer::parse(const ParseJob &Job, const Plan &How) const {
  InputRecorder Read;
  FrontendSetup Setup = setUp(Job);
  Setup.Recorder = How.Key.empty() ? nullptr : &Read;
  FrontendSetup Quick = Setup;
  Quick.SkipBodies = true;
  Quick.ReadHeader = How.Header;
  if (!How.Header.empty())
    How.Start->blankOut(Quick.Files);
  // Whichever goes first, the one that counts is the same.
  bool Full = Job.Full || How.BodiesFirst;
  Evidence Result = collectEvidence(Full ? Setup : Quick, P, Rules, Job.Probes);
  if (!Job.Full && needsLibraryBodies(Result) != Full)
    Result = collectEvidence(Full ? Quick : Setup, P, Rules, Job.Probes);
  checkSnapshots(Result, P, Setup.Files);
  if (Setup.Recorder)
    Results.store(How.Key, Result, Read);
  return Result;
}

std::string Analyzer::identityOf(const Unit &U) {
  return Results.keyOf(U, parseCommand(U, Tools, /*LegacyLayer=*/true), "");
}

std::vector<Evidence> Analyzer::run(ArrayRef<ParseJob> Jobs, StringRef Label) {
  std::vector<HeaderCache::Request> Requests;
  for (const ParseJob &Job : Jobs)
    Requests.push_back(requestFor(Job));
  std::vector<HeaderCache::Header> Shared = Headers.provide(Requests);

  std::vector<Evidence> Seen(Jobs.size());
  std::vector<Plan> Pending;
  for (auto [Index, Job] : llvm::enumerate(Jobs)) {
    Seen[Index].Failure = Job.Parsed->Refusal;
    if (!Job.Parsed->Refusal.empty())
      continue;
    Strings Command = parseCommand(*Job.Parsed, Tools, Job.LegacyLayer);
    if (Options.Verbose)
      printCommand(Command);
    Plan How{Index, &Requests[Index].Start, Shared[Index].Path, ""};
    std::optional<Evidence> Known;
    if (Folder.isOn() && !Job.Edited) {
      auto KeyWith = [&](const std::string &Header) {
        return Results.keyOf(*Job.Parsed, Command, Header + serialize(Job.Full));
      };
      How.Key = KeyWith(Shared[Index].Identity);
      Known = Results.load(How.Key);
      // The unit may have been parsed before its header was worth precompiling.
      if (!Known && !How.Header.empty())
        Known = Results.load(KeyWith(""));
    }
    if (Known) {
      Seen[Index] = std::move(*Known);
      ++Recalled;
    } else {
      Pending.push_back(std::move(How));
    }
  }

  // In a large run, a few scouts show which headers hold templates that need library bodies.
  auto Scouts = std::ranges::stable_partition(Pending, [&](const Plan &How) {
    return Jobs.size() < UnitsPerScout || How.Index % UnitsPerScout != 0;
  });
  carryOut({Scouts.begin(), Scouts.end()}, Jobs, Seen, Label);
  Pending.erase(Scouts.begin(), Scouts.end());
  llvm::DenseSet<const SourceFile *> Varying;
  for (const Evidence &Known : Seen)
    for (const FileEvidence &File : llvm::make_filter_range(Known.Files, holdsVaryingName))
      Varying.insert(&P.file(File.Path));
  for (Plan &How : Pending)
    How.BodiesFirst = llvm::any_of(Jobs[How.Index].Parsed->Reaches,
                                   [&](const SourceFile *File) { return Varying.contains(File); });
  carryOut(std::move(Pending), Jobs, Seen, Label);
  return Seen;
}

void Analyzer::carryOut(std::vector<Plan> Plans, ArrayRef<ParseJob> Jobs,
                        std::vector<Evidence> &Seen, StringRef Label) {
  if (Plans.empty())
    return;
  std::vector<WorkerResult> Outputs = runInWorkers(
      Plans.size(), [&](size_t I) { return serialize(parse(Jobs[Plans[I].Index], Plans[I])); },
      Options.Limits, Label);
  std::vector<Plan> Again;
  for (auto [How, Output] : llvm::zip_equal(Plans, Outputs)) {
    Evidence &Result = Seen[How.Index] =
        deserialize<Evidence>(std::exchange(Output.Output, "")).value_or(Evidence());
    if (!Output.Failure.empty())
      Result.Failure = "the parse " + Output.Failure;
    // Another run may have pruned or replaced the precompiled header in the meantime.
    if (!How.Header.empty() && !Result.Failure.empty() && !Output.TimedOut)
      Again.push_back({How.Index, How.Start, "", ""});
    ++Parses;
    SharedParses += !How.Header.empty() && !Result.Full;
  }
  carryOut(std::move(Again), Jobs, Seen, Label);
  if (Folder.isOn())
    Folder.prune();
}

} // namespace tensorlift::codemod
