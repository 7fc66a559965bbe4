#include "edits/Backslashes.h"

#include "edits/RewriteBuilder.h"
#include "source/Language.h"
#include "support/Text.h"

namespace tensorlift::codemod {

/// The spaces before the backslash that ends the line at `Offset`, if it is aligned.
static std::optional<ByteRange> paddingAt(const SourceFile &File, unsigned Offset) {
  StringRef Text = File.Text, Line = lineAt(Text, Offset);
  unsigned Begin = lineBegin(Text, Offset);
  auto IsAligned = [&](size_t At) {
    return lineAt(Text, At).size() == Line.size() && lineAt(Text, At).ends_with(" \\");
  };
  if (!Line.ends_with(" \\") ||
      !(IsAligned(lineEnd(Text, Offset)) || (lineBegin(Text, 0) != Begin && IsAligned(Begin - 1))))
    return std::nullopt;
  ByteRange Padding{Begin + static_cast<unsigned>(Line.drop_back().rtrim(' ').size()),
                    Begin + static_cast<unsigned>(Line.size()) - 1};
  // In a string literal that goes on, the spaces are part of the text.
  ArrayRef<Token> Before = File.outline().tokensIn(0, Padding.Begin);
  return Before.empty() || Before.back().end() <= Padding.Begin ? std::optional(Padding)
                                                                : std::nullopt;
}

void alignBackslashes(Rewrite &R) {
  if (!R.File || !isCode(R.File->Path))
    return;
  StringRef Old = R.oldText();
  RewriteBuilder Out(R.File, R.Path);
  for (auto [I, C] : llvm::enumerate(R.Changes)) {
    Out.replace(C.Old, StringRef(R.Text).slice(C.New.Begin, C.New.End), C.Owner);
    std::optional<ByteRange> Padding =
        R.File->outline().directiveAt(C.Old.End) ? paddingAt(*R.File, C.Old.End) : std::nullopt;
    if (!Padding || Padding->Begin < C.Old.End ||
        (I + 1 != R.Changes.size() && R.Changes[I + 1].Old.Begin <= Padding->End))
      continue;
    int Column = Padding->End - lineBegin(Old, C.Old.End);
    int Width = lineAt(Out.text(), Out.text().size()).size() + (Padding->Begin - C.Old.End);
    if (std::string Spaces(std::max(Column - Width, 1), ' ');
        Spaces.size() != Padding->End - Padding->Begin)
      Out.replace(*Padding, Spaces);
  }
  R = std::move(Out).finish();
}

} // namespace tensorlift::codemod
