#include "report/Report.h"

#include "support/Files.h"

namespace tensorlift::codemod {

std::string Remark::place() const { return displayPath(Path) + ":" + std::to_string(Line); }

bool Report::tallies(const Finding &F) const {
  // A baseline excuses a use; it does not keep `fix` from removing it.
  return !F.Accepted || (F.isFixable() && Did != Check);
}

size_t Report::count(Status S) const {
  return llvm::count_if(Findings, [&](const Finding &F) { return F.Is == S && tallies(F); });
}

size_t Report::accepted() const {
  return llvm::count_if(Findings, [&](const Finding &F) { return !tallies(F); });
}

bool Report::lists(const Finding &F) const {
  return tallies(F) && (F.isFixable() ? Did == Check : !F.Reason.empty());
}

bool Report::fails(const Finding &F) const {
  return tallies(F) && !F.Matched->Advisory &&
         (F.Is == Status::Manual || (F.isFixable() && Did != Fix));
}

int Report::exitStatus() const {
  if (hasErrors())
    return 2;
  return llvm::any_of(Findings, [&](const Finding &F) { return fails(F); });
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
  if (F.Matched->NeedsSemicolon)
    return Old + " now needs a semicolon after it";
  if (F.NewSpelling.empty() && !F.Matched->Includes.empty())
    return Old + " needs <" + F.Matched->Includes.front() + ">";
  if (!F.Matched->Result)
    return Start;
  return Start + (F.NewSpelling.empty() ? "; remove it" : "; use '" + F.NewSpelling + "'");
}

std::string fullMessageOf(const Finding &F) {
  if (F.Reason.empty())
    return messageOf(F);
  return messageOf(F) + " (" + nameOf(F.Is).str() + ": " + F.Reason + ")";
}

} // namespace tensorlift::codemod
