#include "findings/Survey.h"

namespace tensorlift::codemod {

bool FileSurvey::isActive(unsigned Offset) const {
  return llvm::any_of(Readers, [&](const auto &Reader) { return Reader.second->isActive(Offset); });
}

Survey survey(const Project &P, const std::deque<Parse> &Parses, const RuleSet &Rules) {
  Survey Files;
  for (const std::string &Path : P.files())
    if ((sourceLanguage(Path) || isHeader(Path)) && P.standingOf(Path) == Standing::Given)
      Files[&P.file(Path)];
  for (const Parse &From : Parses)
    for (const FileEvidence &Seen : From.Seen.Files) {
      FileSurvey &File = Files[&P.file(Seen.Path)];
      if (!From.Discarded)
        File.Readers.emplace_back(&From, &Seen);
      for (const Sighting &S : Seen.Sightings)
        if (!From.Discarded || (S.Means == Meaning::Unrelated && !S.Named.empty()))
          File.Sites[{S.Offset, S.Name}].push_back({&From, &S});
    }

  for (auto &[File, Merged] : Files)
    if (File->Stands == Standing::Given || File->Stands == Standing::Generated)
      for (Candidate &C : findCandidates(*File, Rules))
        if (!Merged.Sites.contains({C.Offset, C.Name}) &&
            (!C.NamesMacro || File->Stands == Standing::Given))
          Merged.Unexplained.push_back(std::move(C));
  return Files;
}

} // namespace tensorlift::codemod
