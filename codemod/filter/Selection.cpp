#include "filter/Selection.h"

#include "plan/Conditions.h"
#include "support/Diff.h"

namespace tensorlift::codemod {
namespace {

bool isSelected(const Finding &F, const RuleSet &Rules) {
  // An unresolved name could be a use of any rule that looks for it.
  return llvm::any_of(F.is(Status::Unresolved) ? Rules.triggeredBy(F.Matched->trigger())
                                               : ArrayRef(F.Matched),
                      [&](const Rule *R) { return Rules.isSelected(*R); });
}

/// Git may convert line ends on checkout.
std::vector<StringRef> linesWithoutEnds(StringRef Text) {
  std::vector<StringRef> Lines = splitLines(Text);
  for (StringRef &Line : Lines)
    Line = Line.rtrim("\r\n");
  return Lines;
}

/// Whether the text at `Offset` is neither a comment nor under `#if 0`.
bool isLive(const SourceFile &File, unsigned Offset) {
  return isBuildScript(File.Path) ||
         (File.outline().isInToken(Offset) && !isDisabled(File, Offset));
}

/// An earlier version of a file.
class OldFile {
public:
  OldFile(const SourceFile &Now, std::string Text)
      : Old(Now.Path, std::move(Text), Now.Owner), Lines(linesWithoutEnds(Old.Text)),
        Matches(matchLines(linesWithoutEnds(Now.Text), Lines)) {}

  /// Whether it had the use's line too, and not only as dead text.
  bool had(const Use &At) const {
    size_t Line = At.File->position(At.Offset).Line - 1;
    if (Line >= Matches.size() || Matches[Line] == NoLine)
      return false;
    StringRef Now = At.File->lineAt(At.Offset);
    size_t FromEnd = Now.end() - At.File->Text.data() - At.Offset;
    return isLive(Old, Lines[Matches[Line]].end() - Old.Text.data() - FromEnd) ||
           !isLive(*At.File, At.Offset);
  }

private:
  SourceFile Old;
  std::vector<StringRef> Lines;
  /// For each line of today's version, its index in `Lines`.
  std::vector<size_t> Matches;
};

} // namespace

Expected<Objections> findUnwanted(ArrayRef<Finding> Findings, const RuleSet &Rules,
                                  std::optional<History> &Since) {
  Objections Raised;
  for (const Finding &F : Findings)
    if (!isSelected(F, Rules))
      Raised.push_back({F, {Reason::NotSelected}});
  while (Since && !Findings.empty()) {
    const SourceFile &File = *Findings.front().File;
    // Other files may lie outside every repository, and their uses fail no check.
    bool IsGiven = File.Owner == Ownership::Given || File.Owner == Ownership::Generated;
    Expected<std::string> Text = IsGiven ? Since->oldTextOf(File) : File.Text;
    if (!Text)
      return Text.takeError();
    OldFile Old(File, std::move(*Text));
    ArrayRef<Finding> InFile = findingsIn(Findings, File);
    for (const Finding &F : InFile)
      if (Old.had(F))
        Raised.push_back({F, {Reason::NotChanged}});
    Findings = Findings.drop_front(InFile.size());
  }
  return Raised;
}

} // namespace tensorlift::codemod
