// Finds subtraction from and negation of a tensor of bools, which was once a tensor of bytes.
#include "python/Editing.h"
#include "support/Words.h"

#include "llvm/Support/SaveAndRestore.h"

namespace tensorlift::codemod::python {
namespace {

StringRef operatorOf(Node Expression) { return Expression.field("operator").kind(); }

/// Whether the call may give its result another type than its name says. As in NumPy, that is what
/// `out=` and `dtype=` do, and `view` with one argument that is no shape.
bool mayChooseType(Node Call) {
  std::vector<Node> Arguments = argumentsOf(Call);
  if (llvm::any_of(Arguments, [](Node A) {
        return A.is("dictionary_splat") ||
               llvm::is_contained({"out", "dtype"}, A.field("name").text());
      }))
    return true;
  if (Call.field("function").field("attribute").text() != "view" || Arguments.size() != 1)
    return false;
  Node Value = followVariables(Arguments.front());
  Node Member = (Value.is("call") ? Value.field("function") : Value).field("attribute");
  return !Value.isAny({"integer", "unary_operator", "binary_operator", "tuple", "expression_list",
                       "list", "list_splat"}) &&
         !llvm::is_contained(
             {"shape", "size", "numel"},
             (Value.is("subscript") ? Value.field("value").field("attribute") : Member).text());
}

/// Infers within one scope. Every answer of "no" means only that it is not known.
class MaskTypes {
public:
  MaskTypes(const Program &Code, const PythonMatcher &M, const PythonMatcher::Masks &Form,
            const SourceFile &File)
      : Code(Code), M(M), Form(Form),
        HasLookalikes(llvm::any_of(
            Form.Lookalikes, [&](StringRef Module) { return containsWord(File.Text, Module); })) {}

  bool isMask(Node Expression) { return ask(&MaskTypes::inferMask, Masks, Expression); }

  /// Whether all that is done with the value gives the same for bools as for bytes.
  bool takesBools(Node Expression) { return ask(&MaskTypes::inferTakesBools, Uses, Expression); }

private:
  using Answers = std::map<Node, bool>;

  /// A question that leads back to itself gets "no".
  bool ask(bool (MaskTypes::*Infer)(Node), Answers &Known, Node Expression) {
    llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    auto [It, IsNew] = Known.try_emplace(withoutParentheses(Expression), false);
    if (IsNew && It->first && Depth < 100)
      It->second = (this->*Infer)(It->first);
    return It->second;
  }

  bool isTensor(Node Expression) { return ask(&MaskTypes::inferTensor, Tensors, Expression); }

  /// Whether the call is of the library's function with one of these names.
  bool callsFunction(Node Call, ArrayRef<std::string> Names) const {
    return llvm::any_of(Code.resolve(Call.field("function")), [&](const Referent &R) {
      return StringRef(R.Name).split('.').first == M.package() &&
             llvm::is_contained(Names, lastName(R.Name));
    });
  }

  /// The object of a call of a method with one of these names, or null.
  Node objectOf(Node Call, ArrayRef<std::string> Names) const {
    Node Callee = Call.field("function");
    return llvm::is_contained(Names, Callee.field("attribute").text()) &&
                   llvm::all_of(Code.resolve(Callee),
                                [](const Referent &R) { return R.Name.empty() && !R.Binding; })
               ? Callee.field("object")
               : Node();
  }

  /// What an expression shows in another shape or place, or null.
  Node viewed(Node E) const {
    if (E.is("call"))
      return callsFunction(E, Form.Views) ? argumentOf(E, 0, "") : objectOf(E, Form.Views);
    if (E.is("attribute") && llvm::is_contained(Form.Views, E.field("attribute").text()))
      return E.field("object");
    return E.is("subscript") ? E.field("value") : Node();
  }

  bool holdsAlways(Node Variable, bool (MaskTypes::*Is)(Node)) {
    std::vector<Node> Bindings = reachingBindings(Variable);
    return !Bindings.empty() &&
           llvm::all_of(Bindings, [&](Node B) { return (this->*Is)(assignedValue(B)); });
  }

  /// Whether a view of the variable is assigned to, as in `mask.data = other`.
  bool isReplacedInPlace(Node Variable) const {
    return llvm::any_of(referencesTo(bindingsOf(Variable).front()), [&](Node Use) {
      Node Member = withParentheses(Use).parent();
      return Member.is("attribute") && isTarget(Member) && viewed(Member);
    });
  }

  bool hasTensorMember(Node Expression) const {
    Node Object = withParentheses(Expression);
    return Object.role() == "object" &&
           llvm::is_contained(Form.Members, Object.parent().field("attribute").text());
  }

  bool inferTensor(Node E) {
    if (hasTensorMember(E) || isMask(E))
      return true;
    if (E.is("identifier")) {
      std::vector<Node> Bindings = reachingBindings(E);
      if (holdsAlways(E, &MaskTypes::isTensor))
        return true;
      return Bindings.size() == 1 &&
             (Code.refersToAny(Bindings.front().parent().field("type").child(0), M.Names) ||
              llvm::any_of(referencesTo(Bindings.front()), [&](Node Other) {
                return hasTensorMember(Other) && reachingBindings(Other) == Bindings;
              }));
    }
    if (E.isAny({"binary_operator", "unary_operator"}))
      return llvm::any_of(E.children(), [&](Node Operand) { return isTensor(Operand); });
    return isTensor(viewed(E)) || (E.is("call") && (callsFunction(E, Form.Tensors) ||
                                                    isTensor(objectOf(E, Form.Tensors))));
  }

  bool isTensorComparison(Node E) {
    if (E.parts().size() != 3 || !E.field("operators").isAny({"<", "<=", ">", ">=", "==", "!="}) ||
        llvm::any_of(E.children(), [](Node N) { return N.isAny({"none", "string"}); }))
      return false;
    // `(1 - (x > 0)).cuda()` is a tensor, so its operand is one.
    Node Arithmetic = withParentheses(E).parent();
    return isTensor(E.child(0)) || isTensor(E.child(1)) || hasTensorMember(E) ||
           (Arithmetic.is("binary_operator") && isLiteral(Arithmetic.child(0)) &&
            hasTensorMember(Arithmetic));
  }

  bool inferMask(Node E) {
    if (E.is("identifier"))
      return holdsAlways(E, &MaskTypes::isMask) && !isReplacedInPlace(E);
    if (E.is("call") && mayChooseType(E))
      return false;
    if (E.is("comparison_operator"))
      return isTensorComparison(E);
    if (llvm::is_contained({"~", "&", "|", "^", "*", "+"}, operatorOf(E)))
      return llvm::all_of(E.children(), [&](Node Operand) { return isMask(Operand); });
    if (Node Tested = objectOf(E, Form.Tests))
      return !HasLookalikes || isTensor(Tested);
    return (E.is("call") && callsFunction(E, Form.Tests)) || isMask(viewed(E));
  }

  bool inferTakesBools(Node E) {
    E = withParentheses(E);
    Node Parent = E.parent(), Call = callOf(Parent);
    if (E.role() == "subscript")
      return true;
    if (E.isFieldOf("assignment", "right")) {
      Node Variable = Parent.field("left");
      return Variable.is("identifier") && scopeOf(Variable).is("function_definition") &&
             Parent.parent().is("expression_statement") &&
             llvm::all_of(referencesTo(Variable), [&](Node Use) {
               return !llvm::is_contained(reachingBindings(Use), Variable) || takesBools(Use);
             });
    }
    if (Parent.is("binary_operator")) {
      Node Other = Parent.child(Parent.child(0) == E);
      if (operatorOf(Parent) == "*")
        return withoutParentheses(Other).is("float");
      return llvm::is_contained({"&", "|", "^"}, operatorOf(Parent)) && isMask(Other) &&
             takesBools(Parent);
    }
    if (Parent.is("argument_list")) {
      std::string Method = Parent.parent().field("function").field("attribute").text().str();
      return Parent.child(0) == E && (callsFunction(Parent.parent(), Form.Consumers) ||
                                      (llvm::is_contained(Form.Consumers, "." + Method) &&
                                       objectOf(Parent.parent(), {Method})));
    }
    if (objectOf(Call, Form.Consumers) == E)
      return true;
    return viewed(Call ? Call : Parent) == E && takesBools(Call ? Call : Parent);
  }

  const Program &Code;
  const PythonMatcher &M;
  const PythonMatcher::Masks &Form;
  bool HasLookalikes;
  Answers Masks, Tensors, Uses;
  unsigned Depth = 0;
};

Port portInversion(const Rule &R, Node Difference, MaskTypes &Types) {
  Node Mask = Difference.field("right");
  Port P{&R, Difference, "1 - mask"};
  bool IsTight = isPrimary(Mask) || Mask.is("unary_operator");
  P.Edits = {replacing(Difference.begin(), Mask.begin(), IsTight ? "~" : "~(")};
  if (!IsTight)
    P.Edits.push_back(inserting(Mask.end(), ")"));
  if (!Types.takesBools(Difference))
    P.Obstacle = "the mask holds bools, and the result may be used as a number";
  else if (!commentsIn(Difference, {Difference.begin(), Mask.begin()}).empty())
    P.Obstacle = "a comment would be lost";
  return P;
}

} // namespace

Ports port(const Program &Code, const Rule &R, const PythonMatcher::Masks &Form) {
  const PythonMatcher &M = *R.matcher<PythonMatcher>();
  Ports Found;
  for (const Tree *File : Code.filesWith(M.package())) {
    MaskTypes Types(Code, M, Form, File->File);
    for (StringRef Kind : {"binary_operator", "unary_operator", "augmented_assignment"})
      for (Node E : File->root().find(Kind)) {
        if ((operatorOf(E) != "-" && operatorOf(E) != "-=") ||
            llvm::none_of(E.children(), [&](Node Operand) { return Types.isMask(Operand); }))
          continue;
        if (E.field("left").text() == "1")
          Found.push_back(portInversion(R, E, Types));
        else
          Found.push_back({.Matched = &R,
                           .At = E.field("operator"),
                           .Old = "- on a mask",
                           .New = "a mask converted to numbers",
                           .Obstacle = "the mask holds bools, which have no '-'"});
      }
  }
  return Found;
}

} // namespace tensorlift::codemod::python
