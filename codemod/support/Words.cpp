#include "support/Words.h"

#include "clang/Basic/CharInfo.h"

namespace tensorlift::codemod {

bool containsWord(StringRef Text, StringRef Word) {
  auto IsInName = [&](size_t At) {
    return At < Text.size() && clang::isAsciiIdentifierContinue(Text[At]);
  };
  for (size_t At = 0; (At = Text.find(Word, At)) != StringRef::npos; ++At)
    if (!IsInName(At - 1) && !IsInName(At + Word.size()))
      return true;
  return false;
}

} // namespace tensorlift::codemod
