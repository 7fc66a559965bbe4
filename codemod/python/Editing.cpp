#include "python/Editing.h"

#include "support/Text.h"

namespace tensorlift::codemod::python {

Edit replacing(unsigned Begin, unsigned End, const Twine &Text) {
  return {Begin, End - Begin, {{Text.str()}}};
}

Edit removing(Node Statement) {
  if (!hasOwnLines(Statement) || (Statement.parent().is("block") && !Statement.parent().child(1)))
    return replacing(Statement, "pass");
  auto [Begin, End] = rangeToRemove(Statement.file().Text, Statement.begin(), Statement.end());
  return replacing(Begin, End, "");
}

std::string edited(const SourceFile &File, ByteRange Range, std::vector<Edit> Edits) {
  std::ranges::stable_sort(Edits, {}, [](const Edit &E) { return std::pair(E.Offset, E.Length); });
  std::string Text;
  unsigned Position = Range.Begin;
  for (const Edit &E : Edits) {
    if (E.Offset < Position || E.end() > Range.End)
      continue;
    Text += StringRef(File.Text).slice(Position, E.Offset);
    for (const Piece &P : E.Pieces)
      Text += P.Text;
    Position = E.end();
  }
  return Text += StringRef(File.Text).slice(Position, Range.End);
}

std::optional<StringRef> indentOf(Node First) {
  StringRef Text = First.file().Text;
  StringRef Before = Text.slice(lineBegin(Text, First.begin()), First.begin());
  return Before.trim().empty() ? std::optional(Before) : std::nullopt;
}

bool hasOwnLines(Node Statement) {
  StringRef Text = Statement.file().Text;
  StringRef After = Text.slice(Statement.end(), lineEnd(Text, Statement.end())).trim();
  return indentOf(Statement) && (After.empty() || After.starts_with("#"));
}

std::string newLineLike(Node First) {
  return (lineEnding(First.file().Text, First.begin()) + indentOf(First).value_or("")).str();
}

std::vector<StringRef> commentsIn(Node Around, ByteRange Range) {
  std::vector<StringRef> Comments;
  StringRef Text = StringRef(Around.file().Text).take_front(Range.End);
  for (size_t At = Range.Begin; (At = Text.find('#', At)) != StringRef::npos; ++At)
    if (!Around.tree().nodeAt(At).enclosing({"string"})) {
      Comments.push_back(Text.slice(At, lineEnd(Text, At)).rtrim());
      At += Comments.back().size() - 1;
    }
  return Comments;
}

Node nextStatement(Node Statement) {
  std::vector<Node> All = Statement.parent().children();
  auto Next = llvm::upper_bound(All, Statement);
  return Next == All.end() ? Node() : *Next;
}

bool isPrimary(Node Expression) {
  return Expression.isAny({"identifier", "attribute", "subscript", "call", "tuple", "list",
                           "parenthesized_expression"});
}

bool isLiteral(Node Expression) {
  if (Expression.isAny({"tuple", "parenthesized_expression", "unary_operator"}))
    return llvm::all_of(Expression.children(), isLiteral);
  return Expression.isAny({"integer", "float", "true", "false", "none"}) ||
         (Expression.is("string") && Expression.find("interpolation").empty());
}

void requireModule(const Program &Code, Node Place, StringRef Module, Port &For) {
  StringRef Package = Module.split('.').first;
  ArrayRef<Node> Bindings = bindingsAt(Place, Package);
  for (Node Binding : Bindings)
    if (!Code.refersTo(Binding, Package))
      For.Obstacle = ("'" + Package + "' is something else here, since " + placeOf(Binding)).str();
  // The old code has shown that its package is imported. Only the target's is known to import its
  // own modules.
  bool IsImported = !Bindings.empty() &&
                    Package == For.Matched->matcher<PythonMatcher>()->package() &&
                    (Module == Package || isAboutTarget(*For.Matched));
  if (!IsImported)
    appendUnique(For.Imports, ("import " + Module).str());
}

} // namespace tensorlift::codemod::python
