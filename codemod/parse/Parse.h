// A unit, and what its parse learned.
#pragma once

#include "frontend/Evidence.h"
#include "units/Units.h"

#include <deque>

namespace tensorlift::codemod {

/// A name that is undeclared until its header is supplied.
struct MissingInclude {
  Place At;
  std::string Name, Header;
  const Rule *Matched;
};

struct Parse {
  Unit TU;
  Evidence Result;
  /// Whether it was speculative and failed. Its evidence can then veto an edit, but not justify
  /// one.
  bool Discarded = false;
  /// If it was read by an older standard than the default, or than its build is going to use, the
  /// first error that it has in the newer one.
  std::optional<Diagnostic> TooOld = {};
  std::vector<MissingInclude> MissingIncludes = {};
};

/// Findings point to parses, so adding one must not move the others.
using ParseList = std::deque<Parse>;

} // namespace tensorlift::codemod
