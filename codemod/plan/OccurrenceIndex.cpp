#include "plan/OccurrenceIndex.h"

namespace tensorlift::codemod {

bool FileOccurrences::isActive(unsigned Offset) const {
  return llvm::any_of(Readers, [&](const auto &Reader) { return Reader.second->isActive(Offset); });
}

OccurrenceIndex indexOccurrences(const Project &P, const ParseList &Parses, const RuleSet &Rules) {
  OccurrenceIndex Files;
  for (const std::string &Path : P.files())
    if (isCode(Path) && P.ownershipOf(Path) == Ownership::Given)
      Files[&P.file(Path)];
  for (const Parse &From : Parses)
    for (const FileEvidence &Ev : From.Result.Files) {
      FileOccurrences &File = Files[&P.file(Ev.Path)];
      if (!From.Discarded)
        File.Readers.emplace_back(&From, &Ev);
      for (const Occurrence &S : Ev.Occurrences)
        if (!From.Discarded || (S.Kind == OccurrenceKind::Unrelated && !S.Named.empty()))
          File.Sites[{S.Offset, S.Name}].push_back({&From, &S});
    }

  for (auto &[File, Merged] : Files)
    if (File->Owner == Ownership::Given || File->Owner == Ownership::Generated)
      for (Candidate &C : findCandidates(*File, Rules))
        if (!Merged.Sites.contains({C.Offset, C.Name}) &&
            (!C.NamesMacro || File->Owner == Ownership::Given))
          Merged.Unexplained.push_back(std::move(C));
  return Files;
}

} // namespace tensorlift::codemod
