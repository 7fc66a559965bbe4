#include "frontend/Evidence.h"

#include "support/Text.h"

namespace tensorlift::codemod {

Strings Evidence::causes() const {
  internalAssert(!isComplete(), "nothing went wrong");
  if (!Failure.empty())
    return {Failure};
  // After a missing header, the other errors are only its echo.
  bool MissesHeader = !firstHardError()->MissingHeader.empty();
  Strings Causes;
  for (const Diagnostic &E : Diagnostics)
    if (!E.Harmless && MissesHeader != E.MissingHeader.empty())
      appendUnique(Causes, E.Where.empty() ? E.Message : E.Where + ": " + E.Message);
  return shortened(std::move(Causes), "more error");
}

} // namespace tensorlift::codemod
