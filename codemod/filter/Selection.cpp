#include "filter/Selection.h"

namespace tensorlift::codemod {

static bool isSelected(const Finding &F, const RuleSet &Rules) {
  // An unresolved name could be a use of any rule that looks for it.
  return llvm::any_of(F.is(Status::Unresolved) ? Rules.triggeredBy(F.Matched->trigger())
                                               : ArrayRef(F.Matched),
                      [&](const Rule *R) { return Rules.isSelected(*R); });
}

static bool isChanged(const Use &At, const ChangedLines &Changed) {
  auto It = Changed.find(At.File->Path);
  unsigned Line = 1 + StringRef(At.File->Text).take_front(At.Offset).count('\n');
  return It != Changed.end() && llvm::any_of(It->second, [&](LineRange Lines) {
           return Lines.first <= Line && Line <= Lines.second;
         });
}

Objections findUnwanted(ArrayRef<Finding> Findings, const RuleSet &Rules,
                        const std::optional<ChangedLines> &Changed) {
  Objections Raised;
  for (const Finding &F : Findings)
    if (!isSelected(F, Rules))
      Raised.push_back({F, {Reason::NotSelected}});
    else if (Changed && !isChanged(F, *Changed))
      Raised.push_back({F, {Reason::NotChanged}});
  return Raised;
}

} // namespace tensorlift::codemod
