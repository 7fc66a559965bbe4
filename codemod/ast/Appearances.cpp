#include "ast/Appearances.h"

#include "llvm/ADT/IntervalTree.h"

namespace tensorlift::codemod {

std::vector<Appearance> findAppearances(ArrayRef<SiteQuery> Queries, const RecordedPP &Recorded) {
  using Ranges = llvm::IntervalTree<unsigned, unsigned>;
  Ranges::Allocator Memory;
  std::map<StringRef, Ranges> ByPath;
  // For each range, its latest appearance.
  std::vector<Appearance> Latest, Found;
  for (auto [Index, Query] : llvm::enumerate(Queries))
    for (int Operand = WholeSite; Operand != std::ssize(Query.Operands); ++Operand)
      for (ByteRange Bytes : Operand == WholeSite ? Query.Wholes : Query.Operands[Operand])
        if (Bytes.Begin < Bytes.End) {
          ByPath.try_emplace(Query.Path, Memory)
              .first->second.insert(Bytes.Begin, Bytes.End - 1, Latest.size());
          Latest.push_back({{-1U, 0}, static_cast<unsigned>(Index), Operand});
        }
  llvm::DenseMap<const SourceFile *, const Ranges *> ByFile;
  for (const SourceFile *File : llvm::make_first_range(Recorded.Files))
    if (auto It = ByPath.find(File->Path); It != ByPath.end()) {
      It->second.create();
      ByFile[File] = &It->second;
    }
  if (ByFile.empty())
    return {};

  for (unsigned Index = 0; Index != Recorded.Tokens.size(); ++Index)
    for (Spelling At : Recorded.originsOf(Recorded.Tokens[Index].getLocation()))
      if (const Ranges *InFile = ByFile.lookup(At.File))
        for (const auto *Range : InFile->getContaining(At.Offset)) {
          Appearance &Last = Latest[Range->value()];
          if (Last.Tokens.First != -1U && Last.Tokens.Last + 1 < Index) {
            Found.push_back(Last);
            Last.Tokens.First = Index;
          }
          Last.Tokens = {std::min(Last.Tokens.First, Index), Index};
        }
  llvm::copy_if(Latest, std::back_inserter(Found),
                [](const Appearance &A) { return A.Tokens.First != -1U; });
  std::ranges::sort(Found, {}, [](const Appearance &A) {
    return std::tuple(A.Tokens.First, A.Operand, A.Query);
  });
  std::vector<unsigned> OpenWhole(Queries.size(), -1U);
  for (auto [Index, A] : llvm::enumerate(Found)) {
    if (A.Operand == WholeSite)
      OpenWhole[A.Query] = Index;
    if (unsigned Whole = OpenWhole[A.Query]; Whole != -1U && Found[Whole].Tokens.contains(A.Tokens))
      A.Whole = Whole;
  }
  return Found;
}

} // namespace tensorlift::codemod
