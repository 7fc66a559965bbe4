#include "python/Guards.h"

#include "python/Program.h"
#include "python/StringLiteral.h"
#include "python/VersionTest.h"
#include "support/Words.h"

namespace tensorlift::codemod::python {
namespace {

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
           containsWord(statementOf(Place).text(), Name->Text);
  });
}

bool catches(Node Handler, bool IsImport) {
  std::vector<Node> Parts = Handler.children();
  if (!Handler.is("except_clause") || Parts.back().children().empty() ||
      Parts.back().children().back().is("raise_statement"))
    return false;
  StringRef Caught = Parts.front().text();
  if (Parts.size() == 1 || containsWord(Caught, "Exception") ||
      containsWord(Caught, "BaseException"))
    return true;
  return IsImport
             ? containsWord(Caught, "ImportError") || containsWord(Caught, "ModuleNotFoundError")
             : containsWord(Caught, "AttributeError") || containsWord(Caught, "TypeError");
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
                           containsWord(Statement.text(), Package);
                  }));
}

bool isGuarded(const Resolver &Names, Node Place, StringRef Package, llvm::VersionTuple Version) {
  for (Node Part = Place; Part; Part = Part.parent())
    for (auto [Condition, Needed] : conditionsOf(Part)) {
      const VersionTest Test = evaluate(Names, Condition, Package, Version);
      if ((Test.Holds != Needed && Test.ReadsVersion) || asksFor(Condition, Place))
        return true;
    }
  return false;
}

bool isChosenByVersion(const Resolver &Names, Node Place, StringRef Package,
                       llvm::VersionTuple Version) {
  for (Node Part = Place; Part && !Part.isAny({"except_clause", "function_definition"});
       Part = Part.parent()) {
    bool ReadsVersion = false;
    for (auto [Condition, Needed] : conditionsOf(Part)) {
      const VersionTest Test = evaluate(Names, Condition, Package, Version);
      if (Test.Holds != Needed)
        return false;
      ReadsVersion |= Test.ReadsVersion;
    }
    if (ReadsVersion)
      return true;
  }
  return false;
}

} // namespace tensorlift::codemod::python
