#include "source/SourceFile.h"

#include "support/Files.h"
#include "support/Text.h"

namespace tensorlift::codemod {

const Outline &SourceFile::outline() const {
  if (!LazyOutline)
    LazyOutline = codemod::outline(Text);
  return *LazyOutline;
}

Position SourceFile::position(unsigned Offset) const {
  if (LineEnds.empty())
    for (size_t End = 0; End != Text.size();)
      if (End = lineEnd(Text, End); Text[End - 1] == '\n' || Text[End - 1] == '\r')
        LineEnds.push_back(End);
  unsigned Before = llvm::upper_bound(LineEnds, Offset) - LineEnds.begin();
  unsigned Begin = std::min<size_t>(Offset, lineBegin(Text, Offset));
  return {Before + 1, Offset - Begin + 1};
}

unsigned SourceFile::characterColumn(unsigned Offset) const {
  StringRef Before = StringRef(Text).take_front(Offset).take_back(position(Offset).Column - 1);
  return 1 + llvm::count_if(Before, [](char C) { return (C & 0xC0) != 0x80; });
}

std::string SourceFile::place(unsigned Offset) const {
  auto [Line, Column] = position(Offset);
  return (displayPath(Path) + ":" + Twine(Line) + ":" + Twine(Column)).str();
}

} // namespace tensorlift::codemod
