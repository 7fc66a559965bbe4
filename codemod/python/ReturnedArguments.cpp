// Reports the functions that give a method more variables than they return.
#include "python/Editing.h"

#include "llvm/ADT/StringSet.h"

namespace tensorlift::codemod::python {

/// Any other variable, or a call, may stand for several values.
static bool hasFewerValues(Node Return, const llvm::StringSet<> &Variables) {
  Node Value = withoutParentheses(Return.child(0));
  if (!Value.isAny({"expression_list", "tuple"}))
    return Variables.size() > 1 && Variables.contains(Value.text());
  return Value.find("list_splat").empty() && Value.children().size() < Variables.size();
}

Ports port(const Program &Code, const Rule &R, const PythonMatcher::ReturnedArguments &Form) {
  Ports Found;
  for (const Tree *File : Code.filesWith({Form.Method}))
    for (Node Call : File->root().find("call")) {
      Node Method = Call.field("function").field("attribute"), Function = scopeOf(Call);
      if (Method.text() != Form.Method || !Function.is("function_definition"))
        continue;
      llvm::StringSet<> Variables;
      for (Node Argument : argumentsOf(Call))
        if (Argument.is("identifier"))
          Variables.insert(Argument.text());
      std::vector<Node> Returns = Function.find("return_statement");
      if (!Returns.empty() &&
          llvm::all_of(Returns, [&](Node Return) { return hasFewerValues(Return, Variables); }))
        Found.push_back({.Matched = &R, .At = Method, .Obstacle = R.Advice});
    }
  return Found;
}

} // namespace tensorlift::codemod::python
