#include "report/Report.h"

#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

#include <set>

namespace tensorlift::codemod {
namespace {

void printFailures(const Report &R, raw_ostream &Out) {
  // A header that many units include fails the same way in each, and is explained once.
  std::set<StringRef> Shown;
  for (const Failure &F : R.Failures) {
    llvm::WithColor::error(Out) << printable(displayPath(F.Path)) << " could not be fully analysed";
    if (Shown.contains(F.Causes.front())) {
      Out << ", for the cause above\n";
      continue;
    }
    Out << ":\n";
    Shown.insert(F.Causes.front());
    for (const std::string &Cause : F.Causes)
      Out << "  " << printable(Cause) << '\n';
  }
  for (const Remark &Mistake : R.Mistakes)
    llvm::WithColor::error(Out) << printable(Mistake.place() + ": " + Mistake.Message) << '\n';
}

/// A user's rule with no use is shown too, since its subject may be misspelt.
void printUsesByRule(const Report &R, const RuleSet &Rules, raw_ostream &Out) {
  std::map<StringRef, size_t> Uses;
  for (const Rule *Active : Rules.active())
    if (!Active->Parent->Builtin && Rules.isSelected(*Active))
      Uses[Active->Id];
  for (const Finding &F : R.Findings)
    if (F.isLegacyUse() && R.tallies(F))
      ++Uses[F.Matched->Id];
  for (const auto &[Id, Count] : Uses)
    Out << llvm::formatv("{0,7}  {1}\n", Count, Id);
}

void printCounts(const Report &R, raw_ostream &Out) {
  std::set<const SourceFile *> Edited;
  for (const Finding &F : R.Findings)
    if (F.isFixable() && R.tallies(F))
      Edited.insert(F.File);
  Out << R.count(Status::Fixable) << (R.Mode == RunMode::Fix ? " fixed" : " fixable");
  if (!Edited.empty())
    Out << " in " << counted(Edited.size(), "file");
  for (Status S : {Status::Manual, Status::Unresolved, Status::Skipped, Status::Deliberate,
                   Status::Suppressed})
    if (size_t Count = R.count(S);
        Count != 0 || (S != Status::Deliberate && S != Status::Suppressed))
      Out << ", " << Count << ' ' << nameOf(S);
  if (size_t Accepted = R.accepted())
    Out << ", " << Accepted << " in the baseline";
  Out << ".\n";
  for (const std::string &Sentence : describeSkipped(R))
    Out << printable(Sentence) << ".\n";
}

std::string nextStep(const Report &R) {
  Strings Steps;
  if (!R.Failures.empty())
    Steps.push_back("resolve the errors in " + counted(R.Failures.size(), "file") +
                    " (compiler flags go after --) and run again");
  const size_t CompilerErrors = std::ranges::count(R.Mistakes, CompilerErrorId, &Remark::Id);
  const size_t Faulty = R.Mistakes.size() - CompilerErrors;
  if (CompilerErrors != 0)
    Steps.push_back("resolve the " + counted(CompilerErrors, "compiler error") + " and run again");
  if (Faulty != 0)
    Steps.push_back("correct the " + counted(Faulty, "faulty suppression") + " and run again");
  if (R.Mode != RunMode::Fix && R.count(Status::Fixable) != 0)
    Steps.emplace_back(R.Mode == RunMode::Check ? "run 'tensorlift fix' to apply the fixes"
                                                : "run without --diff to apply the patch");
  if (R.Mode == RunMode::Check && R.count(Status::Fixable) != 0 &&
      llvm::any_of(R.Findings, [](const Finding &F) { return F.Accepted && F.isFixable(); }))
    Steps.back() += " (also to the uses in the baseline, unless you add --since REF)";
  if (size_t Count = R.count(Status::Manual); Count != 0 && Faulty == 0) {
    Steps.push_back("edit the " + counted(Count, "manual use") + " by hand");
    if (size_t Unsafe = llvm::count_if(R.Findings, [&](const Finding &F) {
          return R.tallies(F) && F.reason() && F.reason()->Kind == Reason::NeedsUnsafeFixes;
        }))
      Steps.back() += ", or let 'tensorlift fix --unsafe-fixes' edit " + std::to_string(Unsafe);
  }
  size_t Unparsed = 0, Hidden = 0;
  for (const Finding &F : R.Findings)
    if (F.is(Status::Unresolved) && R.fails(F))
      ++(F.isUnparsed() ? Unparsed : Hidden);
  if (Unparsed != 0)
    Steps.push_back(
        "edit the " + counted(Unparsed, "use") +
        " in code that was not compiled here, or pass the flags that select that code after --");
  if (Hidden != 0)
    Steps.push_back("run again once the code compiles, for the " + counted(Hidden, "name") +
                    " that its errors hid");
  if (size_t Count = R.count(Status::Unresolved) - Unparsed - Hidden)
    Steps.push_back("look at the " + counted(Count, "unresolved name"));
  if (R.Mode == RunMode::Fix && R.count(Status::Fixable) != 0)
    Steps.emplace_back("review the changes and rebuild");
  if (Steps.empty() && !R.NextIfClean.empty())
    Steps.push_back(R.NextIfClean);
  return Steps.empty() ? "Nothing to do." : "Next: " + llvm::join(Steps, "; ") + ".";
}

} // namespace

Strings describeSkipped(const Report &R) {
  constexpr size_t MaxNamed = 5;
  Strings Folders, Files, Sentences;
  for (const SkippedPath &S : R.Skipped)
    (isDirectory(S.Path) ? Folders : Files)
        .push_back(displayPath(S.Path) + " (" + S.Reason.str() + ")");
  for (auto [Noun, Names] :
       {std::pair("folder", ArrayRef(Folders)), std::pair("file", ArrayRef(Files))})
    if (!Names.empty())
      Sentences.push_back("Skipped " + counted(Names.size(), Noun) + ": " +
                          llvm::join(Names.take_front(MaxNamed), ", ") +
                          (Names.size() > MaxNamed ? ", and more that --format=json lists" : ""));
  return Sentences;
}

void printSummary(const Report &R, const RuleSet &Rules, bool CountsByRule, raw_ostream &Out) {
  printFailures(R, Out);
  for (const std::string &Note : R.Notes)
    llvm::WithColor::note(Out) << printable(Note) << '\n';
  if (R.IsPartial)
    llvm::WithColor::note(Out)
        << "the paths cover only part of the project; other files are not "
           "reported or edited, so a fix that has to change one is left to you\n";
  Out << "Analysed " << counted(R.Units, "unit") << " with " << printable(R.Libraries) << ".\n";
  if (CountsByRule)
    printUsesByRule(R, Rules, Out);
  printCounts(R, Out);
  Out << nextStep(R) << '\n';
}

} // namespace tensorlift::codemod
