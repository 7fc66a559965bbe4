#include "findings/Finding.h"

#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {

StringRef nameOf(Status S) {
  constexpr StringRef Names[] = {"fixable",    "manual",     "unresolved",
                                 "deliberate", "suppressed", "skipped"};
  return Names[static_cast<size_t>(S)];
}

void sortFindings(std::vector<Finding> &Findings) {
  std::ranges::stable_sort(Findings, {}, [](const Finding &F) {
    return std::tie(F.File->Path, F.Offset, F.Matched->Id);
  });
}

void enforceAllOrNothing(std::vector<Finding> &Findings) {
  std::map<const Rule *, std::string> Holdouts;
  for (const Finding &F : Findings)
    if (!F.isFixable() && (!F.Witnesses.empty() || F.Is == Status::Manual))
      Holdouts.try_emplace(F.Matched, F.File->place(F.Offset));
  for (Finding &F : Findings)
    if (auto It = Holdouts.find(F.Matched); F.isFixable() && F.AllOrNothing && It != Holdouts.end())
      F.settle(Status::Manual,
               "all uses have to change together, and the one at " + It->second + " cannot");
}

static bool isSuppressed(const Finding &F) {
  constexpr StringRef Marker = "tensorlift: ignore[";
  StringRef Line = lineAt(F.File->Text, F.Offset);
  for (size_t At = Line.find(Marker); At != StringRef::npos; At = Line.find(Marker, At + 1)) {
    unsigned Offset = Line.data() + At - F.File->Text.data();
    if (F.Matched->Kind != RuleKind::Build) {
      ArrayRef<Token> Before = F.File->outline().tokensIn(0, Offset + 1);
      if (!Before.empty() && Before.back().end() > Offset)
        continue;
    }
    for (StringRef Id : llvm::split(Line.substr(At + Marker.size()).split(']').first, ','))
      if (Id.trim() == F.Matched->Id)
        return true;
  }
  return false;
}

void applySuppressions(std::vector<Finding> &Findings) {
  for (Finding &F : Findings)
    if (F.Is < Status::Suppressed && isSuppressed(F))
      F.settle(Status::Suppressed, "");
}

} // namespace tensorlift::codemod
