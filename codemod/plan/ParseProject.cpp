#include "plan/ParseProject.h"

#include "plan/Configurations.h"
#include "plan/FallbackCommands.h"
#include "plan/MissingIncludes.h"
#include "plan/RaisedStandards.h"
#include "plan/Relevance.h"

namespace tensorlift::codemod {
namespace {

/// Each round can find one more macro that a unit needs.
constexpr unsigned MaxFallbackRounds = 3;
/// Each round can try one more header for a name, or find a name that an error hid.
constexpr unsigned MaxIncludeRounds = 8;
/// So few cost little, and their errors are worth knowing.
constexpr size_t MaxUnitsAlwaysParsed = 50;

template <typename UnitRange>
std::vector<Evidence> parseEach(ParseScheduler &Parser, const UnitRange &Units, StringRef Label) {
  std::vector<ParseJob> Jobs;
  Jobs.reserve(llvm::range_size(Units));
  for (const Unit &U : Units)
    Jobs.push_back({&U});
  return Parser.run(Jobs, Label);
}

std::string identityOf(ArrayRef<Unit> Units, ParseScheduler &Parser) {
  std::string Identity;
  for (const Unit &U : Units)
    Identity += Parser.identityOf(U);
  return cacheKey(Identity);
}

/// Returns how many it has removed.
size_t removeIrrelevant(std::vector<Unit> &Units, const ParseContext &Context) {
  if (Units.size() <= MaxUnitsAlwaysParsed)
    return 0;
  Relevance Judged(Context.Rules);
  const RaisedStandards Raised(Units, Context.P, Context.Rules);
  // A newer standard can break a unit that has no old name.
  auto IsAtRisk = [&](const Unit &U) { return !Judged.canMatter(U) && Raised.of(U) != 0; };
  const bool AreFew = static_cast<size_t>(llvm::count_if(Units, IsAtRisk)) <= MaxUnitsAlwaysParsed;
  return std::erase_if(
      Units, [&](const Unit &U) { return !Judged.canMatter(U) && !(AreFew && IsAtRisk(U)); });
}

std::vector<Unit> unitsOf(const ParseContext &Context) {
  std::vector<Unit> Units = Context.Maker.units();
  useStandardOfBackEnd(Units, Context.P, Context.Maker.toolchain());
  return Units;
}

Expected<ParsedProject> parseUnits(const ParseContext &Context, StringRef MergeDir) {
  ParsedProject Result;
  std::vector<Unit> Units = unitsOf(Context);
  Result.Irrelevant = removeIrrelevant(Units, Context);
  Expected<std::vector<Evidence>> All =
      MergeDir.empty() ? parseEach(Context.Parser, Units, "Analysing")
                       : mergeShards(MergeDir, identityOf(Units, Context.Parser), Units.size());
  if (!All)
    return All.takeError();
  for (auto [U, Learned] : llvm::zip_equal(Units, *All)) {
    // A file that only a computed include leads to is no part of the shards' identity.
    if (!MergeDir.empty())
      checkSnapshots(Learned, Context.P, {});
    Result.Parses.push_back({std::move(U), std::move(Learned)});
  }
  return Result;
}

/// A toolkit that Clang cannot read fails every CUDA file in its own way. An empty file tells.
/// Gives that file's error, if any.
std::string findFaultOfToolkit(const ParseList &Parses, ParseScheduler &Parser) {
  auto Failed = llvm::find_if(Parses, [](const Parse &Parsed) {
    const Diagnostic *First = Parsed.Result.firstHardError();
    return Parsed.TU.Lang == Language::Cuda && First && First->InLibrary;
  });
  if (Failed == Parses.end())
    return "";
  SourceFile Empty("/tensorlift-empty.cu", "", Ownership::Foreign);
  Unit U;
  U.Main = &Empty;
  U.Reaches = {&Empty};
  U.Lang = Language::Cuda;
  U.Options.Standard = Failed->TU.Options.Standard;
  Evidence Learned = parseEach(Parser, ArrayRef(U), "Checking CUDA").front();
  return Learned.isComplete() ? "" : Learned.causes().front();
}

void tryFallbacks(ParseList &Parses, const ParseContext &Context) {
  auto Open = llvm::to_vector(llvm::make_pointer_range(Parses));
  for (unsigned Round = 0; Round != MaxFallbackRounds; ++Round) {
    std::vector<Unit> Fallbacks;
    std::vector<Parse *> Owners;
    for (Parse *Failed : std::exchange(Open, {})) {
      llvm::append_range(Fallbacks, fallbackCommands(*Failed, Context.P, Context.Rules));
      Owners.resize(Fallbacks.size(), Failed);
    }
    std::vector<Evidence> Results = parseEach(Context.Parser, Fallbacks, "Trying other flags");
    for (auto [Owner, Fallback, Learned] : llvm::zip_equal(Owners, Fallbacks, Results))
      if (adoptFallback(*Owner, std::move(Fallback), std::move(Learned)) &&
          !llvm::is_contained(Open, Owner))
        Open.push_back(Owner);
  }
}

void supplyIncludes(ArrayRef<Parse *> Parses, const ParseContext &Context, const Toolchain &Tools) {
  std::vector<IncludeSearch> Searches;
  for (Parse *Parsed : Parses)
    if (Parsed->Result.firstHardError())
      Searches.emplace_back(*Parsed, Context.P, Context.Headers, Tools);
  for (unsigned Round = 0; Round != MaxIncludeRounds; ++Round) {
    std::vector<Unit> Guesses;
    std::vector<IncludeSearch *> Owners;
    for (IncludeSearch &Search : Searches)
      if (std::optional<Unit> U = Search.guess()) {
        Guesses.push_back(std::move(*U));
        Owners.push_back(&Search);
      }
    if (Guesses.empty())
      return;
    std::vector<Evidence> Results = parseEach(Context.Parser, Guesses, "Trying missing includes");
    for (auto [Owner, Guess, Learned] : llvm::zip_equal(Owners, Guesses, Results))
      Owner->learn(std::move(Guess), std::move(Learned));
  }
}

/// Tries each unit that was read by its own standard with the one that it is going to get.
void tryRaisedStandards(ParseList &Parses, const ParseContext &Context) {
  const RaisedStandards Raised(llvm::map_to_vector<0>(Parses, std::mem_fn(&Parse::TU)), Context.P,
                               Context.Rules);
  std::vector<Unit> Units;
  std::vector<Parse *> Owners;
  for (Parse &Parsed : Parses)
    if (!Parsed.TooOld && Parsed.Result.isComplete())
      if (std::optional<Unit> U = Raised.raise(Parsed.TU)) {
        Units.push_back(std::move(*U));
        Owners.push_back(&Parsed);
      }
  for (auto [Owner, Learned] :
       llvm::zip_equal(Owners, parseEach(Context.Parser, Units, "Trying a newer standard")))
    if (const Diagnostic *Error = Learned.firstHardError())
      Owner->TooOld = *Error;
}

void parseOtherConfigurations(ParseList &Parses, OccurrenceIndex &Files,
                              const ParseContext &Context, const Toolchain &Tools) {
  DefinitionGraph Graph(Files);
  for (;;) {
    std::vector<Configuration> Next =
        nextConfigurations(Files, Graph, Parses, Context.Maker, Context.Rules);
    if (Next.empty())
      return;
    std::vector<Evidence> Results =
        parseEach(Context.Parser, llvm::map_range(Next, std::mem_fn(&Configuration::TU)),
                  "Analysing other configurations");
    std::vector<Parse *> Added;
    for (auto [Tried, Learned] : llvm::zip_equal(Next, Results))
      Added.push_back(&Parses.emplace_back(std::move(Tried.TU), std::move(Learned)));
    supplyIncludes(Added, Context, Tools);
    for (auto [Tried, Parsed] : llvm::zip_equal(Next, Added))
      Parsed->Discarded = !succeeded(Parsed->Result, Tried.Base);
    extendIndex(Files, Added, Context.P, Context.Rules);
  }
}

} // namespace

Expected<ParsedProject> parseProject(const ParseContext &Context, Toolchain &Tools,
                                     StringRef MergeDir) {
  Expected<ParsedProject> Result = parseUnits(Context, MergeDir);
  if (!Result)
    return Result;
  if (std::string Fault = Tools.Cuda ? findFaultOfToolkit(Result->Parses, Context.Parser) : "";
      !Fault.empty()) {
    std::string Note = "the CUDA toolkit in " + Tools.Cuda->IncludeDir +
                       " fails on an empty file, so stand-in headers take its place: " + Fault;
    Tools.Cuda.reset();
    *Result = llvm::cantFail(parseUnits(Context, /*MergeDir=*/""));
    Result->Notes.push_back(std::move(Note));
  }
  tryFallbacks(Result->Parses, Context);
  llvm::append_range(Result->Notes, describeFallbacks(Result->Parses));
  supplyIncludes(llvm::to_vector(llvm::make_pointer_range(Result->Parses)), Context, Tools);
  tryRaisedStandards(Result->Parses, Context);
  Result->Occurrences = indexOccurrences(Context.P, Result->Parses, Context.Rules);
  parseOtherConfigurations(Result->Parses, Result->Occurrences, Context, Tools);
  return Result;
}

Error parseShard(const ParseContext &Context, Shard Which, StringRef Folder) {
  std::vector<Unit> Units = unitsOf(Context);
  removeIrrelevant(Units, Context);
  auto Own =
      llvm::make_filter_range(Units, [&](const Unit &U) { return Which.holds(&U - Units.data()); });
  return writeShard(Folder, Which, identityOf(Units, Context.Parser),
                    parseEach(Context.Parser, Own, "Analysing"));
}

} // namespace tensorlift::codemod
