// Ports code that reads each part of a version as a number, which "2.5.1+cpu" does not allow.
#include "python/Editing.h"

namespace tensorlift::codemod::python {
namespace {

/// The call that has this expression among its arguments, or null.
Node callWith(Node Argument) {
  Node List = withParentheses(Argument).parent();
  return List.is("argument_list") ? List.parent() : Node();
}

/// The expressions that read what is bound to this name.
std::vector<Node> readersOf(Node Binding) {
  if (!Binding.is("identifier"))
    return {};
  std::vector<Node> Readers = referencesTo(Binding);
  std::erase_if(Readers,
                [&](Node Use) { return !llvm::is_contained(reachingBindings(Use), Binding); });
  return Readers;
}

/// Follows the end of a version, from the string or the list of parts that holds it, to `int`.
class SuffixFlow {
public:
  explicit SuffixFlow(const Program &Code) : Code(Code) {}

  bool textReachesInt(Node Text) {
    return isCallOf(callWith(Text), "builtins.int") || anyReader(Text, &SuffixFlow::textReachesInt);
  }

  bool partsReachInt(Node Parts) {
    Node Parent = withParentheses(Parts).parent(), Call = callWith(Parts);
    if (withParentheses(Parts).isFieldOf("subscript", "value")) {
      Node Index = Parent.field("subscript");
      if (!Index.is("slice"))
        return llvm::is_contained({"2", "-1"}, Index.text()) && textReachesInt(Parent);
      return llvm::is_contained({"", "3", "4"}, Index.text().split(':').second.trim()) &&
             partsReachInt(Parent);
    }
    if (isCallOf(Call, "builtins.map"))
      return Code.refersTo(argumentOf(Call, 0, ""), "builtins.int");
    if (Call.field("function").field("attribute").text() == "join")
      return textReachesInt(Call);
    if (Parent.is("for_in_clause"))
      return Parent.parent().children().size() == 2 &&
             isCallOf(Parent.parent().child(0), "builtins.int") &&
             argumentOf(Parent.parent().child(0), 0, "").text() == Parent.field("left").text();
    if (Node Targets = Parent.field("left");
        Parent.is("assignment") && Targets.isAny({"pattern_list", "tuple_pattern"}))
      return llvm::any_of(readersOf(Targets.child(2)), [&](Node N) { return textReachesInt(N); });
    return anyReader(Parts, &SuffixFlow::partsReachInt);
  }

private:
  bool isCallOf(Node Call, StringRef Name) const {
    return Call.is("call") && Code.refersTo(Call.field("function"), Name);
  }

  bool anyReader(Node Value, bool (SuffixFlow::*Reaches)(Node)) {
    Value = withParentheses(Value);
    return Value.isFieldOf("assignment", "right") && Seen.insert(Value).second &&
           llvm::any_of(readersOf(Value.parent().field("left")),
                        [&](Node Use) { return (this->*Reaches)(Use); });
  }

  const Program &Code;
  std::set<Node> Seen;
};

} // namespace

Ports port(const Program &Code, const Rule &R, const PythonMatcher::Version &) {
  Ports Found;
  for (const Tree *File : Code.filesWith(lastName(namesOf(R).front())))
    for (Node Call : File->root().find("call")) {
      Node Version = Call.field("function").field("object");
      StringRef Dot = argumentOf(Call, 0, "sep").text();
      if ((Dot != "'.'" && Dot != "\".\"") || !Code.refersToAny(Version, namesOf(R)))
        continue;
      StringRef Method = Call.field("function").field("attribute").text();
      if (Method == "split" ? !SuffixFlow(Code).partsReachInt(Call)
                            : Method != "replace" || !SuffixFlow(Code).textReachesInt(Call))
        continue;
      std::string Cut = (".split(" + Dot.take_front() + "+" + Dot.take_back() + ")[0]").str();
      Port &P = Found.emplace_back(
          Port{&R, Version, Version.text().str() + " as numbers", Version.text().str() + Cut});
      P.Edits = {inserting(Version.end(), Cut)};
    }
  return Found;
}

} // namespace tensorlift::codemod::python
