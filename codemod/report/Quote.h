// The old and the new code of a finding, in the user's own terms.
#pragma once

#include "findings/Finding.h"

namespace tensorlift::codemod {

struct Quote {
  std::string Old, New;
};

/// For a pattern such as `$t.kind()`, the code that matched it: "X.kind()". That is only for
/// reading, since long arguments are cut short. If the code is not spelled as the pattern is, the
/// pattern itself, whose `$t` nobody will take for a variable of theirs.
Quote quote(const Finding &F);

} // namespace tensorlift::codemod
