// Finds `/` between tensors of integers whose result goes to compiled code. Any other such division
// may well be meant to give floating point.
#include "python/Ports.h"

namespace tensorlift::codemod::python {
namespace {

bool isExactArithmetic(Node E) {
  return E.is("binary_operator") && E.field("operator").isAny({"+", "-", "*"});
}

/// Every answer of "no" means only that it is not known.
class IntegerTypes {
public:
  IntegerTypes(const Program &Code, StringRef Package, ArrayRef<std::string> Makers)
      : Code(Code), Package(Package), Makers(Makers) {}

  /// A question that leads back to itself gets "no".
  bool isInteger(Node Expression) {
    auto [It, IsNew] = Known.try_emplace(withoutParentheses(Expression), false);
    constexpr size_t MaxQuestions = 256;
    if (IsNew && It->first && Known.size() < MaxQuestions)
      It->second = infer(It->first);
    return It->second;
  }

private:
  bool infer(Node E) {
    // A method that works in place gives its object.
    if (Node Callee = E.field("function"); E.is("call"))
      return Callee.field("attribute").text().ends_with("_") ? isInteger(Callee.field("object"))
                                                             : givesInteger(Callee);
    if (isExactArithmetic(E))
      return (isInteger(E.child(0)) && keepsInteger(E.child(1))) ||
             (isInteger(E.child(1)) && keepsInteger(E.child(0)));
    std::vector<Node> Targets = E.is("identifier") ? reachingBindings(E) : assignmentsInClass(E);
    return !Targets.empty() &&
           llvm::all_of(Targets, [&](Node Target) { return isInteger(assignedValue(Target)); });
  }

  /// For the other operand. Old releases did not mix types, so an unknown term of a sum is taken
  /// for an integer. Today's code scales integers by floats, so an unknown factor is not.
  bool keepsInteger(Node Operand) {
    const Node Value = followVariables(Operand);
    return Value.is("integer") || isInteger(Operand) ||
           (!Operand.parent().field("operator").is("*") &&
            Value.isAny({"identifier", "attribute", "subscript"}));
  }

  /// For `self.name`, where its class sets it.
  static std::vector<Node> assignmentsInClass(Node Attribute) {
    if (Attribute.field("object").text() != "self")
      return {};
    std::vector<Node> Targets = Attribute.enclosing({"class_definition"}).find("attribute");
    std::erase_if(Targets, [&](Node N) { return N.text() != Attribute.text() || !isTarget(N); });
    return Targets;
  }

  bool givesInteger(Node Callee) {
    return llvm::any_of(Code.resolve(Callee), [&](const Referent &R) {
      if (R.Binding.isFieldOf("function_definition", "name"))
        return returnsInteger(R.Binding.parent());
      if (R.Name.empty())
        return llvm::is_contained(Makers, Callee.field("attribute").text());
      return StringRef(R.Name).split('.').first == Package &&
             llvm::is_contained(Makers, lastName(R.Name));
    });
  }

  /// A function that converts may also hand back an argument that needs no conversion.
  bool returnsInteger(Node Function) {
    std::vector<Node> Returns = Function.find("return_statement");
    std::erase_if(Returns, [&](Node Return) {
      return llvm::is_contained(
          llvm::map_range(Function.field("parameters").children(), std::mem_fn(&Node::text)),
          Return.child(0).text());
    });
    return !Returns.empty() &&
           llvm::all_of(Returns, [&](Node Return) { return isInteger(Return.child(0)); });
  }

  const Program &Code;
  StringRef Package;
  ArrayRef<std::string> Makers;
  std::map<Node, bool> Known;
};

/// Whether the function that computes the value passes it to one of these methods, after at most
/// some arithmetic with whole numbers.
bool isPassedTo(Node Value, ArrayRef<std::string> Methods) {
  Value = withParentheses(Value);
  const Node Parent = Value.parent();
  if (isExactArithmetic(Parent))
    return Parent.child(Parent.child(0) == Value).is("integer") && isPassedTo(Parent, Methods);
  const Node Target = Value.isFieldOf("assignment", "right") ? Parent.field("left") : Node();
  auto Holds = [&](Node Argument) {
    if (Argument.is("identifier"))
      return llvm::is_contained(reachingBindings(Argument), Target);
    return Argument == Value || (Target && Value < Argument && Argument.text() == Target.text());
  };
  return llvm::any_of(scopeOf(Value).find("call"), [&](Node Call) {
    return llvm::is_contained(Methods, Call.field("function").field("attribute").text()) &&
           llvm::any_of(argumentsOf(Call), Holds);
  });
}

} // namespace

Ports port(const Program &Code, const Rule &R, const PythonMatcher::IntegerDivision &Form) {
  std::set<Node> Divisions;
  for (StringRef Method : Form.Consumers)
    for (const Tree *File : Code.filesWith(Method))
      for (Node E : File->root().find("binary_operator"))
        if (IntegerTypes Types(Code, R.matcher<PythonMatcher>()->package(), Form.Integers);
            E.field("operator").is("/") && Types.isInteger(E.child(1)) &&
            Types.isInteger(E.child(0)) && isPassedTo(E, Form.Consumers))
          Divisions.insert(E);
  Ports Found;
  for (Node E : Divisions)
    Found.push_back(
        {.Matched = &R, .At = E.field("operator"), .Old = "/ on integers", .Obstacle = R.Advice});
  return Found;
}

} // namespace tensorlift::codemod::python
