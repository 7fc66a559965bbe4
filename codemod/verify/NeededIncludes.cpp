#include "verify/NeededIncludes.h"

#include "plan/MissingIncludes.h"

namespace tensorlift::codemod {

/// The edit whose includes come before `Offset` in every build: the nearest in the same file, or
/// else one that takes a header away.
static const UseEdits *ownerOf(const SourceFile &File, unsigned Offset, const Fixes &Relevant) {
  const UseEdits *Nearest = nullptr, *Header = nullptr;
  const Outline &O = File.outline();
  for (const Fix *Whole : Relevant)
    for (const UseEdits &Part : Whole->Uses) {
      if (Part.NewHeaders && !Header)
        Header = &Part;
      // The name of a use can follow the start of its edit, as in `acme::name`.
      if (Part.File == &File && File.position(Part.Offset).Line <= File.position(Offset).Line &&
          O.dominates(O.branchAt(Part.Offset), O.branchAt(Offset)) &&
          (!Nearest || Nearest->Offset < Part.Offset))
        Nearest = &Part;
    }
  return Nearest ? Nearest : Header;
}

bool NeededIncludes::find(ArrayRef<const Diagnostic *> Errors, const Trial &Edits,
                          const Parse &Original) {
  bool Found = false;
  Fixes Relevant = Edits.fixesSeenBy(Original);
  for (const Diagnostic *Error : Errors) {
    if (Error->NeededAt.empty())
      continue;
    auto [File, Offset] = Edits.originOf(Error->NeededAt.front());
    if (!File || Settled.contains({File, Error->Undeclared}))
      continue;
    std::vector<Provider> Providers =
        providersFor(*Error, Edits.editedVersionOf(*File), Original.TU, Index, Tools);
    auto Current = llvm::find_if_not(Providers, std::mem_fn(&Provider::IsLegacy));
    const UseEdits *Owner = ownerOf(*File, Offset, Relevant);
    if (Current == Providers.end() || !Owner)
      continue;
    if (Guessed.emplace(File, Error->Undeclared).second)
      appendUnique(Pending[Owner], Current->Header);
    Found = true;
  }
  return Found;
}

void NeededIncludes::addTo(llvm::MutableArrayRef<Finding> Findings) {
  Settled.merge(Guessed);
  std::map<const Fix *, std::shared_ptr<const Fix>> Extended;
  auto IsPending = [&](const UseEdits &Part) { return Pending.contains(&Part); };
  for (Finding &F : Findings) {
    if (Pending.empty() || !F.Proposed)
      continue;
    auto [It, IsNew] = Extended.try_emplace(F.Proposed.get(), F.Proposed);
    if (IsNew && llvm::any_of(F.Proposed->Uses, IsPending)) {
      Fix Whole = *F.Proposed;
      for (auto [Old, New] : llvm::zip_equal(F.Proposed->Uses, Whole.Uses))
        if (IsPending(Old))
          llvm::append_range(New.Includes, Pending.at(&Old));
      Replaced.push_back(std::exchange(It->second, std::make_shared<const Fix>(std::move(Whole))));
    }
    F.Proposed = It->second;
  }
  Pending.clear();
}

} // namespace tensorlift::codemod
