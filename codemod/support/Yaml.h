// A YAML document as a tree that remembers its lines, for error messages that name them.
#pragma once

#include "support/LLVM.h"

#include "llvm/Support/VersionTuple.h"

namespace tensorlift::codemod {

struct YamlNode {
  enum ShapeTy { Empty, Scalar, List, Map } Shape = Empty;
  /// The key that this node is the value of, inside a map.
  std::string Key;
  unsigned Line = 1;
  std::string Value;
  std::vector<YamlNode> Children;

  const YamlNode *find(StringRef ChildKey) const;
};

/// Reads typed values from a tree. Keeps the first complaint and hands out empty values from then
/// on, so that its user checks once, at the end.
class YamlReader {
public:
  YamlReader(StringRef Text, StringRef FileName);

  const YamlNode &root() const { return Root; }
  std::string placeOf(const YamlNode &Node) const;
  void complain(const YamlNode &Node, const Twine &Message);
  Error takeError() const;

  /// Complains unless `Node` is a map with only these keys.
  void expectMap(const YamlNode &Node, ArrayRef<StringRef> Keys);
  const YamlNode &required(const YamlNode &Map, StringRef Key);

  // A null node is an absent key, and gives the empty value.
  std::string text(const YamlNode *Node);
  bool flag(const YamlNode *Node);
  std::optional<unsigned> number(const YamlNode *Node);
  llvm::VersionTuple version(const YamlNode *Node);
  ArrayRef<YamlNode> list(const YamlNode *Node);
  /// The elements of a list, or a single value as if it were one.
  static ArrayRef<YamlNode> entries(const YamlNode *Node);
  Strings texts(const YamlNode *Node);

private:
  std::string FileName;
  std::string Complaint;
  YamlNode Root;
};

} // namespace tensorlift::codemod
