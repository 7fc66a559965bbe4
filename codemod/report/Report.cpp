#include "report/Report.h"

namespace tensorlift::codemod {

bool Report::lists(const Finding &F) const {
  if (F.isFixable())
    return Did == Check;
  return !F.Reason.empty();
}

int Report::exitStatus() const {
  if (!Failures.empty())
    return 2;
  return llvm::any_of(Findings, [&](const Finding &F) {
    return !F.Matched->Advisory && (F.Is == Status::Manual || (F.isFixable() && Did != Fix));
  });
}

std::string messageOf(const Finding &F) {
  if (F.OldSpelling.empty())
    return "this code still needs a legacy declaration";
  std::string Old = "'" + F.OldSpelling + "'";
  if (F.Is == Status::Unresolved)
    return Old + " may be a legacy use";
  if (F.Is == Status::Deliberate)
    return Old + " is left as it is";
  std::string Start = Old + (F.Matched->Advisory ? " still works" : " is legacy");
  if (!F.Matched->Result)
    return Start;
  return Start + (F.NewSpelling.empty() ? "; remove it" : "; use '" + F.NewSpelling + "'");
}

} // namespace tensorlift::codemod
