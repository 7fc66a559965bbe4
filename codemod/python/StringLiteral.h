// Python's string literals: how they are written, and what they hold.
#pragma once

#include "python/Syntax.h"

namespace tensorlift::codemod::python {

/// A node of the kind "string".
struct StringLiteral {
  explicit StringLiteral(Node String);

  /// "rb", "'''", and what lies between the quotes.
  StringRef Prefix, Quote, Content;
  /// The offsets of `Content`.
  unsigned Begin, End;

  bool isRaw() const { return Prefix.contains_insensitive('r'); }
  bool isBytes() const { return Prefix.contains_insensitive('b'); }
  bool isFormatted() const { return Prefix.contains_insensitive('f'); }

  /// How to write `Value` inside this literal, with its line ends as they are if the quotes allow.
  /// Nothing if a raw literal cannot hold it.
  std::optional<std::string> spell(StringRef Value) const;
};

struct StringValue {
  /// Every line end in a literal is "\n" here, as it is for Python.
  std::string Text;
  /// For each byte of `Text`, the offset in the file of the character or escape that gives it.
  /// One more at the end is that of the closing quote.
  std::vector<unsigned> Offsets;
};

/// The value of a literal, or of adjacent ones, in any parentheses. Nothing for other expressions,
/// and for a literal with a `{field}` or a `\N{NAME}`.
std::optional<StringValue> valueOfString(Node Expression);

/// Whether it is a string that stands alone as a statement.
bool isDocstring(Node String);

} // namespace tensorlift::codemod::python
