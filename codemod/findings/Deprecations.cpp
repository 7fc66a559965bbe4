#include "findings/Deprecations.h"

#include "plan/Conditions.h"

#include <set>

namespace tensorlift::codemod {
namespace {

/// Whether the token is a later name in a pattern that some rule has matched.
bool isPartOfPattern(const FileOccurrences &Merged, const DeprecatedUse &At) {
  auto Site = Merged.Sites.find({At.Offset, At.Name});
  return Site != Merged.Sites.end() && llvm::any_of(Site->second, [](UnitOccurrence Seen) {
           return Seen.Occ->Kind == OccurrenceKind::PartOfLegacy;
         });
}

bool isReportedBy(const Finding &F, unsigned Offset) {
  if (F.Matched->isAdvisory() || F.Matched->action<AddIncludes>() || F.is(Status::Unresolved))
    return false;
  return F.Offset == Offset || (F.Proposed && F.Proposed->Uses.front().removes(Offset));
}

Finding report(const SourceFile &File, const DeprecatedUse &Found, const RuleSet &Rules,
               const Toolchain &Tools) {
  const Rule &R = *Rules.find(Found.Rule);
  Reason Why{Reason::OnlyAdvice, Found.Message.empty() ? R.Advice : Found.Message};
  // The host pass reads the branches for old GPUs too, and makes no code of them.
  if (Tools.Cuda && branchForDroppedGpus(File, Found.Offset, Tools.Cuda->oldestArchitecture()))
    Why = {Reason::KeptForOtherVersions, "it is kept for older GPUs"};
  // Such a test is how code stays portable, and still compiles once the macro is gone.
  if (const Token *Name = File.outline().tokenAt(Found.Offset);
      Name && Name->Role == Token::MacroName)
    Why = {Reason::OwnMacro, "the project only tests whether it is defined"};
  Finding F(Use::ofToken(File, Found.Offset, R), reasonToSkip(File).value_or(Why));
  F.OldSpelling = Found.Name;
  return F;
}

} // namespace

std::vector<Finding> findDeprecatedUses(const OccurrenceIndex &Files, ArrayRef<Finding> Known,
                                        const RuleSet &Rules, const Toolchain &Tools) {
  std::map<const SourceFile *, std::vector<const Finding *>> KnownIn;
  for (const Finding &F : Known)
    KnownIn[F.File].push_back(&F);
  std::vector<Finding> Found;
  for (const auto &[File, Merged] : Files) {
    std::set<unsigned> Seen;
    for (const FileEvidence *Read : llvm::make_second_range(Merged.Readers))
      for (const DeprecatedUse &At : Read->Deprecations)
        if (Seen.insert(At.Offset).second && !isPartOfPattern(Merged, At) &&
            llvm::none_of(KnownIn[File],
                          [&](const Finding *F) { return isReportedBy(*F, At.Offset); }))
          Found.push_back(report(*File, At, Rules, Tools));
  }
  return Found;
}

} // namespace tensorlift::codemod
