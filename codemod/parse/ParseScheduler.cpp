#include "parse/ParseScheduler.h"

#include "ast/Hooks.h"
#include "frontend/CommandLine.h"
#include "support/Files.h"
#include "support/Serialize.h"
#include "support/Text.h"
#include "units/Includes.h"

#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

namespace tensorlift::codemod {
namespace {

/// What a worker hands back.
struct WorkerReply {
  Evidence Result;
  bool WasPrecompiled = false, WasForked = false, WaitsForBodies = false;

  auto fields() { return std::tie(Result, WasPrecompiled, WasForked, WaitsForBodies); }
};

/// A target that is installed beside the standard headers is told from them by its prefixes.
Strings targetDirs(const Toolchain &Tools) {
  Strings Dirs;
  for (const Target &T : Tools.Targets)
    for (const std::string &Dir : T.IncludeDirs)
      if (!llvm::is_contained(Tools.StandardDirs, Dir))
        Dirs.push_back(Dir);
      else
        for (StringRef Prefix : T.HeaderPrefixes)
          Dirs.push_back(joinPath(Dir, Prefix.rtrim('/')));
  return Dirs;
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
    } else if (P.file(File.Path).Owner != Ownership::Foreign &&
               File.ContentHash != llvm::xxh3_64bits(P.file(File.Path).Text)) {
      std::string Failure = displayPath(File.Path) + " changed while it was being analysed";
      E = Evidence();
      E.Failure = std::move(Failure);
      return;
    }
}

ParseScheduler::ParseScheduler(const Project &P, const Toolchain &Tools, const RuleSet &Rules,
                               const ParseOptions &Options)
    : P(P), Tools(Tools), Rules(Rules), Options(Options), Folder(Options.CacheDir),
      Preambles(Folder, Options.Limits), Results(Folder, P, Rules),
      LibraryDirs(Tools.libraryDirs()), TargetDirs(targetDirs(Tools)) {
  llvm::append_range(LibraryDirs, llvm::map_range(Tools.StandardDirs, realPath));
  LibraryDirs.push_back(resourcePath(""));
  for (const Target &T : Tools.Targets)
    llvm::append_range(LibraryDirs, T.FallbackDirs);
}

PreambleCache::Request ParseScheduler::requestFor(const ParseJob &Job) {
  const Unit &U = *Job.TU;
  PreambleCache::Request R{&U, Preamble()};
  R.ForgiveLibraries = !Tools.Cuda && U.UsesCuda;
  // A precompiled header would keep the instances that its own bodies use out of the list.
  if (!Folder.isOn() || !U.Refusal.empty() || !Job.canStartPrecompiled() ||
      (Options.ListsInstantiations && isFull(Job)))
    return R;
  R.Start = findPreamble(U, P, Tools, Job.shimDirs(),
                         [&](const SourceFile &File) -> auto & { return Job.versionOf(File); });
  R.SharedCommand = R.Command = &*LibraryCommands.insert(libraryCommand(U, Tools)).first;
  if (R.Start.IsListed && !U.Options.SystemDirs.empty()) {
    Unit Plain = U;
    std::erase_if(Plain.Options.SystemDirs,
                  [&](StringRef Dir) { return !llvm::is_contained(LibraryDirs, Dir); });
    R.SharedCommand = &*LibraryCommands.insert(libraryCommand(Plain, Tools)).first;
  }
  R.Bodies = Options.ListsInstantiations ? LibraryBodies::Never
             : isFull(Job)               ? LibraryBodies::Required
             : Options.Verifies          ? LibraryBodies::Preferred
                                         : LibraryBodies::IfCached;
  R.Created = Job.Edited ? &Job.Edited->Created : nullptr;
  return R;
}

Query ParseScheduler::queryFor(const ParseJob &Job) const {
  return {P, Rules, Job.ToCheck, Options.ListsInstantiations, LibraryDirs, TargetDirs};
}

std::string ParseScheduler::parse(const Task &T, StringRef Key, InputRecorder &Read,
                                  PausedParse *Begun) const {
  const ParseJob &Job = *T.Job;
  FrontendSetup Full = Job.setUp(P, Tools);
  Full.Recorder = Key.empty() ? nullptr : &Read;
  FrontendSetup Quick = Full;
  Quick.SkipBodies = true;
  Quick.Precompiled = T.chainFor(/*Bodies=*/false);
  Full.Precompiled = T.chainFor(/*Bodies=*/true);
  auto Collect = [&](FrontendSetup &Setup) {
    Evidence Learned = collectEvidence(Setup, queryFor(Job));
    return WorkerReply{std::move(Learned), !Setup.Precompiled.empty()};
  };

  FrontendSetup &First = T.WithBodies ? Full : Quick;
  std::optional<Evidence> Forked = Begun ? Begun->finish(First) : std::nullopt;
  WorkerReply Reply =
      Forked ? WorkerReply{std::move(*Forked), !First.Precompiled.empty(), true} : Collect(First);
  const bool Needed = isFull(Job) || llvm::any_of(Reply.Result.Files, needsLibraryBodies);
  Reply.WaitsForBodies = Needed && !T.WithBodies && T.MayWaitForBodies &&
                         Full.Precompiled.size() < Quick.Precompiled.size();
  if (Reply.WaitsForBodies)
    return serialize(std::move(Reply));
  // Whichever goes first, the result is the same: bodies that are not needed can only add errors.
  if (Needed && !T.WithBodies)
    Reply = Collect(Full);
  else if (!Needed && T.WithBodies && !Reply.Result.Diagnostics.empty())
    Reply = Collect(Quick);
  else
    Reply.Result.Full = Needed;
  checkSnapshots(Reply.Result, P, Full.Files);
  if (Full.Recorder)
    Results.store(Key, Reply.Result, Read);
  return serialize(std::move(Reply));
}

std::string ParseScheduler::identityOf(const Unit &U) {
  return Results.keyOf(U, parseCommand(U, Tools, /*WithoutShim=*/{}), "");
}

std::string ParseScheduler::keyOf(const ParseJob &Job, const HeaderChain &Precompiled) {
  if (!Folder.isOn() || Job.ToCheck)
    return "";
  return Results.keyOf(*Job.TU, Job.command(Tools),
                       (Precompiled.empty() ? "" : Precompiled.back()->Identity) +
                           serialize(isFull(Job)) + serialize(Options.ListsInstantiations));
}

bool ParseScheduler::recall(const Task &T) {
  std::string Key = keyOf(*T.Job, T.Precompiled);
  if (Key.empty())
    return false;
  std::optional<Evidence> Known = Results.load(Key);
  // The unit may have been parsed before its header was worth precompiling.
  if (!Known && !T.Precompiled.empty())
    Known = Results.load(keyOf(*T.Job, {}));
  if (!Known)
    return false;
  deliver(T, std::move(*Known));
  ++Statistics.Recalled;
  return true;
}

void ParseScheduler::deliver(const Task &T, Evidence Learned) {
  for (const FileEvidence &File : llvm::make_filter_range(Learned.Files, needsLibraryBodies))
    NeedingBodies.insert(&P.file(File.Path));
  *T.Result = std::move(Learned);
}

JobTraits ParseScheduler::traitsOf(const Task &T) const {
  const ParseJob &Job = *T.Job;
  auto NeedsBodies = [&](const SourceFile *File) { return NeedingBodies.contains(File); };
  return {Job.TU->Reaches.size(), !Job.TU->Shimmed.empty(), Job.ToCheck != nullptr,
          isFull(Job) || (!Job.ToCheck && llvm::any_of(Job.TU->Reaches, NeedsBodies))};
}

void ParseScheduler::prepare(std::vector<Task> &Tasks, ArrayRef<ParseJob> Jobs,
                             llvm::MutableArrayRef<PreambleCache::Request> Requests) {
  std::set<size_t> ToPrecompile;
  for (Task &T : Tasks) {
    const size_t Index = T.Job - Jobs.data();
    PreambleCache::Request &R = Requests[Index];
    const Strategy Chosen = planParse(traitsOf(T), MostJobs, !NeedingBodies.empty());
    T.WithBodies |= Chosen.WithBodies;
    // A target's headers take longer to parse with all their bodies than to precompile.
    T.MayWaitForBodies = R.Start.IsListed && R.Bodies == LibraryBodies::IfCached;
    if (T.MayWaitForBodies && T.WithBodies)
      R.Bodies = LibraryBodies::Preferred;
    if (Chosen.BuildsPreamble)
      ToPrecompile.insert(Index);
  }
  if (ToPrecompile.empty())
    return;
  const std::vector<HeaderChain> Built = Preambles.provide(Requests, ToPrecompile);
  for (Task &T : Tasks)
    T.Precompiled = Built[T.Job - Jobs.data()];
}

std::vector<Evidence> ParseScheduler::run(ArrayRef<ParseJob> Jobs, StringRef Label) {
  auto Requests = llvm::map_to_vector(Jobs, [&](const ParseJob &Job) { return requestFor(Job); });
  std::vector<Evidence> AllEvidence(Jobs.size());
  std::vector<Task> Pending;
  for (auto [Job, Result, Chain] :
       llvm::zip_equal(Jobs, AllEvidence, Preambles.provide(Requests))) {
    Result.Failure = Job.TU->Refusal;
    if (!Result.Failure.empty())
      continue;
    if (Options.Verbose)
      printCommand(Job.command(Tools));
    Task T{&Job, &Result, Chain};
    T.Alone = Job.Edited && Job.Edited->changesPaths();
    if (!recall(T))
      Pending.push_back(std::move(T));
  }

  MostJobs = std::max(MostJobs, Jobs.size());
  auto Traits = llvm::map_to_vector(Pending, [&](const Task &T) { return traitsOf(T); });
  for (const JobList &Batch : planBatches(Traits, Options.Limits.Jobs)) {
    std::vector<Task> Tasks;
    for (size_t Index : Batch)
      Tasks.push_back(std::move(Pending[Index]));
    while (!Tasks.empty()) {
      prepare(Tasks, Jobs, Requests);
      Tasks = execute(Tasks, Label);
    }
  }
  return AllEvidence;
}

std::vector<WorkerResult> ParseScheduler::parseAll(ArrayRef<Task> Tasks, StringRef Label) {
  std::map<std::tuple<Strings, HeaderChain, bool>, LeadingIncludeFinder> Finders;
  auto FinderFor = [&](const Task &T, const Unit &U) -> LeadingIncludeFinder & {
    const ParseJob &Job = *T.Job;
    Strings Command = parseCommand(U, Tools, Job.WithoutShim), Dirs = libraryDirs(U, Tools);
    Command.back() = serialize(U.UsesCuda);
    llvm::append_range(Dirs, Job.shimDirs());
    auto Edited = [&Job](const SourceFile &File) -> auto & { return Job.versionOf(File); };
    HeaderChain Chain = T.chainFor(T.WithBodies);
    return Finders
        .try_emplace({Command, Chain, T.WithBodies}, U.Options, P, Tools, Dirs, Edited,
                     !Chain.empty())
        .first->second;
  };
  std::vector<LeadingIncludes> Leading(Tasks.size());
  // The parses that begin without their extra macros, and so share more with others.
  std::map<size_t, Unit> WithoutDefines;
  Strings Keys;
  for (auto [I, T, Steps] : llvm::enumerate(Tasks, Leading)) {
    const Unit &U = *T.Job->TU;
    Keys.push_back(keyOf(*T.Job, T.Precompiled));
    if (T.Alone || Tasks.size() == 1)
      continue;
    Steps = FinderFor(T, U).of(*U.Main);
    if (U.ExtraDefines.empty())
      continue;
    Unit Plain = U;
    Plain.ExtraDefines.clear();
    LeadingIncludeFinder &Finder = FinderFor(T, Plain);
    if (LeadingIncludes Unaffected = Finder.unaffectedBy(U.ExtraDefines, Finder.of(*U.Main));
        2 * Unaffected.size() > Steps.size()) {
      Steps = std::move(Unaffected);
      WithoutDefines.try_emplace(I, std::move(Plain));
    }
  }

  InputRecorder Read;
  auto Begin = [&](size_t I, function_ref<void(PausedParse &)> Resume) {
    ParseJob Job = *Tasks[I].Job;
    if (WithoutDefines.contains(I))
      Job.TU = &WithoutDefines.at(I);
    FrontendSetup Setup = Job.setUp(forcedClosure(Job.TU->Options, P), Tools);
    Setup.SkipBodies = !Tasks[I].WithBodies;
    Setup.Precompiled = Tasks[I].chainFor(Tasks[I].WithBodies);
    Setup.Recorder = Keys[I].empty() ? nullptr : &Read;
    beginParse(std::move(Setup), queryFor(Job), Resume);
  };
  return runInForkGroups(
      Leading,
      {Begin, [&](size_t I) { return Tasks[I].Job->setUp(P, Tools).Files; },
       [&](size_t I, PausedParse *Begun) { return parse(Tasks[I], Keys[I], Read, Begun); }},
      Options.Limits, Label);
}

std::vector<ParseScheduler::Task> ParseScheduler::execute(ArrayRef<Task> Tasks, StringRef Label) {
  if (Tasks.empty())
    return {};
  std::vector<Task> Again, Waiting;
  for (auto [T, Output] : llvm::zip_equal(Tasks, parseAll(Tasks, Label))) {
    WorkerReply Reply =
        deserialize<WorkerReply>(std::exchange(Output.Output, "")).value_or(WorkerReply());
    deliver(T, std::move(Reply.Result));
    if (Reply.WaitsForBodies) {
      Waiting.emplace_back(T).WithBodies = true;
      continue;
    }
    Evidence &Result = *T.Result;
    if (!Output.Failure.empty())
      Result.Failure = "the parse " + Output.Failure;
    // Its group may have crashed, or another run may have replaced its precompiled header.
    if (!Result.Failure.empty() && !Output.TimedOut && !T.Alone)
      Again.push_back({T.Job, T.Result, {}, T.WithBodies, /*Alone=*/true});
    ++Statistics.Parses;
    Statistics.Precompiled += Reply.WasPrecompiled;
    Statistics.Forked += Reply.WasForked;
  }
  execute(Again, Label);
  if (Folder.isOn())
    Folder.prune();
  return Waiting;
}

} // namespace tensorlift::codemod
