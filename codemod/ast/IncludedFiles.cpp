#include "ast/IncludedFiles.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {

std::string graphNameOf(clang::FileEntryRef File) {
  llvm::SmallString<256> Name = File.getName();
  llvm::sys::path::remove_dots(Name, /*remove_dot_dot=*/true);
  return Name.str().str();
}

IncludedFiles::IncludedFiles(const HeaderChain &Chain, const clang::SourceManager &SM) : SM(SM) {
  for (const PrecompiledHeader *Header : Chain) {
    auto Nodes = llvm::map_to_vector(Header->Files, [&](StringRef Name) { return &Files[Name]; });
    for (auto [Node, Includes] : llvm::zip_equal(Nodes, Header->Includes)) {
      Node->IsPrecompiled = true;
      for (unsigned Index : Includes)
        Node->Includes.push_back(Nodes[Index]);
    }
    for (unsigned Index : Header->Forced)
      Files[""].Includes.push_back(Nodes[Index]);
  }
  reach(Files[""], {});
}

std::string IncludedFiles::nameAt(clang::SourceLocation Loc) const {
  clang::FileID Id = SM.getFileID(SM.getExpansionLoc(Loc));
  clang::OptionalFileEntryRef Entry = SM.getFileEntryRefForID(Id);
  return Entry && Id != SM.getMainFileID() ? graphNameOf(*Entry) : "";
}

bool IncludedFiles::reach(File &Start, clang::SourceLocation Loc) {
  if (Start.IncludedAt)
    return false;
  Start.IncludedAt = Loc;
  bool AnyPrecompiled = Start.IsPrecompiled;
  for (File *Next : Start.Includes)
    AnyPrecompiled |= reach(*Next, Loc);
  Start.Rank = NextRank++;
  return AnyPrecompiled;
}

bool IncludedFiles::add(StringRef From, StringRef To, clang::SourceLocation Loc) {
  File &Includer = Files[From], &Included = Files[To];
  Includer.Includes.push_back(&Included);
  return Includer.IncludedAt && reach(Included, Loc);
}

const IncludedFiles::File *IncludedFiles::lookup(StringRef Name) const {
  auto It = Files.find(Name);
  return It != Files.end() && It->second.IncludedAt ? &It->second : nullptr;
}

unsigned IncludedFiles::rankOf(StringRef Name) const {
  const File *Found = lookup(Name);
  return Found ? Found->Rank : NextRank;
}

bool IncludedFiles::containsBefore(StringRef Name, clang::SourceLocation Loc) const {
  const File *Found = lookup(Name);
  return Found &&
         (Found->IncludedAt->isInvalid() || SM.isBeforeInTranslationUnit(*Found->IncludedAt, Loc));
}

} // namespace tensorlift::codemod
