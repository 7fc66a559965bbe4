#include "evidence/Analyzer.h"

#include "evidence/CommandLine.h"
#include "support/Files.h"
#include "support/Serialize.h"
#include "support/Text.h"

#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

namespace tensorlift::codemod {
namespace {

/// A project's template can be instantiated from inside a library's function, as by `std::sort`.
bool needsLibraryBodies(const Evidence &E) {
  return llvm::any_of(E.Files, [](const FileEvidence &File) {
    return llvm::any_of(File.Sightings,
                        [](const Sighting &S) { return S.Means == Meaning::Dependent; });
  });
}

/// Offsets mean nothing unless Clang read the same bytes as the rest of the run.
void checkSnapshots(Evidence &E, const Project &P, const Overlay &InMemory) {
  for (const FileEvidence &File : E.Files)
    if (!InMemory.contains(File.Path) && P.file(File.Path).Stands != Standing::Foreign &&
        File.ContentHash != llvm::xxh3_64bits(P.file(File.Path).Text)) {
      std::string Failure = displayPath(File.Path) + " changed while it was being analysed";
      E = Evidence();
      E.Failure = std::move(Failure);
      return;
    }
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

FrontendSetup Analyzer::setUp(const ParseJob &Job) const {
  FrontendSetup Setup{parseCommand(*Job.Parsed, Tools, Job.LegacyLayer)};
  Setup.ForgiveLibraries = !Tools.Cuda && Job.Parsed->UsesCuda;
  for (const SourceFile *File : Job.Parsed->Reaches)
    if (File->Stands != Standing::Foreign || File == Job.Parsed->Main)
      Setup.Files[File->Path] = File->Text;
  if (Job.Edited)
    for (const auto &[Original, Edited] : *Job.Edited)
      Setup.Files[Original->Path] = Edited.Text;
  return Setup;
}

Evidence Analyzer::parse(const ParseJob &Job, const Prefix &Start, StringRef Header) const {
  FrontendSetup Setup = setUp(Job);
  Evidence Result;
  if (!Job.Full) {
    FrontendSetup Quick = Setup;
    Quick.SkipBodies = true;
    Quick.ReadHeader = Header;
    if (!Header.empty())
      Start.blankOut(Quick.Files);
    Result = collectEvidence(Quick, P, Rules, Job.Probes);
  }
  if (Job.Full || needsLibraryBodies(Result))
    Result = collectEvidence(Setup, P, Rules, Job.Probes);
  checkSnapshots(Result, P, Setup.Files);
  return Result;
}

std::vector<Evidence> Analyzer::run(ArrayRef<ParseJob> Jobs, StringRef Label) {
  std::vector<Evidence> Results(Jobs.size());
  std::vector<HeaderCache::Request> Requests;
  std::vector<size_t> Pending;
  for (auto [Index, Job] : llvm::enumerate(Jobs)) {
    const Unit &U = *Job.Parsed;
    HeaderCache::Request &R =
        Requests.emplace_back(&U, Prefix(), FrontendSetup{libraryCommand(U, Tools)});
    R.Setup.ForgiveLibraries = !Tools.Cuda && U.UsesCuda;
    Results[Index].Failure = U.Refusal;
    if (!U.Refusal.empty())
      continue;
    Pending.push_back(Index);
    if (Options.Verbose)
      printCommand(parseCommand(U, Tools, Job.LegacyLayer));
    if (Job.Full)
      continue;
    Strings LayerDirs = U.UsesTorch && Job.LegacyLayer ? CompatLayer(true).LateDirs : Strings();
    R.Start = findPrefix(
        U, P, Tools, Rules, LayerDirs, [&](const SourceFile &File) -> const SourceFile & {
          return Job.Edited && Job.Edited->contains(&File) ? Job.Edited->at(&File) : File;
        });
    if (llvm::any_of(R.Start.Includes, std::mem_fn(&Prefix::Line::InLayer)))
      for (const std::string &Dir : LayerDirs)
        R.Setup.Command.push_back("-idirafter" + Dir);
  }
  Strings Headers = Cache.provide(Requests);

  while (!Pending.empty()) {
    std::vector<WorkerResult> Outputs = runInWorkers(
        Pending.size(),
        [&](size_t I) {
          size_t Index = Pending[I];
          return serialize(parse(Jobs[Index], Requests[Index].Start, Headers[Index]));
        },
        Options.Limits, Label);
    std::vector<size_t> Again;
    for (auto [Index, Output] : llvm::zip_equal(Pending, Outputs)) {
      std::optional<Evidence> Parsed = deserialize<Evidence>(Output.Output);
      Evidence &Result = Results[Index] = std::move(Parsed).value_or(Evidence());
      if (!Output.Failure.empty())
        Result.Failure = "the parse " + Output.Failure;
      // Another run may have pruned or replaced the precompiled header in the meantime.
      bool Shared = !std::exchange(Headers[Index], "").empty();
      if (Shared && !Result.Failure.empty() && !Output.TimedOut)
        Again.push_back(Index);
      ++Parses;
      SharedParses += Shared && !Result.Full;
    }
    Pending = std::move(Again);
  }
  return Results;
}

} // namespace tensorlift::codemod
