// Reports what stops a script before it builds anything: a demand for another version of the
// library, or Python 2.
#include "python/Guards.h"
#include "python/Ports.h"
#include "python/VersionTest.h"

namespace tensorlift::codemod::python {
namespace {

bool isInTry(Node Place) {
  for (Node Part = Place; Part && !Part.is("function_definition"); Part = Part.parent())
    if (Part.isFieldOf("try_statement", "body") && Part.parent().child(1).is("except_clause"))
      return true;
  return false;
}

/// The statements and calls that end a script, or may.
std::vector<Node> exitsIn(const Program &Code, const Tree &File) {
  std::vector<Node> Exits = File.root().find("raise_statement");
  llvm::append_range(Exits, File.root().find("assert_statement"));
  for (Node Call : File.root().find("call"))
    if (llvm::is_contained({"exit", "quit"}, lastName(Call.field("function").text())) &&
        Code.refersToAny(Call.field("function"), {"sys.exit", "builtins.exit", "builtins.quit"}))
      Exits.push_back(Call);
  return Exits;
}

bool refuses(const Program &Code, Node Exit, StringRef Package, llvm::VersionTuple Version) {
  if (Exit.is("assert_statement") && !Exit.child(0).is("false")) {
    const VersionTest Test = evaluate(Code, Exit.child(0), Package, Version);
    return Test.ReadsVersion && Test.Holds == false;
  }
  return isChosenByVersion(Code, Exit, Package, Version);
}

Node firstPython2In(const Tree &File) {
  std::vector<Node> Found = File.root().find("exec_statement");
  llvm::append_range(Found, File.root().find("print_statement"));
  // With parentheses after it, the word is a call as well.
  std::erase_if(Found, [](Node Statement) { return Statement.child(0).text().starts_with("("); });
  return Found.empty() ? Node() : *llvm::min_element(Found);
}

} // namespace

Ports findRefusals(const Program &Code, const Rule &R, llvm::VersionTuple Version) {
  const StringRef Package = R.matcher<PythonMatcher>()->package();
  Ports Found;
  for (const Tree *File : Code.filesWith({Package, lastName(namesOf(R).front())}))
    for (Node Exit : exitsIn(Code, *File))
      if (!isInTry(Exit) && refuses(Code, Exit, Package, Version))
        Found.push_back(
            {.Matched = &R,
             .At = Exit.parts().front(),
             .Old = ("a test that refuses " + Package + " " + Version.getAsString()).str(),
             .Obstacle = R.Advice});
  return Found;
}

Ports port(const Program &Code, const Rule &R, const PythonMatcher::Python2 &) {
  std::map<Node, StringRef> Statements;
  for (StringRef Name : namesOf(R))
    for (const Tree *File : Code.filesWith({Name.split('.').first, lastName(Name)}))
      if (Node First = firstPython2In(*File);
          First && !identifiersIn(File->root(), lastName(Name)).empty())
        Statements.try_emplace(First, Name);
  Ports Found;
  for (auto [Statement, Name] : Statements)
    Found.push_back({.Matched = &R,
                     .At = Statement.parts().front(),
                     .Old = Name.str() + " in Python 2",
                     .Obstacle = R.Advice});
  return Found;
}

} // namespace tensorlift::codemod::python
