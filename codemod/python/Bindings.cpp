#include "python/Bindings.h"

namespace tensorlift::codemod::python {
namespace {

constexpr StringRef Comprehensions[] = {"list_comprehension", "set_comprehension",
                                        "dictionary_comprehension", "generator_expression"};

/// The whole of `a, (b, *c)` for one of its parts.
Node wholeTarget(Node Part) {
  while (Part.parent().isAny({"pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern",
                              "dictionary_splat_pattern", "expression_list", "tuple", "list",
                              "parenthesized_expression"}))
    Part = Part.parent();
  return Part;
}

bool isParameter(Node Identifier) {
  Node Whole = wholeTarget(Identifier);
  return Whole.parent().isAny({"parameters", "lambda_parameters", "typed_parameter"}) ||
         (Whole.role() == "name" &&
          Whole.parent().isAny({"default_parameter", "typed_default_parameter"}));
}

bool isBinding(Node Identifier) {
  Node Parent = Identifier.parent();
  if (Parent.is("dotted_name"))
    return Parent.child(0) == Identifier &&
           (Parent.isFieldOf("import_statement", "name") ||
            Parent.isFieldOf("import_from_statement", "name") ||
            (Parent.parent().isAny({"case_pattern", "keyword_pattern"}) && !Parent.child(1)));
  // `case [*rest]` and `case Point() as whole`
  if (Parent.is("splat_pattern") || (Parent.is("as_pattern") && Parent.child(0).is("case_pattern")))
    return true;
  return Identifier.role() == "alias" || isTarget(Identifier) || isParameter(Identifier) ||
         (Identifier.role() == "name" && Parent.isAny({"function_definition", "class_definition"}));
}

Node scopeOfBinding(Node Binding) {
  if (isParameter(Binding))
    return Binding.enclosing({"function_definition", "lambda"});
  Node Scope = scopeOf(Binding);
  while (Binding.parent().is("named_expression") && Scope.isAny(Comprehensions))
    Scope = scopeOf(Scope);
  return Scope;
}

struct Table {
  using Variable = std::pair<Node, StringRef>;
  std::map<Variable, std::vector<Node>> Bindings;
  /// What `global` and `nonlocal` hand to another scope.
  std::map<Variable, Node> Declared;
  std::vector<Node> StarImports;

  explicit Table(Node Root);
  Node ownerOf(Node Scope, StringRef Name) const {
    for (auto It = Declared.end(); (It = Declared.find({Scope, Name})) != Declared.end();)
      Scope = It->second;
    return Scope;
  }
};

Table::Table(Node Root) {
  std::vector<Node> Identifiers = Root.find("identifier");
  for (Node Name : Identifiers) {
    if (!Name.parent().isAny({"global_statement", "nonlocal_statement"}) || scopeOf(Name) == Root)
      continue;
    Node Outer = scopeOf(Name).enclosing({"function_definition"});
    Declared[{scopeOf(Name), Name.text()}] =
        Outer && Name.parent().is("nonlocal_statement") ? Outer : Root;
  }
  for (Node Name : llvm::make_filter_range(Identifiers, isBinding))
    Bindings[{ownerOf(scopeOfBinding(Name), Name.text()), Name.text()}].push_back(Name);
  for (Node Star : Root.find("wildcard_import"))
    StarImports.push_back(Star.parent().field("module_name"));
}

const Table &tableOf(const Tree &File) {
  auto &Kept = File.File.memo<std::optional<Table>>();
  return Kept ? *Kept : Kept.emplace(File.root());
}

/// The offset from which a binding has taken effect.
unsigned effectOf(Node Binding) {
  Node Whole = wholeTarget(Binding).parent();
  return Whole.isAny({"assignment", "augmented_assignment", "named_expression"}) ? Whole.end()
                                                                                 : Binding.end();
}

/// Whether every path to `Place` goes through the binding, as far as the layout shows.
bool dominates(Node Binding, Node Place) {
  Node Statement = statementOf(Binding);
  if (effectOf(Binding) > Place.begin() || Binding.parent().is("named_expression"))
    return false;
  return Statement.isAny({"for_statement", "try_statement", "match_statement"})
             ? Statement.is("for_statement") && Statement.field("body").contains(Place)
             : Statement.parent().contains(Place);
}

} // namespace

bool isTarget(Node Expression) {
  Node Whole = wholeTarget(Expression), Parent = Whole.parent();
  return Parent.isAny({"as_pattern_target", "delete_statement"}) ||
         Whole.isFieldOf("named_expression", "name") ||
         (Whole.role() == "left" &&
          Parent.isAny({"assignment", "augmented_assignment", "for_statement", "for_in_clause"}));
}

bool isReference(Node Identifier) {
  return Identifier.is("identifier") && Identifier.role() != "attribute" &&
         !Identifier.isFieldOf("keyword_argument", "name") &&
         !Identifier.parent().isAny({"dotted_name", "global_statement", "nonlocal_statement"}) &&
         (!isBinding(Identifier) || Identifier.parent().is("augmented_assignment"));
}

Node scopeOf(Node Expression) {
  for (Node Part = Expression; Node Above = Part.parent(); Part = Above)
    if ((Part.role() == "body" &&
         Above.isAny({"function_definition", "class_definition", "lambda"})) ||
        (Above.isAny(Comprehensions) && !Above.child(1).field("right").contains(Expression)))
      return Above;
  return Expression.tree().root();
}

ArrayRef<Node> bindingsIn(Node Scope, StringRef Name) {
  const Table &T = tableOf(Scope.tree());
  auto It = T.Bindings.find({T.ownerOf(Scope, Name), Name});
  return It == T.Bindings.end() ? ArrayRef<Node>() : ArrayRef(It->second);
}

ArrayRef<Node> bindingsAt(Node Place, StringRef Name) {
  for (Node Own = scopeOf(Place), Scope = Own;; Scope = scopeOf(Scope)) {
    ArrayRef<Node> Found = bindingsIn(Scope, Name);
    if (!Scope.parent())
      return Found;
    // The variables of a class are seen only from its own statements, and only once they are set.
    if (!Found.empty() && (!Scope.is("class_definition") ||
                           (Scope == Own && effectOf(Found.front()) <= Place.begin())))
      return Found;
  }
}

ArrayRef<Node> bindingsOf(Node Identifier) {
  return isBinding(Identifier) ? bindingsIn(scopeOfBinding(Identifier), Identifier.text())
                               : bindingsAt(Identifier, Identifier.text());
}

std::vector<Node> referencesTo(Node Binding) {
  std::vector<Node> Found;
  Node Scope = tableOf(Binding.tree()).ownerOf(scopeOfBinding(Binding), Binding.text());
  for (Node Name : Scope.find("identifier"))
    if (Name.text() == Binding.text() && isReference(Name) &&
        llvm::is_contained(bindingsOf(Name), Binding))
      Found.push_back(Name);
  return Found;
}

std::vector<Node> reachingBindings(Node Reference) {
  ArrayRef<Node> All = bindingsAt(Reference, Reference.text());
  Node Scope = scopeOf(Reference);
  // Another scope may run at any time, and a comprehension does not run in the order of its text.
  if (Scope.isAny(Comprehensions) ||
      llvm::any_of(All, [&](Node Binding) { return scopeOfBinding(Binding) != Scope; }))
    return All;
  Node Last;
  for (Node Binding : All)
    if (dominates(Binding, Reference))
      Last = Binding;
  // A later binding comes round again in a loop that the last one is outside of.
  Node Loop;
  for (Node Above = Reference; Above != Scope && !Above.contains(Last); Above = Above.parent())
    if (Above.isAny({"for_statement", "while_statement"}))
      Loop = Above;
  std::vector<Node> Found;
  llvm::copy_if(All, std::back_inserter(Found), [&](Node Binding) {
    return Binding.begin() >= Last.begin() &&
           (effectOf(Binding) <= Reference.begin() || Loop.contains(Binding));
  });
  return Found;
}

Node assignedValue(Node Target) {
  if (!Target.isFieldOf("assignment", "left"))
    return {};
  Node Value = Target.parent();
  while (Value.is("assignment"))
    Value = Value.field("right");
  return Value;
}

Node followVariables(Node Expression) {
  // Variables of different scopes can be defined by each other.
  for (std::vector<Node> Seen;; Seen.push_back(Expression)) {
    Expression = withoutParentheses(Expression);
    if (!Expression.is("identifier"))
      return Expression;
    std::vector<Node> Bindings = reachingBindings(Expression);
    Node Value = Bindings.size() == 1 ? assignedValue(Bindings.front()) : Node();
    if (!Value || llvm::is_contained(Seen, Value))
      return Expression;
    Expression = Value;
  }
}

ArrayRef<Node> starImportsOf(const Tree &File) { return tableOf(File).StarImports; }

} // namespace tensorlift::codemod::python
