#include "python/Guards.h"

#include "python/Program.h"
#include "python/StringLiteral.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace tensorlift::codemod::python {
namespace {

/// A version, or some of its parts. Empty if it is not known.
using Numbers = std::vector<unsigned>;

Numbers numbersIn(StringRef Text) {
  Numbers Parts;
  for (unsigned Part = 0; !Text.consumeInteger(10, Part);)
    if (Parts.push_back(Part); !Text.consume_front("."))
      break;
  return Parts;
}

/// Works out a condition for one version of a library, in the ways that people write those.
class VersionTest {
public:
  VersionTest(const Resolver &Names, StringRef Package, llvm::VersionTuple Version)
      : Names(Names), Attribute((Package + ".__version__").str()),
        Version(Version.empty() ? Numbers() : numbersIn(Version.getAsString())) {}

  /// Whether an expression that was worked out reads the version.
  bool ReadsVersion = false;

  std::optional<bool> holds(Node Condition) {
    llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    Condition = definitionOf(Condition);
    if (Condition.is("not_operator")) {
      std::optional<bool> Operand = holds(Condition.child(0));
      return Operand ? std::optional(!*Operand) : std::nullopt;
    }
    if (Condition.is("boolean_operator")) {
      bool Decides = Condition.field("operator").is("or");
      std::optional<bool> Left = holds(Condition.child(0)), Right = holds(Condition.child(1));
      return Left == Decides || Right == Decides ? Decides : Left ? Right : std::nullopt;
    }
    if (Node Function = functionOf(Condition))
      return holdsForCallOf(Function);
    if (!Condition.is("comparison_operator")) {
      valueOf(Condition);
      return std::nullopt;
    }
    std::vector<Node> Parts = Condition.parts();
    std::optional<bool> All = true;
    for (size_t I = 0; I + 2 < Parts.size(); I += 2)
      if (std::optional<bool> One = compare(Parts[I], Parts[I + 1].kind(), Parts[I + 2]);
          One != true && All != false)
        All = One;
    return All;
  }

private:
  /// The project's function that a call is of, or null.
  Node functionOf(Node Call) const {
    Node Definition = Names.resolve(Call.field("function")).front().Binding.parent();
    return Definition.is("function_definition") ? Definition : Node();
  }

  std::optional<bool> holdsForCallOf(Node Function) {
    std::vector<Node> Returns = Function.find("return_statement");
    if (Returns.size() == 1)
      return holds(Returns.front().child(0));
    // It may tell the version by trying what the library has.
    StringRef Text = Function.text();
    ReadsVersion |= spells(Text, StringRef(Attribute).split('.').first) &&
                    (spells(Text, "__version__") || spells(Text, "AttributeError") ||
                     spells(Text, "ImportError"));
    return std::nullopt;
  }

  std::optional<bool> compare(Node Left, StringRef Operator, Node Right) {
    Numbers A = valueOf(Left), B = valueOf(Right);
    if (A.empty() || B.empty())
      return std::nullopt;
    return llvm::StringSwitch<std::optional<bool>>(Operator)
        .Case("<", A < B)
        .Case("<=", A <= B)
        .Case(">", A > B)
        .Case(">=", A >= B)
        .Case("==", A == B)
        .Case("!=", A != B)
        .Default(std::nullopt);
  }

  /// Follows variables, into other files too. Gives null where they go round in circles.
  Node definitionOf(Node Expression) const {
    if (Depth > 16)
      return {};
    Expression = withoutParentheses(Expression);
    Referents Meant = Names.resolve(Expression);
    Node Value = Meant.size() == 1 ? assignedValue(Meant.front().Binding) : Node();
    return Value ? withoutParentheses(Value) : Expression;
  }

  Numbers valueOf(Node Expression) {
    llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    Node E = definitionOf(Expression);
    if (Names.refersTo(E, Attribute)) {
      ReadsVersion = true;
      return Version;
    }
    if (E.isAny({"integer", "float"}))
      return numbersIn(E.text());
    if (std::optional<StringValue> Text = valueOfString(E))
      return numbersIn(Text->Text);
    if (E.isAny({"generator_expression", "list_comprehension"}))
      return valueOf(E.child(1).field("right"));
    if (E.is("identifier"))
      return valueOfUnpacked(E);
    if (E.is("subscript"))
      return valueOfSubscript(E);
    if (E.is("call"))
      return valueOfCall(E);
    Numbers All;
    for (Node Part : E.children())
      llvm::append_range(All, valueOf(Part));
    return E.isAny({"tuple", "list"}) && All.size() == E.children().size() ? All : Numbers();
  }

  /// The `minor` of `major, minor = parts`.
  Numbers valueOfUnpacked(Node Name) {
    Referents Meant = Names.resolve(Name);
    Node Binding = Meant.size() == 1 ? Meant.front().Binding : Node();
    Numbers All = valueOf(assignedValue(Binding.parent()));
    for (auto [Target, Part] : llvm::zip(Binding.parent().children(), All))
      if (Target == Binding)
        return {Part};
    return {};
  }

  Numbers valueOfSubscript(Node Subscript) {
    Node Object = definitionOf(Subscript.field("value")), Index = Subscript.field("subscript");
    Numbers All = valueOf(Object);
    // "1.8.0+cpu".split("+")[0] is still all of the version.
    std::optional<StringValue> Separator = valueOfString(argumentOf(Object, 0, "sep"));
    if (Separator && Separator->Text != ".")
      return Index.text() == "0" ? All : Numbers();
    StringRef Text = Index.text();
    bool IsSlice = Text.consume_front(":") || Text.consume_front("0:");
    unsigned Position = 0;
    if (Text.getAsInteger(10, Position) || Position > All.size() - !IsSlice || All.empty() ||
        Names.refersTo(Object, Attribute))
      return {};
    return IsSlice ? Numbers(All.begin(), All.begin() + Position) : Numbers{All[Position]};
  }

  /// Takes any function of the version for one that parses it.
  Numbers valueOfCall(Node Call) {
    Node Callee = Call.field("function");
    Numbers Object = valueOf(Callee.field("object"));
    if (Callee.field("attribute").text() == "split")
      return Object;
    std::vector<Node> Arguments = argumentsOf(Call);
    Numbers Last;
    for (Node Argument : Arguments)
      Last = valueOf(Argument);
    return Object.empty() && Arguments.size() == (Callee.text() == "map" ? 2 : 1) ? Last
                                                                                  : Numbers();
  }

  const Resolver &Names;
  std::string Attribute;
  Numbers Version;
  unsigned Depth = 0;
};

/// The conditions that decide whether `Part` of its parent runs, each with the value it must have.
std::vector<std::pair<Node, bool>> conditionsOf(Node Part) {
  Node Parent = Part.parent();
  if (Parent.is("conditional_expression") && Part != Parent.child(1))
    return {{Parent.child(1), Part == Parent.child(0)}};
  if (Part.isFieldOf("boolean_operator", "right"))
    return {{Parent.field("left"), Parent.field("operator").is("and")}};
  if (Part.role() == "consequence" && Parent.field("condition"))
    return {{Parent.field("condition"), true}};
  std::vector<std::pair<Node, bool>> Earlier;
  if (Part.isFieldOf("if_statement", "alternative"))
    for (Node Clause : Parent.children())
      if (Clause < Part && !Clause.is("block"))
        Earlier.emplace_back(Clause.is("elif_clause") ? Clause.field("condition") : Clause, false);
  if (Parent.is("block"))
    for (Node Statement : Parent.children())
      if (std::vector<Node> Branch = Statement.field("consequence").children();
          Statement < Part && !Branch.empty() && Branch.back().is("return_statement"))
        Earlier.emplace_back(Statement.field("condition"), false);
  return Earlier;
}

bool asksFor(Node Condition, Node Place) {
  return llvm::any_of(Condition.find("call"), [&](Node Call) {
    std::optional<StringValue> Name = valueOfString(argumentOf(Call, 1, ""));
    return llvm::is_contained({"hasattr", "getattr"}, Call.field("function").text()) && Name &&
           spells(statementOf(Place).text(), Name->Text);
  });
}

bool catches(Node Handler, bool IsImport) {
  std::vector<Node> Parts = Handler.children();
  if (!Handler.is("except_clause") || Parts.back().children().empty() ||
      Parts.back().children().back().is("raise_statement"))
    return false;
  StringRef Caught = Parts.front().text();
  if (Parts.size() == 1 || spells(Caught, "Exception") || spells(Caught, "BaseException"))
    return true;
  return IsImport ? spells(Caught, "ImportError") || spells(Caught, "ModuleNotFoundError")
                  : spells(Caught, "AttributeError") || spells(Caught, "TypeError");
}

/// Whether the body of a `try` sets a variable that this statement of a handler sets too.
bool setsTheSame(Node Body, Node Statement) {
  return llvm::any_of(Statement.find("identifier"), [&](Node Name) {
    ArrayRef<Node> Bindings = bindingsOf(Name);
    return llvm::is_contained(Bindings, Name) &&
           llvm::any_of(Bindings, [&](Node Other) { return Body.contains(Other); });
  });
}

} // namespace

Node tryAround(Node Place) {
  bool IsImport = statementOf(Place).kind().starts_with("import_");
  for (Node Part = Place; Part && !Part.is("function_definition"); Part = Part.parent())
    // A `try` around much else is not there for this call.
    if (Part.isFieldOf("try_statement", "body") && (IsImport || !Part.child(2)) &&
        llvm::any_of(Part.parent().children(), [&](Node N) { return catches(N, IsImport); }))
      return Part.parent();
  return {};
}

bool isFallback(Node Place, StringRef Package) {
  Node Body = Place.enclosing({"except_clause"}).parent().field("body");
  return Body && (setsTheSame(Body, statementOf(Place)) ||
                  llvm::any_of(Body.children(), [&](Node Statement) {
                    return Statement.kind().starts_with("import_") &&
                           spells(Statement.text(), Package);
                  }));
}

bool isGuarded(const Resolver &Names, Node Place, StringRef Package, llvm::VersionTuple Version) {
  for (Node Part = Place; Part; Part = Part.parent())
    for (auto [Condition, Needed] : conditionsOf(Part)) {
      VersionTest Test(Names, Package, Version);
      if ((Test.holds(Condition) != Needed && Test.ReadsVersion) || asksFor(Condition, Place))
        return true;
    }
  return false;
}

} // namespace tensorlift::codemod::python
