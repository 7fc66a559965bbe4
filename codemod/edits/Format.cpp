#include "edits/Format.h"

#include "support/Text.h"

#include "clang/Format/Format.h"

namespace tensorlift::codemod {

namespace tooling = clang::tooling;

/// The tokens of the text, each marked if a comment on its line may be addressed to this program.
static Strings meaningOf(const std::string &Text) {
  Strings Words;
  size_t End = 0;
  bool IsMarked = false;
  for (const Token &T : lex(Text)) {
    if (T.Offset >= End) {
      End = lineEnd(Text, T.Offset);
      IsMarked = lineAt(Text, T.Offset).contains("tensorlift");
    }
    Words.push_back(T.text(Text).str() + (IsMarked ? " ignored" : ""));
  }
  return Words;
}

Error formatEdits(Rewrite &R) {
  std::string Path = R.Path;
  if (!isCode(Path))
    return Error::success();
  Expected<clang::format::FormatStyle> Style =
      clang::format::getStyle("file", Path, "none", R.Text, nullptr, /*AllowUnknownOptions=*/true);
  if (!Style)
    return Style.takeError();
  if (Style->DisableFormat)
    return failure("no .clang-format turns formatting on for it");
  Style->BreakStringLiterals = false;

  tooling::Replacements Edits;
  std::vector<tooling::Range> Lines;
  for (const Rewrite::Change &C : R.Changes) {
    StringRef New = StringRef(R.Text).slice(C.New.Begin, C.New.End);
    Lines.emplace_back(C.New.Begin, New.size());
    if (Error Failed = Edits.add({Path, C.Old.Begin, C.Old.End - C.Old.Begin, New}))
      return Failed;
  }
  Edits = Edits.merge(clang::format::reformat(*Style, R.Text, Lines, Path));
  Expected<std::string> Formatted = tooling::applyAllReplacements(R.oldText(), Edits);
  if (!Formatted)
    return Formatted.takeError();
  if (meaningOf(*Formatted) != meaningOf(R.Text))
    return failure("its style would change more than white space");

  R = {R.File, Path, std::move(*Formatted)};
  unsigned Shift = 0;
  for (const tooling::Replacement &E : Edits) {
    unsigned Begin = E.getOffset(), Length = E.getReplacementText().size();
    R.Changes.push_back(
        {{Begin, Begin + E.getLength()}, {Begin + Shift, Begin + Shift + Length}, nullptr});
    Shift += Length - E.getLength();
  }
  return Error::success();
}

} // namespace tensorlift::codemod
