#include "report/Report.h"

#include "project/Git.h"
#include "report/Quote.h"
#include "support/Files.h"

namespace tensorlift::codemod {

bool Report::tallies(const Finding &F) const {
  // A baseline excuses a use; it does not keep `fix` from removing it.
  return !F.Accepted || (F.isFixable() && Mode != RunMode::Check);
}

size_t Report::count(Status S) const {
  return llvm::count_if(Findings, [&](const Finding &F) { return F.is(S) && tallies(F); });
}

size_t Report::accepted() const {
  return llvm::count_if(Findings, [&](const Finding &F) { return !tallies(F); });
}

bool Report::lists(const Finding &F) const {
  return tallies(F) && (F.isFixable() ? Mode == RunMode::Check : !F.reasonText().empty());
}

bool Report::fails(const Finding &F) const {
  return tallies(F) && F.needsWork() && !(F.isFixable() && Mode == RunMode::Fix);
}

int Report::exitStatus() const {
  if (hasErrors())
    return 2;
  return llvm::any_of(Findings, [&](const Finding &F) { return fails(F); });
}

std::string sourceRoot(const Report &R) {
  std::string Here = realPath(".");
  // The working directory comes first, since a given folder may be one of its submodules.
  for (StringRef Start : llvm::concat<const std::string>(ArrayRef(Here), ArrayRef(R.Roots))) {
    std::string Top = nearestRepository(Start);
    if (!Top.empty() && llvm::all_of(R.Roots, [&](StringRef Root) { return isUnder(Root, Top); }) &&
        (Start == Top || !isIgnoredByGit(Start)))
      return Top;
  }
  return Here;
}

std::string actionOf(const Finding &F) {
  const auto [Old, New] = quote(F);
  if (!F.Message.empty() || Old.empty() || New.empty() || F.Matched->matcher<UndeclaredMatcher>())
    return "Fix: " + messageOf(F);
  return "Replace '" + Old + "' with '" + New + "'";
}

/// For the rules about Python in which no name is old. Empty for the others.
static std::string describePython(const Rule &R) {
  const auto *M = R.matcher<PythonMatcher>();
  if (!M)
    return "";
  if (const auto *Form = std::get_if<PythonMatcher::ReturnedArguments>(&M->Form))
    return "this function has to return each variable that it passes to '" + Form->Method + "'";
  if (std::holds_alternative<PythonMatcher::Version>(M->Form))
    return "'" + M->Names.front() + "' may end in '+' and a name, which int() refuses";
  return "";
}

std::string messageOf(const Finding &F) {
  if (!F.Message.empty())
    return F.Message;
  if (F.OldSpelling.empty())
    return "this code still needs a legacy declaration";
  if (const auto *M = F.Matched->matcher<ConstructMatcher>(); M && !F.is(Status::Deliberate))
    return M->Kind == ConstructMatcher::Deprecation ? "'" + F.OldSpelling + "' is deprecated"
                                                    : M->Message;
  if (std::string Sentence = describePython(*F.Matched);
      !Sentence.empty() && !F.is(Status::Deliberate))
    return Sentence;
  const auto [OldCode, NewCode] = quote(F);
  std::string Old = "'" + OldCode + "'";
  if (F.is(Status::Unresolved) && !(F.isUnparsed() && F.MustBeResolved))
    return Old + " may be a legacy use";
  if (F.is(Status::Deliberate))
    return Old + " is left as it is";
  std::string Start = Old + (F.Matched->isAdvisory() ? " still works" : " is legacy");
  if (F.Matched->action<AddSemicolon>())
    return Old + " now needs a semicolon after it";
  if (F.Matched->matcher<UndeclaredMatcher>())
    return Old + " needs " + F.NewSpelling;
  if (F.NewSpelling.empty() && !F.Matched->Includes.empty())
    return Old + " needs <" + F.Matched->Includes.front() + ">";
  if (!F.Matched->edits())
    return Start;
  return Start + (NewCode.empty() ? "; remove it" : "; use '" + NewCode + "'");
}

std::string fullMessageOf(const Finding &F) {
  if (F.reasonText().empty())
    return messageOf(F);
  return messageOf(F) + " (" + nameOf(F.status()).str() + ": " + F.reasonText().str() + ")";
}

} // namespace tensorlift::codemod
