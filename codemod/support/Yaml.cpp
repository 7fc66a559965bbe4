#include "support/Yaml.h"

#include "support/Text.h"

#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace tensorlift::codemod {
namespace {

namespace yaml = llvm::yaml;

constexpr unsigned MaxDepth = 32;

/// Returns false to stop all reading: LLVM would skip the rest of a node by recursion, however
/// deep.
bool convert(yaml::Node *From, YamlNode &To, llvm::SourceMgr &Sources, YamlReader &Reader,
             unsigned Depth) {
  auto Refuse = [&](StringRef Why) {
    Reader.complain(To, Why);
    return false;
  };
  if (!From)
    return true;
  auto LineOf = [&](yaml::Node &N) { return Sources.FindLineNumber(N.getSourceRange().Start); };
  if (To.Key.empty() && From->getSourceRange().isValid())
    To.Line = LineOf(*From);
  llvm::SmallString<64> Storage;
  if (Depth > MaxDepth)
    return Refuse("the document is nested too deeply");
  if (auto *Plain = dyn_cast<yaml::ScalarNode>(From)) {
    To.Shape = YamlNode::Scalar;
    To.Value = Plain->getValue(Storage);
  } else if (auto *Block = dyn_cast<yaml::BlockScalarNode>(From)) {
    To.Shape = YamlNode::Scalar;
    To.Value = Block->getValue();
  } else if (auto *Sequence = dyn_cast<yaml::SequenceNode>(From)) {
    To.Shape = YamlNode::List;
    for (yaml::Node &Element : *Sequence)
      if (!convert(&Element, To.Children.emplace_back(), Sources, Reader, Depth + 1))
        return false;
  } else if (auto *Mapping = dyn_cast<yaml::MappingNode>(From)) {
    To.Shape = YamlNode::Map;
    for (yaml::KeyValueNode &Entry : *Mapping) {
      auto *Key = dyn_cast_or_null<yaml::ScalarNode>(Entry.getKey());
      if (!Key)
        return Refuse("a key must be plain text");
      YamlNode Child;
      Child.Key = Key->getValue(Storage);
      Child.Line = LineOf(*Key);
      if (To.find(Child.Key))
        Reader.complain(Child, "the key '" + Child.Key + "' is given twice");
      if (!convert(Entry.getValue(), Child, Sources, Reader, Depth + 1))
        return false;
      To.Children.push_back(std::move(Child));
    }
  } else if (isa<yaml::AliasNode>(From)) {
    return Refuse("YAML aliases are not supported; quote a value that starts with '*'");
  }
  return true;
}

std::string describe(const YamlNode &Node) {
  return Node.Key.empty() ? "this entry" : "'" + Node.Key + "'";
}

} // namespace

const YamlNode *YamlNode::find(StringRef ChildKey) const {
  auto It = std::ranges::find(Children, ChildKey, &YamlNode::Key);
  return It == Children.end() ? nullptr : &*It;
}

YamlReader::YamlReader(StringRef Text, StringRef FileName) : FileName(FileName) {
  Text.consume_front(ByteOrderMark);
  llvm::SourceMgr Sources;
  Sources.setDiagHandler(
      [](const llvm::SMDiagnostic &Problem, void *Self) {
        YamlNode At;
        At.Line = Problem.getLineNo();
        static_cast<YamlReader *>(Self)->complain(At, "not valid YAML: " + Problem.getMessage());
      },
      this);
  yaml::Stream Stream(Text, Sources);
  for (yaml::Document &Document : Stream) {
    YamlNode Next;
    if (!convert(Document.getRoot(), Next, Sources, *this, 0))
      return;
    if (Root.Shape == YamlNode::Empty)
      Root = std::move(Next);
    else if (Next.Shape != YamlNode::Empty)
      complain(Next, "the file holds more than one YAML document");
  }
}

std::string YamlReader::placeOf(const YamlNode &Node) const {
  return FileName + ":" + std::to_string(Node.Line);
}

void YamlReader::complain(const YamlNode &Node, const Twine &Message) {
  if (Complaint.empty())
    Complaint = placeOf(Node) + ": " + Message.str();
}

Error YamlReader::takeError() const {
  return Complaint.empty() ? Error::success() : failure(Complaint);
}

void YamlReader::expectMap(const YamlNode &Node, ArrayRef<StringRef> Keys) {
  if (Node.Shape != YamlNode::Map)
    return complain(Node, "expected a map with keys such as '" + Keys.front() + "'");
  for (const YamlNode &Child : Node.Children)
    if (!llvm::is_contained(Keys, Child.Key))
      complain(Child, "unknown key '" + Child.Key + "'" + didYouMean(Child.Key, Keys));
}

const YamlNode &YamlReader::required(const YamlNode &Map, StringRef Key) {
  if (const YamlNode *Child = Map.find(Key))
    return *Child;
  complain(Map, "the key '" + Key + "' is missing");
  return Root;
}

std::string YamlReader::text(const YamlNode *Node) {
  if (!Node)
    return "";
  if (Node->Shape == YamlNode::List || Node->Shape == YamlNode::Map)
    complain(*Node, describe(*Node) + " must be text");
  else if (StringRef(Node->Value).trim().empty())
    complain(*Node, describe(*Node) + " is empty");
  return StringRef(Node->Value).trim().str();
}

bool YamlReader::flag(const YamlNode *Node) {
  if (!Node)
    return false;
  std::optional<bool> Value = yaml::parseBool(Node->Value);
  if (!Value)
    complain(*Node, describe(*Node) + " must be true or false");
  return Value.value_or(false);
}

std::optional<unsigned> YamlReader::number(const YamlNode *Node) {
  if (!Node)
    return std::nullopt;
  unsigned Value = 0;
  if (StringRef(Node->Value).getAsInteger(10, Value))
    complain(*Node, describe(*Node) + " must be a whole number");
  return Value;
}

llvm::VersionTuple YamlReader::version(const YamlNode *Node) {
  llvm::VersionTuple Value;
  if (Node && Value.tryParse(text(Node)))
    complain(*Node, describe(*Node) + " must be a version such as 1.13");
  return Value;
}

ArrayRef<YamlNode> YamlReader::list(const YamlNode *Node) {
  if (Node && Node->Shape == YamlNode::List)
    return Node->Children;
  if (Node)
    complain(*Node, describe(*Node) + " must be a list");
  return {};
}

ArrayRef<YamlNode> YamlReader::entries(const YamlNode *Node) {
  if (!Node)
    return {};
  return Node->Shape == YamlNode::List ? ArrayRef(Node->Children) : ArrayRef(*Node);
}

Strings YamlReader::texts(const YamlNode *Node) {
  Strings Values;
  for (const YamlNode &Element : entries(Node))
    Values.push_back(text(&Element));
  return Values;
}

} // namespace tensorlift::codemod
