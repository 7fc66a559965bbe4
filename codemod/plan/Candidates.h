// The tokens of a file that have to be accounted for, found without parsing.
#pragma once

#include "rules/RuleSet.h"
#include "source/SourceFile.h"

namespace tensorlift::codemod {

struct Candidate {
  unsigned Offset, Length;
  /// Without line continuations.
  std::string Name;
  /// A rule that it could be a use of.
  const Rule *Suspected;
  /// Whether it is the subject of `#define`, `#undef`, `#ifdef` or `defined`.
  bool NamesMacro = false;
  /// The calls that it is an argument of, any of which may be a macro that drops it.
  Strings Callees = {};
};

std::vector<Candidate> findCandidates(const SourceFile &File, const RuleSet &Rules);

} // namespace tensorlift::codemod
