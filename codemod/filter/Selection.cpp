#include "filter/Selection.h"

namespace tensorlift::codemod {

static bool isSelected(const Finding &F, const RuleSet &Rules) {
  // An unresolved name could be a use of any rule that looks for it.
  return llvm::any_of(F.is(Status::Unresolved) ? Rules.triggeredBy(F.Matched->trigger())
                                               : ArrayRef(F.Matched),
                      [&](const Rule *R) { return Rules.isSelected(*R); });
}

Expected<Objections> findUnwanted(ArrayRef<Finding> Findings, const RuleSet &Rules,
                                  std::optional<History> &Since) {
  Objections Raised;
  std::map<const SourceFile *, std::vector<bool>> ChangedLines;
  for (const Finding &F : Findings) {
    if (!isSelected(F, Rules)) {
      Raised.push_back({F, {Reason::NotSelected}});
    } else if (Since) {
      auto [It, IsNew] = ChangedLines.try_emplace(F.File);
      if (IsNew && (F.File->Owner == Ownership::Given || F.File->Owner == Ownership::Generated))
        if (Error Failed = Since->changedLines(*F.File).moveInto(It->second))
          return Failed;
      if (size_t Line = F.File->position(F.Offset).Line - 1;
          Line >= It->second.size() || !It->second[Line])
        Raised.push_back({F, {Reason::NotChanged}});
    }
  }
  return Raised;
}

} // namespace tensorlift::codemod
