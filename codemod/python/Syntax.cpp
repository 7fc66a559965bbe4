#include "python/Syntax.h"

#include "support/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"

#include <tree_sitter/api.h>

extern "C" const TSLanguage *tree_sitter_python();

namespace tensorlift::codemod::python {
namespace {

/// The text with the same offsets and syntax, in ASCII and without lone carriage returns.
std::string forParser(StringRef Text) {
  std::string Plain = Text.str();
  for (size_t I = lineBegin(Text, 0); I != Plain.size(); ++I)
    if (!llvm::isASCII(Plain[I]))
      Plain[I] = '_';
    else if (Plain[I] == '\r' && Plain[I + 1] != '\n')
      Plain[I] = '\n';
  return Plain;
}

} // namespace

Tree::Tree(const SourceFile &File) : File(File) {
  TSParser *Parser = ts_parser_new();
  internalAssert(ts_parser_set_language(Parser, tree_sitter_python()),
                 "tree-sitter refuses the grammar of Python");
  std::string Text = forParser(File.Text);
  TSTree *Parsed = ts_parser_parse_string(Parser, nullptr, Text.data(), Text.size());
  TSTreeCursor Cursor = ts_tree_cursor_new(ts_tree_root_node(Parsed));
  llvm::scope_exit Free([&] {
    ts_tree_cursor_delete(&Cursor);
    ts_tree_delete(Parsed);
    ts_parser_delete(Parser);
  });

  // This is a loop, since a long chain of operators makes a tree too deep for the stack.
  for (unsigned Parent = 0;;) {
    TSNode N = ts_tree_cursor_current_node(&Cursor);
    if (StringRef Kind = ts_node_type(N); Kind != "comment" && Kind != "line_continuation") {
      unsigned Index = Entries.size();
      Entries.push_back({Kind, ts_tree_cursor_current_field_name(&Cursor), ts_node_start_byte(N),
                         ts_node_end_byte(N), Parent, Index + 1, ts_node_is_named(N),
                         ts_node_is_error(N) || ts_node_is_missing(N)});
      if (ts_tree_cursor_goto_first_child(&Cursor)) {
        Parent = Index;
        continue;
      }
    }
    while (!ts_tree_cursor_goto_next_sibling(&Cursor)) {
      if (!ts_tree_cursor_goto_parent(&Cursor))
        return;
      Entry &Done = Entries[Parent];
      Done.After = Entries.size();
      // The grammar counts the comments after a block as part of it.
      if (Done.After != Parent + 1 && Done.Kind != "string_content" &&
          Done.Kind != "format_specifier")
        std::tie(Done.Begin, Done.End) = std::pair(Entries[Parent + 1].Begin, Entries.back().End);
      Parent = Done.Parent;
    }
  }
}

const Tree &Tree::of(const SourceFile &File) {
  auto &Kept = File.memo<std::unique_ptr<Tree>>();
  if (!Kept)
    Kept.reset(new Tree(File));
  return *Kept;
}

std::vector<Node> Tree::tokens() const {
  std::vector<Node> Tokens;
  for (unsigned I = 1; I != Entries.size();) {
    const Entry &E = Entries[I];
    bool IsToken = E.After == I + 1 || E.Kind == "string";
    if (IsToken && E.Begin != E.End)
      Tokens.push_back({this, I});
    I = IsToken ? E.After : I + 1;
  }
  return Tokens;
}

Node Tree::nodeAt(unsigned Offset) const {
  auto After = llvm::partition_point(llvm::drop_begin(Entries),
                                     [&](const Entry &E) { return E.Begin <= Offset; });
  Node Found(this, After - Entries.begin() - 1);
  while (Found.parent() && Found.end() <= Offset)
    Found = Found.parent();
  return Found;
}

size_t Tree::countErrors() const { return std::ranges::count_if(Entries, &Entry::IsError); }

StringRef Node::kind() const { return Owner ? Owner->Entries[Index].Kind : ""; }
StringRef Node::role() const { return Owner ? Owner->Entries[Index].Role : ""; }
const SourceFile &Node::file() const { return Owner->File; }
unsigned Node::begin() const { return Owner ? Owner->Entries[Index].Begin : 0; }
unsigned Node::end() const { return Owner ? Owner->Entries[Index].End : 0; }
StringRef Node::text() const { return Owner ? StringRef(file().Text).slice(begin(), end()) : ""; }

bool Node::contains(Node Other) const {
  return Owner && Owner == Other.Owner && Index <= Other.Index &&
         Other.Index < Owner->Entries[Index].After;
}

bool Node::hasError() const {
  return Owner && std::any_of(Owner->Entries.begin() + Index,
                              Owner->Entries.begin() + Owner->Entries[Index].After,
                              std::mem_fn(&Tree::Entry::IsError));
}

Node Node::parent() const {
  return Index == 0 ? Node() : Node(Owner, Owner->Entries[Index].Parent);
}

Node Node::enclosing(ArrayRef<StringRef> Kinds) const {
  Node Above = parent();
  while (Above && !Above.isAny(Kinds))
    Above = Above.parent();
  return Above;
}

std::vector<Node> Node::parts() const {
  std::vector<Node> Parts;
  for (Node Part(Owner, Index + 1); contains(Part); Part.Index = Owner->Entries[Part.Index].After)
    Parts.push_back(Part);
  return Parts;
}

Node Node::field(StringRef Name) const {
  for (Node Part(Owner, Index + 1); contains(Part); Part.Index = Owner->Entries[Part.Index].After)
    if (Part.role() == Name)
      return Part;
  return {};
}

std::vector<Node> Node::children() const {
  std::vector<Node> Children = parts();
  std::erase_if(Children, [&](Node Part) { return !Owner->Entries[Part.Index].IsNamed; });
  return Children;
}

Node Node::child(size_t Position) const {
  std::vector<Node> Children = children();
  return Position < Children.size() ? Children[Position] : Node();
}

std::vector<Node> Node::find(StringRef Kind) const {
  std::vector<Node> Found;
  for (Node Below = *this; contains(Below); ++Below.Index)
    if (Below.is(Kind) && Owner->Entries[Below.Index].IsNamed)
      Found.push_back(Below);
  return Found;
}

Node withoutParentheses(Node Expression) {
  while (Expression.is("parenthesized_expression"))
    Expression = Expression.child(0);
  return Expression;
}

Node withParentheses(Node Expression) {
  while (Expression.parent().is("parenthesized_expression"))
    Expression = Expression.parent();
  return Expression;
}

std::vector<Node> argumentsOf(Node Call) {
  Node List = Call.field("arguments");
  return List.is("generator_expression") ? std::vector{List} : List.children();
}

Node argumentOf(Node Call, size_t Position, StringRef Keyword) {
  bool IsCounting = true;
  for (auto [Index, Argument] : llvm::enumerate(argumentsOf(Call))) {
    if (Argument.is("keyword_argument") && Argument.field("name").text() == Keyword)
      return Argument.field("value");
    IsCounting &= !Argument.isAny({"keyword_argument", "list_splat", "dictionary_splat"});
    if (IsCounting && Index == Position)
      return Argument;
  }
  return {};
}

Node callOf(Node Callee) {
  Callee = withParentheses(Callee);
  return Callee.isFieldOf("call", "function") ? Callee.parent() : Node();
}

std::vector<Node> identifiersIn(Node Whole, StringRef Name) {
  std::vector<Node> Found = Whole.find("identifier");
  std::erase_if(Found, [&](Node Identifier) { return Identifier.text() != Name; });
  return Found;
}

Node statementOf(Node Part) {
  while (Part && !Part.parent().isAny({"block", "module"}))
    Part = Part.parent();
  return Part;
}

} // namespace tensorlift::codemod::python
