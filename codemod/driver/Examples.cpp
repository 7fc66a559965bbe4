#include "driver/Examples.h"

#include "driver/ExampleFiles.h"
#include "driver/Mismatches.h"
#include "rules/PackReader.h"
#include "support/Files.h"
#include "support/TemporaryFolder.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

#include <deque>

namespace tensorlift::codemod {
namespace {

/// Fewer examples than this cost less alone than the extra parses of their prelude.
constexpr size_t FewestToShare = 16;

/// The outermost namespaces of the names that a rule looks for.
Strings namespacesOf(const Rule &R) {
  Strings Names = {R.subject().str()};
  if (R.pattern())
    llvm::append_range(Names, llvm::make_second_range(R.pattern()->Where));
  llvm::erase_if(Names, [](StringRef Name) { return !Name.contains("::"); });
  for (std::string &Name : Names)
    Name.resize(Name.find("::"));
  return Names;
}

/// A pack without a prelude may be about a library that a built-in pack knows how to include.
std::string preludeFor(const Rule &R, ArrayRef<Pack> Builtin) {
  Strings Wanted = namespacesOf(R);
  for (const Pack &P : Builtin)
    for (const Rule &Known : P.Rules)
      if (llvm::any_of(namespacesOf(Known),
                       [&](StringRef Name) { return llvm::is_contained(Wanted, Name); }))
        return P.Prelude;
  return "";
}

/// Whether the fix wrote the name of a finding of the run after it.
bool wasWritten(const Finding &F, ArrayRef<Rewrite> Rewrites) {
  const auto *R = std::ranges::find(Rewrites, F.File->Path, &Rewrite::Path);
  return R != Rewrites.end() && llvm::any_of(R->Changes, [&](const Rewrite::Change &C) {
           return C.New.Begin <= F.Offset && F.Offset < C.New.End;
         });
}

/// Without the scratch folder, which means nothing to the pack's author.
std::string describeError(const Case &C, StringRef Cause) {
  Cause.consume_front(displayPath(C.Folder) + "/");
  return "it does not compile: " + Cause.str() +
         (Cause.ends_with("file not found") ? "; name its folder, as in -- -isystem include" : "");
}

/// What is wrong with an example, given the run that fixed it and the run after. Empty if nothing.
std::string faultOf(const Case &C, const RunResult &First, const Report &Second) {
  const std::string Path = C.path();
  bool Fired = false;
  for (const Finding &F : First.Outcome.Findings) {
    if (F.Matched == &shimRule() && isUnder(F.File->Path, C.Folder))
      return "the result still needs the shim: " + F.reasonText().str();
    if (F.File->Path != Path || F.Matched->Id != C.Tested->Id)
      continue;
    if (C.Shown->After && F.is(Status::Manual))
      return "the rule made no edit: " + F.reasonText().str();
    Fired |= F.isLegacyUse();
  }
  // An example of a name that is gone has no need to compile before it is fixed.
  for (const Failure &F : Second.Failures)
    if (isUnder(F.Path, C.Folder) && (C.Shown->After || !Fired))
      return describeError(C, F.Causes.front());
  if (!Fired)
    return "the rule does not match" + explainMismatch(*C.Tested, Path, First);
  std::string Text = readFileOrEmpty(Path).substr(C.lead().size());
  if (const std::string Trail = C.trail(); Text.ends_with(Trail))
    Text.resize(Text.size() - Trail.size());
  // Examples do not repeat the helper that their rule defines.
  if (size_t At = Text.find(C.Tested->Helper); At != std::string::npos)
    Text.erase(At, C.Tested->Helper.size());
  StringRef Result = StringRef(Text).trim();
  if (C.Shown->After && Result != *C.Shown->After)
    return "the result is not 'after', but:\n" + Result.str();
  for (const Finding &F : Second.Findings) {
    if (F.File->Path != Path)
      continue;
    if (F.isFixable() && F.Matched->pack() == C.Tested->pack())
      return "a second run would apply " + F.Matched->Id + " to the result";
    if (F.isLegacyUse() && wasWritten(F, First.Rewrites))
      return "the result is a legacy use, of " + F.Matched->Id;
  }
  return "";
}

/// Those of `Instances` that the example's parse in `Run` did not ask for.
Strings notInstantiated(const Strings &Instances, const Case &C, const RunResult &Run) {
  Strings Rest = Instances;
  for (const Parse &Parsed : Run.Parsed->Parses)
    if (Parsed.TU.Main->Path == C.path())
      llvm::erase_if(Rest, [&](const std::string &Name) {
        return llvm::binary_search(Parsed.Result.Instantiations, Name);
      });
  return Rest;
}

/// Faults the examples of `exact` rules that instantiate a library's template only once fixed.
Error checkExactness(ArrayRef<Case *> Cases, const RunResult &Before, const RunResult &After,
                     Settings Options, const RuleSet &Rules) {
  std::map<Case *, Strings> Suspects;
  for (const Parse &Parsed : After.Parsed->Parses)
    for (Case *C : Cases)
      // An edit that changes includes is verified in full anyway.
      if (C->Tested->Exact && C->Fault.empty() && C->Tested->Includes.empty() &&
          C->Tested->Helper.empty() && Parsed.TU.Main->Path == C->path())
        if (Strings New = notInstantiated(Parsed.Result.Instantiations, *C, Before); !New.empty())
          Suspects[C] = std::move(New);
  if (Suspects.empty())
    return Error::success();

  // The old code may have instantiated them from a library's function body, which that parse
  // skipped.
  Options.Parsing.AlwaysFull = true;
  if (Error Failed =
          layOut(llvm::to_vector(llvm::make_first_range(Suspects))).moveInto(Options.Files.Paths))
    return Failed;
  Expected<RunResult> InFull = runPipeline(Options, Rules, RunMode::Check);
  if (!InFull)
    return InFull.takeError();
  for (auto &[C, Instances] : Suspects)
    if (Strings New = notInstantiated(Instances, *C, *InFull); !New.empty())
      C->Fault = "the rule says 'exact', but only the new code instantiates " + New.front();
  return Error::success();
}

/// Only the pack itself edits, but no other may object to the result.
struct RulesUnderTest {
  RuleSet Own, WithOthers;
};

/// The rules that are on by default, and the opt-in rule `Enabled` if that is not empty.
Expected<RulesUnderTest> chooseRules(const Pack &P, std::vector<Pack> Others,
                                     const std::string &Enabled) {
  Selection Chosen;
  if (!Enabled.empty())
    Chosen.Enable = {{Enabled, ""}};
  Others.push_back(P);
  Expected<RuleSet> WithOthers = RuleSet::create(std::move(Others), Chosen);
  if (!WithOthers)
    return WithOthers.takeError();
  RuleSet Own = llvm::cantFail(RuleSet::create({P}, Chosen, WithOthers->targets()));
  return RulesUnderTest{std::move(Own), std::move(*WithOthers)};
}

/// Fixes the examples, checks the results, and sets the fault of each.
Error runCases(ArrayRef<Case *> Cases, const RulesUnderTest &Rules, Settings Options) {
  if (Cases.empty())
    return Error::success();
  if (Error Failed = layOut(Cases).moveInto(Options.Files.Paths))
    return Failed;
  Expected<RunResult> First = runPipeline(Options, Rules.Own, RunMode::Diff);
  if (!First)
    return First.takeError();
  if (Error Failed = layOutFixed(First->Rewrites))
    return Failed;
  Expected<RunResult> Second = runPipeline(Options, Rules.WithOthers, RunMode::Check);
  if (!Second)
    return Second.takeError();
  for (Case *C : Cases)
    C->Fault = faultOf(*C, *First, Second->Outcome);
  return checkExactness(Cases, *First, *Second, std::move(Options), Rules.Own);
}

/// A folder for examples, which removes itself, and the built-in packs that go with a pack.
class Workbench {
public:
  Error open(Pack &P) {
    if (Error Failed = readBuiltinPacks().moveInto(Builtin))
      return Failed;
    // A built-in pack that is under test still declares its target for the others.
    for (Pack &Other : Builtin)
      if (Other.Name == P.Name) {
        P.Builtin = true;
        Other.Rules.clear();
        if (Other.DeclaredTarget && Other.Library == P.Library)
          P.DeclaredTarget.reset();
      }
    return TemporaryFolder::create("tensorlift-examples").moveInto(Scratch);
  }

  std::string newFolder() { return joinPath(Scratch->path(), Twine(++Count)); }

  Case caseFor(const Pack &P, const Rule &R, const Example &E) {
    return {&R, &E, newFolder(), P.Prelude.empty() ? preludeFor(R, Builtin) : P.Prelude};
  }

  std::vector<Pack> Builtin;

private:
  std::optional<TemporaryFolder> Scratch;
  unsigned Count = 0;
};

/// Gives the examples one new folder, and drops those with errors until the rest have none, since
/// one error may hide another.
Error keepThoseThatCompile(std::vector<Case *> &Cases, Workbench &Bench, const RuleSet &Rules,
                           Settings Options) {
  while (Cases.size() >= FewestToShare) {
    const std::string Folder = Bench.newFolder();
    for (Case *C : Cases)
      C->Folder = Folder;
    if (Error Failed = layOut(Cases).moveInto(Options.Files.Paths))
      return Failed;
    Expected<RunResult> Run = runPipeline(Options, Rules, RunMode::Check);
    if (!Run)
      return Run.takeError();
    const ParseList &Parses = Run->Parsed->Parses;
    // One example that keeps a shim would hide that another needs it.
    if (llvm::any_of(Parses, [](const Parse &Parsed) { return !Parsed.TU.Shimmed.empty(); }))
      break;
    if (llvm::all_of(Parses, [](const Parse &Parsed) { return Parsed.Result.isComplete(); }))
      return Error::success();
    llvm::StringSet<> Broken;
    for (const Parse &Parsed : Parses)
      for (const Diagnostic &Error : Parsed.Result.Diagnostics)
        Broken.insert_range(llvm::map_range(Error.Trail, std::mem_fn(&Place::Path)));
    if (std::erase_if(Cases, [&](const Case *C) { return Broken.contains(C->path()); }) == 0)
      break;
  }
  Cases.clear();
  return Error::success();
}

/// Runs as many of the examples as it can in one unit, and removes those that pass. The rest have
/// to run alone, where a fault is surely their own.
Error dropPassing(std::vector<Case *> &Cases, Workbench &Bench, const RulesUnderTest &Rules,
                  const Settings &Options) {
  std::deque<Case> Copies;
  std::map<std::pair<StringRef, StringRef>, std::vector<Case *>> Units;
  for (const Case *C : Cases)
    if (canShareUnit(*C)) {
      Case &Copy = Copies.emplace_back(*C);
      Copy.Namespace = "tensorlift_example" + std::to_string(Copies.size());
      Units[{C->Prelude, C->Shown->FileName}].push_back(&Copy);
    }
  llvm::DenseSet<const Example *> Passed;
  for (std::vector<Case *> &Sharing : llvm::make_second_range(Units)) {
    if (Error Failed = keepThoseThatCompile(Sharing, Bench, Rules.Own, Options))
      return Failed;
    if (Error Failed = runCases(Sharing, Rules, Options))
      return Failed;
    for (const Case *C : Sharing)
      if (C->Fault.empty())
        Passed.insert(C->Shown);
  }
  std::erase_if(Cases, [&](const Case *C) { return Passed.contains(C->Shown); });
  return Error::success();
}

} // namespace

Expected<Strings> findFaults(Pack P, Settings Options) {
  Workbench Bench;
  if (Error Failed = Bench.open(P))
    return Failed;
  std::vector<Case> Cases;
  for (const Rule &R : P.Rules)
    for (const Example &E : R.Examples)
      Cases.push_back(Bench.caseFor(P, R, E));

  Options.UnsafeFixes = Options.Parsing.ListsInstantiations = true;
  // An example has to reach its result in one pass.
  Options.FurtherPasses = 0;
  Options.Verifying = {.Quick = true, .RefusesDeprecated = true};
  // An opt-in rule outranks the others, so it runs apart from their examples.
  std::map<std::string, std::vector<Case *>> Groups;
  for (Case &C : Cases)
    Groups[C.Tested->Enabled == Rule::Level::Default ? "" : C.Tested->Id].push_back(&C);
  for (auto &[Enabled, Group] : Groups) {
    Expected<RulesUnderTest> Rules = chooseRules(P, Bench.Builtin, Enabled);
    if (!Rules)
      return Rules.takeError();
    if (Error Failed = dropPassing(Group, Bench, *Rules, Options))
      return Failed;
    if (Error Failed = runCases(Group, *Rules, Options))
      return Failed;
  }

  Strings Faults;
  llvm::append_range(Faults, llvm::map_range(Cases, std::mem_fn(&Case::Fault)));
  return Faults;
}

Expected<Strings> findUndeclared(ArrayRef<std::string> Names, Pack P, Settings Options) {
  Workbench Bench;
  if (Error Failed = Bench.open(P))
    return Failed;
  // A parse tells which rules have their name declared, so each name gets a rule of its own.
  P.Rules.clear();
  for (const std::string &Name : Names) {
    Rule &Probe = P.Rules.emplace_back();
    Probe.Id = P.Name + "/" + Name;
    Probe.Matches = DeclMatcher{DeclMatcher::Function, Name};
  }
  const Example Empty{"", std::nullopt, "example.cpp", ""};
  std::map<std::string, Case> ByPrelude;
  for (const Rule &Probe : P.Rules) {
    Case C = Bench.caseFor(P, Probe, Empty);
    ByPrelude.try_emplace(C.Prelude, C);
  }
  std::vector<Case *> Cases;
  for (Case &C : llvm::make_second_range(ByPrelude))
    Cases.push_back(&C);
  if (Error Failed = layOut(Cases).moveInto(Options.Files.Paths))
    return Failed;

  for (Pack &Other : Bench.Builtin)
    Other.Rules.clear();
  Bench.Builtin.push_back(P);
  Expected<RuleSet> Probes = RuleSet::create(std::move(Bench.Builtin), {});
  if (!Probes)
    return Probes.takeError();
  Expected<RunResult> Run = runPipeline(Options, *Probes, RunMode::Check);
  if (!Run)
    return Run.takeError();
  Strings Undeclared = Names;
  for (const Parse &Parsed : Run->Parsed->Parses)
    std::erase_if(Undeclared, [&](const std::string &Name) {
      // A header that is missing may declare anything.
      return Parsed.Result.missesHeader() ||
             llvm::is_contained(Parsed.Result.Declared, P.Name + "/" + Name);
    });
  return Undeclared;
}

} // namespace tensorlift::codemod
