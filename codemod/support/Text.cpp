#include "support/Text.h"

#include "support/Brackets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

namespace tensorlift::codemod {

size_t lineBegin(StringRef Text, size_t Offset) {
  size_t Begin = Text.take_front(Offset).find_last_of("\r\n") + 1;
  return Begin == 0 && Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : Begin;
}

size_t lineEnd(StringRef Text, size_t Offset) {
  size_t End = Text.find_first_of("\r\n", Offset);
  if (End == StringRef::npos)
    return Text.size();
  return End + (Text.substr(End).starts_with("\r\n") ? 2 : 1);
}

StringRef lineAt(StringRef Text, size_t Offset) {
  return Text.slice(lineBegin(Text, Offset), lineEnd(Text, Offset)).rtrim("\r\n");
}

StringRef lineEnding(StringRef Text, size_t Offset) {
  // The last line may have no end of its own, and then borrows the one before it.
  for (size_t End : {lineEnd(Text, Offset), lineBegin(Text, Offset)})
    for (StringRef Ending : {"\r\n", "\n", "\r"})
      if (Text.take_front(End).ends_with(Ending))
        return Ending;
  return "\n";
}

std::pair<unsigned, unsigned> rangeToRemove(StringRef Text, size_t Begin, size_t End) {
  size_t First = lineBegin(Text, Begin), Last = lineEnd(Text, End);
  if (Text.slice(First, Begin).trim().empty() && Text.slice(End, Last).trim().empty())
    return {First, Last};
  return {Begin, std::min(Text.size(), Text.find_first_not_of(" \t", End))};
}

std::string printable(StringRef Text) {
  std::string Result;
  for (const llvm::UTF8 *Next = Text.bytes_begin(); Next != Text.bytes_end();) {
    const llvm::UTF8 *Begin = Next;
    llvm::UTF32 Character = 0;
    // CI runners obey `##[` anywhere in a log line.
    bool StartsCommand = *Next == '[' && StringRef(Result).ends_with("##");
    if (llvm::convertUTF8Sequence(&Next, Text.bytes_end(), &Character, llvm::strictConversion) ==
            llvm::conversionOK &&
        (Character == '\t' || llvm::sys::unicode::isPrintable(Character)) && !StartsCommand) {
      Result.append(Begin, Next);
    } else {
      Result += "<" + llvm::toHex(ArrayRef(*Begin)) + ">";
      Next = Begin + 1;
    }
  }
  return Result;
}

void printIndented(StringRef Label, StringRef Code, raw_ostream &Out) {
  Out << Label << ":\n";
  for (StringRef Line : llvm::split(Code, '\n'))
    Out << "    " << printable(Line) << '\n';
}

std::string validUtf8(StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

bool isNestedTooDeeply(StringRef Json) {
  constexpr int MaxDepth = 32;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Json.size() && Depth <= MaxDepth; ++I) {
    InString ^= Json[I] == '"';
    if (InString)
      I += Json[I] == '\\';
    else
      Depth += depthChange(Json.substr(I, 1), "[{");
  }
  return Depth > MaxDepth;
}

bool matchesGlob(StringRef Glob, StringRef Text) {
  std::optional<llvm::GlobPattern> Pattern =
      llvm::expectedToOptional(llvm::GlobPattern::create(Glob));
  return Pattern && Pattern->match(Text);
}

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

Strings shortened(Strings Items, StringRef Noun) {
  constexpr size_t MaxItemsShown = 3;
  if (size_t Total = Items.size(); Total > MaxItemsShown) {
    Items.resize(MaxItemsShown);
    Items.push_back("and " + counted(Total - MaxItemsShown, Noun));
  }
  return Items;
}

std::string didYouMean(StringRef Word, ArrayRef<StringRef> Candidates) {
  auto Distance = [&](StringRef Candidate) { return Word.edit_distance_insensitive(Candidate); };
  const StringRef *Best = std::ranges::min_element(Candidates, {}, Distance);
  if (Best == Candidates.end() || Distance(*Best) > std::max<size_t>(2, Word.size() / 3))
    return "";
  return ("; did you mean '" + *Best + "'?").str();
}

} // namespace tensorlift::codemod
