#include "rules/Tables.h"

#include "support/Text.h"

namespace tensorlift::codemod {

static std::vector<StringRef> keysOf(const YamlNode *Map) {
  std::vector<StringRef> Keys;
  for (const YamlNode &Entry : Map ? ArrayRef(Map->Children) : ArrayRef<YamlNode>())
    Keys.emplace_back(Entry.Key);
  return Keys;
}

static void substitute(YamlReader &In, YamlNode &Node, const YamlNode &Row) {
  std::string Text;
  StringRef Rest = Node.Value;
  for (size_t Open; (Open = Rest.find("${")) != StringRef::npos;) {
    if (!Rest.substr(Open).contains('}'))
      return In.complain(Node, "'${' is not closed; inside {} or [], put the value in quotes");
    auto [Column, After] = Rest.substr(Open + 2).split('}');
    const YamlNode *Cell = Row.find(Column);
    if (!Cell || Cell->Shape == YamlNode::List || Cell->Shape == YamlNode::Map)
      return In.complain(Node, "a row of the table has no text for '" + Column + "'" +
                                   (Cell ? "" : didYouMean(Column, keysOf(&Row))));
    Text += Rest.take_front(Open).str() + Cell->Value;
    Rest = After;
  }
  Node.Value = Text + Rest.str();
  for (YamlNode &Child : Node.Children)
    substitute(In, Child, Row);
}

std::vector<YamlNode> expandRule(YamlReader &In, const YamlNode &Rule, const YamlNode *Tables) {
  const YamlNode *ForEach = Rule.find("for_each"), *Table = ForEach;
  if (!ForEach)
    return {Rule};
  if (ForEach->Shape == YamlNode::Scalar)
    Table = Tables ? Tables->find(ForEach->Value) : nullptr;
  if (!Table) {
    In.complain(*ForEach, "the pack's 'tables' has no '" + ForEach->Value + "'" +
                              didYouMean(ForEach->Value, keysOf(Tables)));
    return {};
  }
  auto IsRow = [](const YamlNode &Row) { return Row.Shape == YamlNode::Map; };
  if (Table->Shape != YamlNode::List || Table->Children.empty() ||
      !llvm::all_of(Table->Children, IsRow))
    In.complain(*ForEach, "a table is a list of rows such as {old: Len, new: length}");

  YamlNode Template = Rule;
  llvm::erase_if(Template.Children, [](const YamlNode &Entry) { return Entry.Key == "for_each"; });
  std::vector<YamlNode> Rules;
  for (const YamlNode &Row : Table->Children)
    substitute(In, Rules.emplace_back(Template), Row);
  return Rules;
}

} // namespace tensorlift::codemod
