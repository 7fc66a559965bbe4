// Small edits of Python text, which leave the comments and the layout around them as they are.
#pragma once

#include "python/Ports.h"

namespace tensorlift::codemod::python {

Edit replacing(unsigned Begin, unsigned End, const Twine &Text);
inline Edit replacing(Node Old, const Twine &Text) {
  return replacing(Old.begin(), Old.end(), Text);
}
inline Edit inserting(unsigned Offset, const Twine &Text) {
  return replacing(Offset, Offset, Text);
}

/// Removes a simple statement, or puts `pass` in its place where one has to be.
Edit removing(Node Statement);

/// The text in `Range`, with those of the edits that lie in it.
std::string edited(const SourceFile &File, ByteRange Range, std::vector<Edit> Edits);

/// The blanks before a node that starts its line. Nothing for any other.
std::optional<StringRef> indentOf(Node First);

/// Whether a simple statement shares its lines with no other.
bool hasOwnLines(Node Statement);

/// The line end and the indentation with which to start another line like that of this node.
std::string newLineLike(Node First);

/// The comments in a range that starts and ends between tokens of `Around`.
std::vector<StringRef> commentsIn(Node Around, ByteRange Range);
inline std::vector<StringRef> commentsIn(Node Whole) {
  return commentsIn(Whole, {Whole.begin(), Whole.end()});
}

/// The statement after this one in its block, or null.
Node nextStatement(Node Statement);

/// Whether the expression needs no parentheses to be the operand of any operator.
bool isPrimary(Node Expression);

/// Whether it is a number, a string, `True`, `False`, `None`, or a tuple of those.
bool isLiteral(Node Expression);

/// Has `import Module` added for the code at `Place`, or sets the obstacle if its name is taken.
void requireModule(const Program &Code, Node Place, StringRef Module, Port &For);

/// "src/op.py:12:5"
inline std::string placeOf(Node At) { return At.file().place(At.begin()); }

} // namespace tensorlift::codemod::python
