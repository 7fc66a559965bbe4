// What all parses together say about one token.
#pragma once

#include "findings/OwnCopies.h"

namespace tensorlift::codemod {

/// The occurrences of one token in all parses, sorted by what it meant.
struct Meanings {
  std::vector<UnitOccurrence> Legacy;
  const Occurrence *Other = nullptr, *Unknown = nullptr, *Obstructed = nullptr;
  /// Those that a macro turned into a string.
  std::vector<const Occurrence *> Quoted;
  /// Whether its meaning depends on how a template is instantiated.
  bool InSharedTemplate = false;
  Strings EnclosingDefinitions;

  const Occurrence &first() const { return *Legacy.front().Occ; }
};

Meanings collectMeanings(ArrayRef<UnitOccurrence> Site, OwnCopies &Copies);

/// Why the parses do not agree on one safe edit.
std::optional<Reason> reasonInEvidence(const Rule &R, const Meanings &Meant);

} // namespace tensorlift::codemod
