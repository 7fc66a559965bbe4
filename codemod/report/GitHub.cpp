// Workflow commands, which GitHub Actions turns into annotations.

#include "report/Formats.h"

#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {

/// `printable` has already taken out the line ends that could start another command.
static std::string escape(StringRef Text, StringRef Special) {
  std::string Escaped;
  for (char C : printable(Text))
    Escaped += Special.contains(C) ? "%" + llvm::toHex(StringRef(&C, 1)) : std::string(1, C);
  return Escaped;
}

void printGitHub(const Report &R, raw_ostream &Out) {
  auto Annotate = [&Out, Root = sourceRoot(R)](StringRef Level, StringRef Path,
                                               const Twine &Position, StringRef Title,
                                               StringRef Message) {
    Out << "::" << Level << " file=" << escape(displayPath(Path, Root), "%:,") << Position
        << ",title=" << escape(Title, "%:,") << "::" << escape(Message, "%") << '\n';
  };
  for (const Failure &F : R.Failures)
    Annotate("error", F.Path, "", "not fully analysed", llvm::join(F.Causes, "; "));
  for (const Remark &Mistake : R.Mistakes)
    Annotate("error", Mistake.Path, ",line=" + Twine(Mistake.Line), Mistake.Id, Mistake.Message);
  for (const Finding &F : R.Findings) {
    if (!R.lists(F))
      continue;
    unsigned Column = F.File->characterColumn(F.Offset);
    Annotate(R.fails(F) ? "error" : "notice", F.File->Path,
             ",line=" + Twine(F.File->position(F.Offset).Line) + ",col=" + Twine(Column) +
                 ",endColumn=" + Twine(Column + F.Length),
             F.Matched->Id, fullMessageOf(F));
  }
  for (const Remark &Note : R.Remarks)
    Annotate("notice", Note.Path, ",line=" + Twine(Note.Line), Note.Id, Note.Message);
}

} // namespace tensorlift::codemod
