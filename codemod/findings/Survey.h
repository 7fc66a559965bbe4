// The evidence of all parses, merged by file identity and offset.
#pragma once

#include "findings/Candidates.h"
#include "findings/Finding.h"

#include <deque>

namespace tensorlift::codemod {

struct Testimony {
  const Parse *From;
  const Sighting *Saw;
};

struct FileSurvey {
  /// By offset and name. A pasted name shares its offset with the macro call that made it.
  std::map<std::pair<unsigned, StringRef>, std::vector<Testimony>> Sites;
  /// The parses that read the file, other than those that were discarded.
  std::vector<std::pair<const Parse *, const FileEvidence *>> Readers;
  /// The candidates that no parse gave a meaning. Empty for files that are not given.
  std::vector<Candidate> Unexplained;

  bool isActive(unsigned Offset) const;
};

using Survey = std::map<const SourceFile *, FileSurvey, ByPath>;

/// Covers every given source and header, read or not, and whatever else the parses read.
Survey survey(const Project &P, const std::deque<Parse> &Parses, const RuleSet &Rules);

} // namespace tensorlift::codemod
