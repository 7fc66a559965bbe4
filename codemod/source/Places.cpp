#include "source/Places.h"

#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

/// Takes ":3" off the front of `Rest`.
std::optional<unsigned> consumeNumber(StringRef &Rest) {
  StringRef After = Rest;
  unsigned Number = 0;
  if (!After.consume_front(":") || After.consumeInteger(10, Number) || Number == 0)
    return std::nullopt;
  Rest = After;
  return Number;
}

unsigned offsetOf(StringRef Text, unsigned Line, unsigned Column) {
  size_t Offset = lineBegin(Text, 0);
  for (; Line > 1 && Offset != Text.size(); --Line)
    Offset = lineEnd(Text, Offset);
  return std::min(Offset + Column - 1, Text.size());
}

} // namespace

std::string mapPlaces(StringRef Message, StringRef Path, StringRef Text, const SourceFile &Origin,
                      function_ref<unsigned(unsigned)> OffsetInOrigin) {
  if (!Message.contains(llvm::sys::path::filename(Path)))
    return Message.str();
  const std::string Name = displayPath(Path);
  std::string Result;
  for (size_t At; (At = Message.find(Name)) != StringRef::npos;) {
    Result += Message.take_front(At);
    Message = Message.drop_front(At + Name.size());
    // It may be only the end or the start of another path.
    if ((!Result.empty() && !StringRef(" ('").contains(Result.back())) ||
        (!Message.empty() && llvm::isAlnum(Message.front()))) {
      Result += Name;
      continue;
    }
    Result += displayPath(Origin.Path);
    if (std::optional<unsigned> Line = consumeNumber(Message)) {
      std::optional<unsigned> Column = consumeNumber(Message);
      Position Old = Origin.position(OffsetInOrigin(offsetOf(Text, *Line, Column.value_or(1))));
      Result += ":" + std::to_string(Old.Line) + (Column ? ":" + std::to_string(Old.Column) : "");
    }
  }
  return Result + Message.str();
}

} // namespace tensorlift::codemod
