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
      LineEnds.push_back(End = lineEnd(Text, End));
  unsigned Before = llvm::upper_bound(LineEnds, Offset) - LineEnds.begin();
  unsigned Begin = std::min<size_t>(Offset, lineBegin(Text, Offset));
  return {Before + 1, Offset - Begin + 1};
}

std::string SourceFile::place(unsigned Offset) const {
  auto [Line, Column] = position(Offset);
  return (displayPath(Path) + ":" + Twine(Line) + ":" + Twine(Column)).str();
}

} // namespace tensorlift::codemod
