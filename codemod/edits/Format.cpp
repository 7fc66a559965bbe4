#include "edits/Format.h"

#include "edits/RewriteBuilder.h"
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
  RewriteBuilder Builder(R.File, Path);
  for (const tooling::Replacement &E : Edits)
    Builder.replace({E.getOffset(), E.getOffset() + E.getLength()}, E.getReplacementText());
  Rewrite Formatted = std::move(Builder).finish();
  if (meaningOf(Formatted.Text) != meaningOf(R.Text))
    return failure("its style would change more than white space");
  R = std::move(Formatted);
  return Error::success();
}

} // namespace tensorlift::codemod
