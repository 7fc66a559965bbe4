#include "edits/Steps.h"

#include "support/Diff.h"
#include "support/Files.h"
#include "support/NewFile.h"

#include "llvm/Support/FileSystem.h"

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;

std::optional<std::string> textOf(StringRef Path) {
  if (!isFile(Path) || fs::is_symlink_file(Path))
    return std::nullopt;
  return llvm::expectedToOptional(readFile(Path));
}

/// Where a step leaves its file.
std::string destination(const Journal &J, const Step &S) {
  return S.To.empty() ? J.sparePath(S) : S.To;
}

/// Writes `Text` as `Path` in one step, like the step's file if there is one.
std::error_code put(const Journal &J, const Step &S, StringRef Text, StringRef Like,
                    StringRef Path) {
  std::string Spare = J.sparePath(S);
  std::ignore = fs::remove(Spare);
  std::error_code Failed = writeNewFile(Spare, Text, {Like});
  return Failed ? Failed : fs::rename(Spare, Path);
}

std::error_code move(StringRef From, StringRef To) {
  if (isTaken(To))
    return std::make_error_code(std::errc::file_exists);
  std::error_code Failed = fs::create_directories(parentPath(To));
  return Failed ? Failed : fs::rename(From, To);
}

/// Whether a line that the step has changed is as it was again, as after `git checkout`.
bool isReverted(const Step &S) {
  std::optional<std::string> Now = textOf(isTaken(S.From) ? S.From : S.To);
  return Now && Now != S.NewText && merge(S.OldText, S.NewText, *Now).Text != Now;
}

/// A file is edited first and renamed then, so it is never in two places.
std::error_code take(const Journal &J, const Step &S) {
  if (isStaged(J, S))
    if (std::error_code Failed =
            S.From.empty() ? move(J.stagedPath(S), S.To) : fs::rename(J.stagedPath(S), S.From))
      return Failed;
  return S.From != S.To && isTaken(S.From) ? move(S.From, destination(J, S)) : std::error_code();
}

std::error_code takeBack(const Journal &J, const Step &S, Strings &Conflicts) {
  if (isStaged(J, S))
    return {};
  std::string Away = destination(J, S);
  if (!S.From.empty() && !isTaken(S.From) && textOf(Away))
    if (std::error_code Failed = move(Away, S.From))
      return Failed;
  if (S.To.empty())
    return {};
  if (S.From != S.To && textOf(S.To) == S.NewText)
    if (std::error_code Failed = fs::remove(S.To))
      return Failed;
  if (S.From != S.To && isTaken(S.To))
    Conflicts.push_back(S.To);

  std::optional<std::string> Now = textOf(S.From);
  if (!Now || Now == S.OldText)
    return {};
  Merged Reverted = Now == S.NewText ? Merged{S.OldText} : merge(S.NewText, S.OldText, *Now);
  if (Reverted.HasConflict)
    Conflicts.push_back(S.From);
  return put(J, S, Reverted.Text, S.From, S.From);
}

} // namespace

Error stage(const Journal &J, const Step &S) {
  std::error_code Failed = fs::create_directories(parentPath(S.name()));
  return cannotWrite(S.name(), Failed ? Failed : put(J, S, S.NewText, S.From, J.stagedPath(S)));
}

bool isStaged(const Journal &J, const Step &S) { return !S.To.empty() && isTaken(J.stagedPath(S)); }

Error checkUnchanged(const Journal &J) {
  for (const Step &S : J.Steps) {
    bool Pending = S.To.empty() ? !isTaken(J.sparePath(S)) : isStaged(J, S);
    if (!S.From.empty() && (Pending ? textOf(S.From) != S.OldText : isReverted(S)))
      return failure(displayPath(S.From) + ": the file changed while it was being analysed");
    if (!Pending && S.From.empty() && !isTaken(S.To))
      return failure(displayPath(S.To) + " is gone");
    if (S.From != S.To && (Pending || isTaken(S.From)) && isTaken(destination(J, S)))
      return failure(displayPath(S.name()) + ": " + displayPath(destination(J, S)) +
                     " exists already");
  }
  return Error::success();
}

Error finish(const Journal &J) {
  for (const Step &S : J.Steps)
    if (Error Failed = cannotWrite(S.name(), take(J, S)))
      return Failed;
  return J.close();
}

Expected<Strings> undo(const Journal &J) {
  Strings Conflicts;
  for (const Step &S : llvm::reverse(J.Steps))
    if (Error Failed = cannotWrite(S.name(), takeBack(J, S, Conflicts)))
      return Failed;
  if (Error Failed = J.close())
    return Failed;
  return Conflicts;
}

} // namespace tensorlift::codemod
