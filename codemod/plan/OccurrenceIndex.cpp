#include "plan/OccurrenceIndex.h"

#include "plan/Conditions.h"

#include "llvm/Support/Path.h"

namespace tensorlift::codemod {

bool FileOccurrences::isActive(unsigned Offset) const {
  return llvm::any_of(Readers, [&](const auto &Reader) { return Reader.second->isActive(Offset); });
}

/// Goes by file names, since no parse has followed these includes.
static void markFilesForOtherVersions(OccurrenceIndex &Files, const RuleSet &Rules) {
  using llvm::sys::path::filename;
  llvm::StringMap<std::vector<OccurrenceIndex::value_type *>> Unread;
  for (auto &Entry : Files) {
    Entry.second.IsForOtherVersions = false;
    if (Entry.second.Readers.empty())
      Unread[filename(Entry.first->Path)].push_back(&Entry);
  }
  // For each name, how many includes of it a build with today's version may reach.
  llvm::StringMap<unsigned> Reachable;
  auto ForEachInclude = [&](const SourceFile &File, function_ref<void(StringRef, bool)> Visit) {
    for (const Directive &D : File.outline().Directives)
      if (D.Kind == Directive::Include && Unread.contains(filename(D.Name)))
        Visit(filename(D.Name), isInVersionGuard(File, D.Begin, /*Active=*/false, Rules));
  };
  for (const SourceFile *File : llvm::make_first_range(Files))
    if (File->Owner != Ownership::Foreign)
      ForEachInclude(*File, [&](StringRef Name, bool Guarded) { Reachable[Name] += !Guarded; });
  std::vector<StringRef> Names;
  llvm::copy_if(Reachable.keys(), std::back_inserter(Names),
                [&](StringRef Name) { return Reachable.lookup(Name) == 0; });
  for (size_t I = 0; I != Names.size(); ++I)
    for (auto *Entry : Unread.at(Names[I])) {
      Entry->second.IsForOtherVersions = true;
      ForEachInclude(*Entry->first, [&](StringRef Name, bool Guarded) {
        if (!Guarded && --Reachable[Name] == 0)
          Names.push_back(Name);
      });
    }
}

static FileOccurrences &entryFor(const SourceFile &File, OccurrenceIndex &Files,
                                 const RuleSet &Rules) {
  auto [It, IsNew] = Files.try_emplace(&File);
  if (IsNew && (File.Owner == Ownership::Given || File.Owner == Ownership::Generated))
    for (Candidate &C : findCandidates(File, Rules))
      if (!C.NamesMacro || File.Owner == Ownership::Given)
        It->second.Unexplained.push_back(std::move(C));
  return It->second;
}

void extendIndex(OccurrenceIndex &Files, ArrayRef<const Parse *> Parses, const Project &P,
                 const RuleSet &Rules) {
  // Most files are read by many units, and comparing paths is slow.
  llvm::DenseMap<const SourceFile *, FileOccurrences *> Touched;
  auto EntryFor = [&](const SourceFile &File) -> FileOccurrences & {
    FileOccurrences *&Entry = Touched[&File];
    return *(Entry = Entry ? Entry : &entryFor(File, Files, Rules));
  };
  for (const Parse *From : Parses) {
    // A file of any name is code once an `#include` names it.
    for (const SourceFile *File : From->TU.Reaches)
      if (File->Owner == Ownership::Given)
        EntryFor(*File);
    for (const FileEvidence &InFile : From->Result.Files) {
      FileOccurrences &File = EntryFor(P.file(InFile.Path));
      if (!From->Discarded)
        File.Readers.emplace_back(From, &InFile);
      for (const Occurrence &S : InFile.Occurrences)
        if (!From->Discarded || (S.Kind == OccurrenceKind::Unrelated && !S.Named.empty()))
          File.Sites[{S.Offset, S.Name}].push_back({From, &S});
    }
  }
  for (FileOccurrences *Merged : llvm::make_second_range(Touched))
    std::erase_if(Merged->Unexplained,
                  [&](const Candidate &C) { return Merged->Sites.contains({C.Offset, C.Name}); });
  markFilesForOtherVersions(Files, Rules);
}

OccurrenceIndex indexOccurrences(const Project &P, const ParseList &Parses, const RuleSet &Rules) {
  OccurrenceIndex Files;
  for (const std::string &Path : P.files())
    if (!isBuildScript(Path) && P.ownershipOf(Path) == Ownership::Given)
      entryFor(P.file(Path), Files, Rules);
  extendIndex(Files, llvm::to_vector(llvm::make_pointer_range(Parses)), P, Rules);
  return Files;
}

} // namespace tensorlift::codemod
