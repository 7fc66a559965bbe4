// The evidence of all parses, merged by file identity and offset.
#pragma once

#include "parse/Parse.h"
#include "plan/Candidates.h"

namespace tensorlift::codemod {

struct UnitOccurrence {
  const Parse *From;
  const Occurrence *Occ;
};

struct FileOccurrences {
  /// By offset and name. A pasted name shares its offset with the macro call that made it.
  std::map<std::pair<unsigned, StringRef>, std::vector<UnitOccurrence>> Sites;
  /// The parses that read the file, other than those that were discarded.
  std::vector<std::pair<const Parse *, const FileEvidence *>> Readers;
  /// The candidates that no parse gave a meaning, in order. Empty for files that are not given.
  std::vector<Candidate> Unexplained;
  /// Whether no parse read it because only version guards include it.
  bool IsForOtherVersions = false;

  bool isActive(unsigned Offset) const;
};

using OccurrenceIndex = std::map<const SourceFile *, FileOccurrences, ByPath>;

/// Covers every given source and header, read or not, and whatever else the parses read.
OccurrenceIndex indexOccurrences(const Project &P, const ParseList &Parses, const RuleSet &Rules);

/// Adds the evidence of more parses.
void extendIndex(OccurrenceIndex &Files, ArrayRef<const Parse *> Parses, const Project &P,
                 const RuleSet &Rules);

} // namespace tensorlift::codemod
