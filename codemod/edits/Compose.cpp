#include "edits/Compose.h"

namespace tensorlift::codemod {

using Change = Rewrite::Change;

/// Changes that overlap or touch in the text between the two steps become one.
static std::vector<Change> composeChanges(ArrayRef<Change> First, ArrayRef<Change> Second) {
  // Past the changes taken so far, what turns an offset in that text into an old and a new one.
  unsigned ToOld = 0, ToNew = 0;
  std::vector<Change> Result;
  unsigned End = 0;
  while (!First.empty() || !Second.empty()) {
    const bool IsFirst =
        Second.empty() || (!First.empty() && First.front().New.Begin <= Second.front().Old.Begin);
    const Change &Next = (IsFirst ? First : Second).consume_front();
    const ByteRange Between = IsFirst ? Next.New : Next.Old;
    if (Result.empty() || End < Between.Begin)
      Result.push_back({{Between.Begin + ToOld, 0}, {Between.Begin + ToNew, 0}, Next.Owner});
    if (IsFirst)
      ToOld = Next.Old.End - Next.New.End;
    else
      ToNew = Next.New.End - Next.Old.End;
    End = std::max(End, Between.End);
    Result.back().Old.End = End + ToOld;
    Result.back().New.End = End + ToNew;
  }
  return Result;
}

/// Whether the text outside the changes is the same before and after, as a patch relies on.
static bool listsAllChanges(const Rewrite &R) {
  StringRef Old = R.oldText(), New = R.Text;
  unsigned InOld = 0, InNew = 0;
  for (const Change &C : R.Changes)
    if (Old.slice(std::exchange(InOld, C.Old.End), C.Old.Begin) !=
        New.slice(std::exchange(InNew, C.New.End), C.New.Begin))
      return false;
  return Old.substr(InOld) == New.substr(InNew);
}

std::vector<Rewrite> compose(std::vector<Rewrite> First, std::vector<Rewrite> Second,
                             const Project &P) {
  std::map<std::string, Rewrite> ByOldPath;
  for (Rewrite &R : First) {
    std::string OldPath = R.File ? R.File->Path : R.Path;
    ByOldPath.emplace(std::move(OldPath), std::move(R));
  }
  for (Rewrite &R : Second) {
    const SourceFile *File = R.File ? &P.file(R.File->Path) : nullptr;
    const std::string &OldPath = File ? File->Path : R.Path;
    Rewrite &Both = ByOldPath.try_emplace(OldPath, File, OldPath).first->second;
    internalAssert(R.isInPlace() || Both.Path == OldPath, "both steps move a file");
    Both = {File, R.isInPlace() ? Both.Path : R.Path, std::move(R.Text),
            composeChanges(Both.Changes, R.Changes)};
    internalAssert(listsAllChanges(Both), "the second step starts from other text");
  }
  std::vector<Rewrite> Rewrites;
  llvm::move(llvm::make_second_range(ByOldPath), std::back_inserter(Rewrites));
  return Rewrites;
}

} // namespace tensorlift::codemod
