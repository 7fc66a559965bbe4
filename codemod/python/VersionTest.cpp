#include "python/VersionTest.h"

#include "python/Program.h"
#include "python/StringLiteral.h"
#include "replace/Edit.h"
#include "support/Words.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"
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

bool isRelease(StringRef Text) {
  return Text.contains('.') && Text.find_first_not_of("0123456789.") == StringRef::npos;
}

bool isPrefix(ArrayRef<unsigned> Start, ArrayRef<unsigned> Whole) {
  return Whole.take_front(Start.size()) == Start;
}

std::optional<bool> compareNumbers(const Numbers &A, StringRef Operator, const Numbers &B) {
  return llvm::StringSwitch<std::optional<bool>>(Operator)
      .Case("<", A < B)
      .Case("<=", A <= B)
      .Case(">", A > B)
      .Case(">=", A >= B)
      .Case("==", A == B)
      .Case("!=", A != B)
      .Default(std::nullopt);
}

/// Python's `any`, where a result may not be known.
std::optional<bool> anyOf(ArrayRef<Node> Nodes, function_ref<std::optional<bool>(Node)> Test) {
  std::optional<bool> Any = false;
  for (Node Each : Nodes)
    if (std::optional<bool> One = Test(Each); One != false && Any != true)
      Any = One;
  return Any;
}

/// What `[1]` or `[:2]` takes from a sequence of this size.
std::optional<ByteRange> rangeOf(Node Index, size_t Size) {
  StringRef Text = Index.text();
  const bool IsSlice = Text.consume_front(":") || Text.consume_front("0:");
  unsigned Position = 0;
  if (Text.getAsInteger(10, Position) || Position + !IsSlice > Size)
    return std::nullopt;
  return IsSlice ? ByteRange{0, Position} : ByteRange{Position, Position + 1};
}

class Evaluator {
public:
  Evaluator(const Resolver &Names, StringRef Package, llvm::VersionTuple Version)
      : Names(Names), Attribute((Package + ".__version__").str()),
        Release(Version.empty() ? "" : Version.getAsString()) {}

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
    if (Node Callee = Condition.field("function");
        Callee.field("attribute").text() == "startswith") {
      valueOf(Callee.field("object"));
      return startsWith(Callee.field("object"), definitionOf(argumentOf(Condition, 0, "")));
    }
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
    ReadsVersion |= containsWord(Text, StringRef(Attribute).split('.').first) &&
                    (containsWord(Text, "__version__") || containsWord(Text, "AttributeError") ||
                     containsWord(Text, "ImportError"));
    return std::nullopt;
  }

  std::optional<bool> compare(Node Left, StringRef Operator, Node Right) {
    if (Operator == "in" || Operator == "not in") {
      std::optional<bool> Found = isIn(Left, definitionOf(Right));
      return Found ? std::optional(*Found == (Operator == "in")) : std::nullopt;
    }
    Numbers A = valueOf(Left), B = valueOf(Right);
    if (A.empty() || B.empty())
      return std::nullopt;
    // A function that was taken to parse the version may give a number, or only the first parts.
    if (A.size() != B.size() &&
        (definitionOf(Left).is("integer") || definitionOf(Right).is("integer") ||
         (isPrefix(B, A) && Operator != "<" && Operator != ">=")))
      return std::nullopt;
    return compareNumbers(A, Operator, B);
  }

  std::optional<bool> isIn(Node Element, Node Whole) {
    if (std::optional<std::string> Text = textOf(Whole), Part = textOf(Element); Text && Part)
      return isRelease(*Part) ? std::optional(StringRef(*Text).contains(*Part)) : std::nullopt;
    if (!Whole.isAny({"tuple", "list", "set"})) {
      valueOf(Element);
      valueOf(Whole);
      return std::nullopt;
    }
    return anyOf(Whole.children(), [&](Node Each) { return compare(Element, "==", Each); });
  }

  std::optional<bool> startsWith(Node Object, Node Prefixes) {
    const std::optional<std::string> Text = textOf(Object);
    return anyOf(Prefixes.is("tuple") ? Prefixes.children() : std::vector{Prefixes},
                 [&](Node Each) -> std::optional<bool> {
                   const std::optional<std::string> Prefix = textOf(Each);
                   if (!Text || !Prefix || (Prefix->starts_with(*Text) && Prefix != Text))
                     return std::nullopt;
                   return Text->starts_with(*Prefix);
                 });
  }

  /// The value of a literal, or of the version or its first characters, without any "+local".
  std::optional<std::string> textOf(Node Expression) {
    const Node E = definitionOf(Expression);
    if (std::optional<StringValue> Literal = valueOfString(E))
      return Literal->Text;
    const Node Whole = E.is("subscript") ? definitionOf(E.field("value")) : E;
    if (!Names.refersTo(Whole, Attribute))
      return std::nullopt;
    ReadsVersion = true;
    if (Release.empty())
      return std::nullopt;
    if (Whole == E)
      return Release;
    const std::optional<ByteRange> Part = rangeOf(E.field("subscript"), Release.size());
    return Part ? std::optional(Release.substr(Part->Begin, Part->End - Part->Begin))
                : std::nullopt;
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
      return numbersIn(Release);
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
    if (E.is("attribute"))
      return valueOfAttribute(E);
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
    if (Names.refersTo(Object, Attribute))
      return numbersIn(textOf(Subscript).value_or(""));
    Numbers All = valueOf(Object);
    // "1.8.0+cpu".split("+")[0] is still all of the version.
    std::optional<StringValue> Separator = valueOfString(argumentOf(Object, 0, "sep"));
    if (Separator && Separator->Text != ".")
      return Index.text() == "0" ? All : Numbers();
    const std::optional<ByteRange> Part = rangeOf(Index, All.size());
    return Part ? Numbers(All.begin() + Part->Begin, All.begin() + Part->End) : Numbers();
  }

  /// The attributes of packaging's `Version`.
  Numbers valueOfAttribute(Node E) {
    Numbers All = valueOf(E.field("object"));
    const StringRef Name = E.field("attribute").text();
    if (llvm::is_contained({"release", "base_version", "public"}, Name))
      return All;
    const size_t Position =
        llvm::StringSwitch<size_t>(Name).Case("major", 0).Case("minor", 1).Default(All.size());
    return Position < All.size() ? Numbers{All[Position]} : Numbers();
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
  std::string Attribute, Release;
  unsigned Depth = 0;
};

/// For one clause of a requirement, such as "==1.4.*".
std::optional<bool> allows(StringRef Clause, Numbers Version) {
  static const llvm::Regex Form(
      "^([<>=!~]+)[[:space:]]*v?([0-9]+(\\.[0-9]+)*)(\\.\\*|[-+._a-z0-9]*)$");
  llvm::SmallVector<StringRef> Parts;
  if (!Form.match(Clause, &Parts))
    return std::nullopt;
  const StringRef Operator = Parts[1].take_front(2), Suffix = Parts[4];
  Numbers Bound = numbersIn(Parts[2]);
  if (Operator == "~=")
    return Version >= Bound && isPrefix(ArrayRef(Bound).drop_back(), Version);
  Version.resize(Suffix == ".*" ? Bound.size() : std::max(Bound.size(), Version.size()));
  Bound.resize(Version.size());
  // Whether the installed release has such a suffix as "rc1" or "+cpu" is not known.
  if (Version == Bound && !Suffix.empty() && Suffix != ".*")
    return std::nullopt;
  return compareNumbers(Version, Operator, Bound);
}

} // namespace

VersionTest evaluate(const Resolver &Names, Node Condition, StringRef Package,
                     llvm::VersionTuple Version) {
  Evaluator E(Names, Package, Version);
  std::optional<bool> Holds = E.holds(Condition);
  return {Holds, E.ReadsVersion};
}

bool excludes(StringRef Requirement, StringRef Package, llvm::VersionTuple Version) {
  if (Version.empty() || Requirement.contains(';') ||
      !Requirement.consume_front_insensitive(Package))
    return false;
  if (Requirement.ltrim().starts_with("["))
    Requirement = Requirement.split(']').second;
  if (Requirement.ltrim(" \t(").find_first_of("<>=!~") != 0)
    return false;
  return llvm::any_of(llvm::split(Requirement.trim(" \t()"), ','), [&](StringRef Clause) {
    return allows(Clause.trim(), numbersIn(Version.getAsString())) == false;
  });
}

} // namespace tensorlift::codemod::python
