// A Python file as a syntax tree. Kinds and fields have the names that tree-sitter's grammar gives
// them, such as "call" with its "function" and "arguments".
#pragma once

#include "source/SourceFile.h"

namespace tensorlift::codemod::python {

class Tree;

/// A handle on a node, valid as long as its tree. A null node has no kind, text or relatives, so a
/// chain of steps needs only one test, at its end.
class Node {
public:
  Node() = default;
  explicit operator bool() const { return Owner; }
  /// Within a tree, nodes are in the order of the text, and a parent is before its children.
  auto operator<=>(const Node &) const = default;

  /// For a keyword or a symbol, its spelling. "ERROR" for text that is not Python.
  StringRef kind() const;
  bool is(StringRef Kind) const { return kind() == Kind; }
  bool isAny(ArrayRef<StringRef> Kinds) const { return llvm::is_contained(Kinds, kind()); }
  /// The field of its parent that holds it, if any.
  StringRef role() const;
  /// Whether this is the `Field` of a node of that kind.
  bool isFieldOf(StringRef Kind, StringRef Field) const {
    return role() == Field && parent().is(Kind);
  }

  const Tree &tree() const { return *Owner; }
  const SourceFile &file() const;
  /// Offsets in the file. A node neither starts nor ends with a comment.
  unsigned begin() const;
  unsigned end() const;
  StringRef text() const;
  bool contains(Node Other) const;
  /// Whether it holds text that is not Python, or lacks a token.
  bool hasError() const;

  Node parent() const;
  /// The nearest node of one of these kinds that is above this one.
  Node enclosing(ArrayRef<StringRef> Kinds) const;
  Node field(StringRef Name) const;
  /// Without keywords, symbols and comments.
  std::vector<Node> children() const;
  Node child(size_t Position) const;
  /// With keywords and symbols.
  std::vector<Node> parts() const;
  /// The nodes of this kind, from this one down.
  std::vector<Node> find(StringRef Kind) const;

private:
  friend class Tree;
  Node(const Tree *Owner, unsigned Index) : Owner(Owner), Index(Index) {}

  const Tree *Owner = nullptr;
  unsigned Index = 0;
};

/// Reads Python 2 and 3, in any encoding that agrees with ASCII.
class Tree {
public:
  /// Parses the file the first time that it is asked for.
  static const Tree &of(const SourceFile &File);
  Tree(const Tree &) = delete;

  const SourceFile &File;

  Node root() const { return {this, 0}; }
  /// Names, keywords, numbers, symbols and whole strings, in order. No comments.
  std::vector<Node> tokens() const;
  /// The smallest node that holds this byte.
  Node nodeAt(unsigned Offset) const;
  /// The number of places that are not Python.
  size_t countErrors() const;

private:
  friend class Node;
  explicit Tree(const SourceFile &File);

  struct Entry {
    StringRef Kind, Role;
    unsigned Begin, End;
    /// Indices. The entries from this one up to `After` are the node and all below it.
    unsigned Parent, After;
    bool IsNamed, IsError;
  };
  std::vector<Entry> Entries;
};

/// The expression inside any parentheses.
Node withoutParentheses(Node Expression);

/// The outermost parentheses around an expression, or the expression itself.
Node withParentheses(Node Expression);

/// The arguments of a call as they are written, keywords and `*rest` included.
std::vector<Node> argumentsOf(Node Call);

/// The value that a call gives to the parameter with this position and name. Null if there is none
/// to be seen.
Node argumentOf(Node Call, size_t Position, StringRef Keyword);

/// The call of which this expression is the function, or null.
Node callOf(Node Callee);

/// The identifiers with this spelling, from a node down.
std::vector<Node> identifiersIn(Node Whole, StringRef Name);

/// The statement that holds a node, or is it.
Node statementOf(Node Part);

} // namespace tensorlift::codemod::python
