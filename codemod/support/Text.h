// Lines and columns in a buffer of bytes, and wording for messages.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// The offset at which the line holding `Offset` starts, past any byte order mark.
size_t lineBegin(StringRef Text, size_t Offset);

/// The offset just past the end of the line holding `Offset`, its line end included.
size_t lineEnd(StringRef Text, size_t Offset);

/// The line holding `Offset`, without its line end.
StringRef lineAt(StringRef Text, size_t Offset);

/// The line end to use for a line inserted next to `Offset`.
StringRef lineEnding(StringRef Text, size_t Offset);

/// What to delete to take out [Begin, End): its lines if nothing else is on them, and otherwise
/// itself and the blanks after it.
std::pair<unsigned, unsigned> rangeToRemove(StringRef Text, size_t Begin, size_t End);

/// `Text` with control characters and bytes that are not UTF-8 spelled out, safe for a terminal.
std::string printable(StringRef Text);

/// "Label:", and below it the lines of `Code`, indented and printable.
void printIndented(StringRef Label, StringRef Code, raw_ostream &Out);

/// `Text` with U+FFFD for the bytes that are not UTF-8, which JSON has no way to say.
std::string validUtf8(StringRef Text);

/// Whether the brackets of this JSON go deeper than any real document's, and than a recursive
/// parser can safely follow.
bool isNestedTooDeeply(StringRef Json);

/// False too if `Glob` is not a valid one.
bool matchesGlob(StringRef Glob, StringRef Text);

/// "1 file", "2 files".
std::string counted(size_t Count, StringRef Noun);

/// The first few items, and then one such as "and 2 more errors".
Strings shortened(Strings Items, StringRef Noun);

/// "; did you mean 'x'?" for the candidate nearest to `Word`, or nothing if none is near.
std::string didYouMean(StringRef Word, ArrayRef<StringRef> Candidates);

} // namespace tensorlift::codemod
