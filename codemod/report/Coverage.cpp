#include "report/Coverage.h"

#include "plan/Relevance.h"
#include "plan/TargetScripts.h"
#include "support/Files.h"
#include "support/Text.h"
#include "target/ThirdParty.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {

static bool isUsed(const Target &T, const ParseList &Parses) {
  return llvm::any_of(Parses, [&](const Parse &Parsed) { return Parsed.TU.uses(T); });
}

static std::string describe(const Target &T, const Toolchain &Tools) {
  if (Tools.Chosen && Tools.Chosen->Library == T.Library)
    return Tools.Chosen->Name;
  if (T.Substitute)
    return "no " + T.Library;
  return T.Library + (T.Version.empty() ? "" : " " + T.Version.getAsString()) +
         (T.IncludeDirs.empty() ? "" : " (" + T.IncludeDirs.front() + ")");
}

static std::string describeLibraries(const Toolchain &Tools, const ParseList &Parses) {
  Strings Names;
  for (const Target &T : Tools.Targets)
    if (isUsed(T, Parses))
      Names.push_back(describe(T, Tools));
  if (Names.empty())
    Names.push_back(describe(Tools.Targets.front(), Tools));
  if (llvm::any_of(Parses, [](const Parse &Parsed) { return Parsed.TU.UsesCuda; }))
    Names.push_back(Tools.Cuda ? "CUDA " + Tools.Cuda->versionText() : "stand-in CUDA headers");
  return llvm::join(Names, " and ");
}

/// What to do about an error in a folder that was left alone. Empty for any other error.
static std::string adviseOnSkipped(const Diagnostic &Error, const Project &P) {
  for (const SkippedPath &Skipped : P.skipped())
    if (std::string Folder = displayPath(Skipped.Path); Error.Where.starts_with(Folder + "/"))
      return (Twine(Folder) +
              " was skipped; if its code is out of date, name it too: 'tensorlift fix . " + Folder +
              "'")
          .str();
  return "";
}

/// The errors, and what to do about the first.
static Strings causesOf(const Evidence &Result, const Project &P, const Toolchain &Tools) {
  Strings Causes = Result.causes();
  if (const Diagnostic *First = Result.firstHardError(); First)
    if (std::string Advice = First->MissingHeader.empty()
                                 ? adviseOnSkipped(*First, P)
                                 : adviseOnMissingHeader(First->MissingHeader, P, Tools);
        !Advice.empty())
      Causes.push_back(std::move(Advice));
  return Causes;
}

/// Whether the unit is some other library's, so that its errors cannot hide a legacy use.
static bool isUnrelated(const Parse &Parsed, const RuleSet &Rules, const Toolchain &Tools) {
  if (!Parsed.TU.Targets.empty() || !Parsed.Result.Failure.empty())
    return false;
  bool IsForOtherFramework = isForAnotherFramework(Parsed);
  llvm::SmallPtrSet<const Pack *, 8> Asked;
  return llvm::none_of(Rules.active(), [&](const Rule *R) {
    return Asked.insert(R->Parent).second && !(IsForOtherFramework && R->Parent->Builtin) &&
           canReach(Parsed.TU, *R, Tools);
  });
}

/// Takes out the failures of other libraries' files, and returns a note that counts them. A build
/// script for a target can make such a file part of the port.
static std::string dropUnrelated(std::vector<Failure> &Failures, const ParseList &Parses,
                                 const Project &P, const RuleSet &Rules, const Toolchain &Tools) {
  llvm::StringMap<std::string> Causes;
  std::deque<TargetScripts> Scripts;
  for (const Parse &Parsed : Parses) {
    if (Parsed.TU.Speculative || Parsed.Result.isComplete() || !isUnrelated(Parsed, Rules, Tools))
      continue;
    while (Scripts.size() != Tools.Targets.size())
      Scripts.emplace_back(P, Tools.Targets[Scripts.size()]);
    const Diagnostic &First = *Parsed.Result.firstHardError();
    const ThirdPartyLibrary *Library = libraryOf(First.MissingHeader);
    if (Library && Library->IsFramework)
      Causes[Parsed.TU.Main->Path] = "for " + Library->Name;
    else if (llvm::none_of(Scripts, [&](const TargetScripts &S) { return S.building(Parsed.TU); }))
      Causes[Parsed.TU.Main->Path] = First.Message;
  }
  Strings Names;
  std::erase_if(Failures, [&](const Failure &F) {
    if (Causes.contains(F.Path))
      Names.push_back(displayPath(F.Path) + " (" + Causes.at(F.Path) + ")");
    return Causes.contains(F.Path);
  });
  if (Names.empty())
    return "";
  std::string Count = counted(Names.size(), "file");
  return "ignored the errors in " + Count +
         " that no rule applies to: " + llvm::join(shortened(std::move(Names), "more file"), ", ");
}

/// The same for the files that are built only for other hardware, if the project has CUDA too.
static std::string dropOtherAccelerators(std::vector<Failure> &Failures, const ParseList &Parses,
                                         const Project &P) {
  llvm::StringMap<StringRef> Accelerators;
  bool HasCuda = false;
  for (const Parse &Parsed : Parses) {
    if (Parsed.TU.Speculative)
      continue;
    if (StringRef Name = otherAcceleratorOf(Parsed, P); !Name.empty())
      Accelerators[Parsed.TU.Main->Path] = Name;
    else
      HasCuda |= Parsed.TU.Lang == Language::Cuda;
  }
  Strings Names;
  std::erase_if(Failures, [&](const Failure &F) {
    if (!HasCuda || !Accelerators.contains(F.Path))
      return false;
    Names.push_back(displayPath(F.Path) + " (" + Accelerators.at(F.Path).str() + ")");
    return true;
  });
  if (Names.empty())
    return "";
  return "these are for other hardware, and could not be fully analysed without its toolkit: " +
         llvm::join(shortened(std::move(Names), "more file"), ", ");
}

/// A note for the failed sources of a target that the scripts, which build others, leave out.
static std::string describeUnbuilt(ArrayRef<Failure> Failures, const ParseList &Parses,
                                   const Project &P, const Toolchain &Tools) {
  Strings Names;
  for (const Target &T : Tools.Targets) {
    std::vector<const Unit *> Clients;
    for (const Parse &Parsed : Parses)
      if (!Failures.empty() && !Parsed.TU.Speculative && Parsed.TU.IsInferred && Parsed.TU.uses(T))
        Clients.push_back(&Parsed.TU);
    if (Clients.empty())
      continue;
    const TargetScripts Scripts(P, T, Clients);
    auto IsBuilt = [&](const Unit *U) { return Scripts.building(*U) != nullptr; };
    if (llvm::any_of(Clients, IsBuilt))
      for (const Unit *U : Clients)
        if (std::ranges::count(Failures, U->Main->Path, &Failure::Path) != 0 && !IsBuilt(U))
          appendUnique(Names, displayPath(U->Main->Path));
  }
  if (Names.empty())
    return "";
  return "no build script seems to name these; if they are not built, list them under 'exclude' in "
         ".tensorlift.yaml: " +
         llvm::join(shortened(std::move(Names), "more file"), ", ");
}

static std::vector<Failure> findFailures(const ParseList &Parses, const Project &P,
                                         const Toolchain &Tools) {
  std::map<std::string, Strings> ByPath;
  for (const Parse &Parsed : Parses)
    if (!Parsed.TU.Speculative && !Parsed.Result.isComplete() &&
        Parsed.TU.Main->Owner != Ownership::Excluded)
      ByPath.try_emplace(Parsed.TU.Main->Path, causesOf(Parsed.Result, P, Tools));
  for (StringRef Path : P.files())
    if (P.ownershipOf(Path) == Ownership::Given &&
        (!Path.ends_with(".py") || Path.ends_with("/setup.py")) && !P.file(Path).Refusal.empty())
      ByPath.try_emplace(Path.str(), Strings{P.file(Path).Refusal});
  std::vector<Failure> Failures;
  Failures.reserve(ByPath.size());
  for (auto &[Path, Causes] : ByPath)
    Failures.push_back({Path, std::move(Causes)});
  return Failures;
}

Report describeRun(const ParsedProject &Parsed, const Project &P, const Database &Commands,
                   const Toolchain &Tools, const RuleSet &Rules) {
  Report R;
  R.Units = Parsed.Irrelevant +
            llvm::count_if(Parsed.Parses, [](const Parse &One) { return !One.TU.Speculative; });
  R.Failures = findFailures(Parsed.Parses, P, Tools);
  R.Libraries = describeLibraries(Tools, Parsed.Parses);
  R.Roots = P.roots();
  R.Skipped = P.skipped();
  R.Notes = Parsed.Notes;
  if (std::string Note = dropUnrelated(R.Failures, Parsed.Parses, P, Rules, Tools); !Note.empty())
    R.Notes.push_back(std::move(Note));
  if (std::string Note = dropOtherAccelerators(R.Failures, Parsed.Parses, P); !Note.empty())
    R.Notes.push_back(std::move(Note));
  if (std::string Note = describeUnbuilt(R.Failures, Parsed.Parses, P, Tools); !Note.empty())
    R.Notes.push_back(std::move(Note));
  for (const Target &T : Tools.Targets)
    if (T.Substitute && !T.Substitute->Note.empty() && isUsed(T, Parsed.Parses))
      R.Notes.push_back(T.Substitute->Note);
  if (!Commands.Path.empty())
    R.Notes.push_back("commands come from " + displayPath(Commands.Path));
  if (!Commands.Vanished.empty())
    R.Notes.push_back("compile_commands.json lists files that do not exist, such as " +
                      llvm::join(ArrayRef(Commands.Vanished).take_front(3), ", "));
  R.IsPartial = P.isPartial();
  return R;
}

std::string describeIdleRules(const ParsedProject &Parsed, ArrayRef<Finding> Findings,
                              const RuleSet &Rules) {
  llvm::StringSet<> Working, Spelled;
  for (const Parse &One : Parsed.Parses) {
    Working.insert_range(One.Result.Declared);
    for (const FileEvidence &File : One.Result.Files)
      for (const Occurrence &S : File.Occurrences)
        Spelled.insert(S.Name);
  }
  for (const Finding &F : Findings)
    if (!F.Witnesses.empty())
      Working.insert(F.Matched->Id);
  Strings Idle;
  for (const Rule *R : Rules.active())
    if (!R->Parent->Builtin && !R->Parent->External && R->matchesName() &&
        !Working.contains(R->Id) && (Parsed.Irrelevant == 0 || Spelled.contains(R->trigger())))
      Idle.push_back("'" + R->subject().str() + "' (" + R->Id + ")");
  if (Idle.empty())
    return "";
  return "a rule can match nothing, since no file declares " +
         llvm::join(shortened(std::move(Idle), "more name"), ", ");
}

Error requireSources(const Scope &Wanted, const Report &Outcome) {
  bool OnlyScripts = llvm::all_of(Wanted.Paths, isBuildScript) ||
                     (Outcome.Skipped.empty() && !Outcome.Findings.empty());
  if (Outcome.Units != 0 || OnlyScripts || Wanted.ForceExclude)
    return Error::success();
  Strings Sentences = {"no C, C++ or CUDA source in " + llvm::join(Wanted.Paths, ", ")};
  if (!Wanted.Exclude.empty())
    Sentences.back() += " that .tensorlift.yaml does not exclude";
  llvm::append_range(Sentences, describeSkipped(Outcome));
  if (llvm::any_of(Outcome.Skipped, [](const SkippedPath &S) { return isDirectory(S.Path); }))
    Sentences.emplace_back("Name a skipped folder to have it analysed");
  return failure(llvm::join(Sentences, ". "));
}

} // namespace tensorlift::codemod
