// Ports code that loads a module with the library's function, and then imports it by its name.
#include "python/Editing.h"
#include "python/Guards.h"
#include "python/StringLiteral.h"

#include "llvm/Support/Path.h"

namespace tensorlift::codemod::python {
namespace {

std::optional<std::string> textOf(Node Expression) {
  std::optional<StringValue> Value = valueOfString(followVariables(Expression));
  return Value ? std::optional(Value->Text) : std::nullopt;
}

/// Whether no run takes both: they are in different branches, or `Later` handles a failure.
bool areAlternatives(Node Earlier, Node Later) {
  Node Branch = Later;
  while (!Branch.parent().contains(Earlier))
    Branch = Branch.parent();
  return Branch.is("except_clause") || Branch.parent().is("if_statement");
}

class LoadedModule {
public:
  LoadedModule(const Program &Code, Node Call, Node Name)
      : Code(Code), Call(Call), Name(Name), Text(textOf(Name)) {}

  /// The statements and expressions that expect the call to have made the module importable.
  std::vector<Node> findImports() const {
    std::vector<Node> Found;
    for (const Tree *File : Text ? Code.filesWith({*Text}) : std::vector<const Tree *>())
      if (File != &Call.tree())
        llvm::copy_if(importsIn(File->root()), std::back_inserter(Found),
                      [&](Node Import) { return !tryAround(Import) && followsLoader(Import); });
    llvm::copy_if(importsIn(Call.tree().root()), std::back_inserter(Found), [&](Node Import) {
      if (scopeOf(Import) == scopeOf(Call))
        return Call.end() <= Import.begin() && !areAlternatives(Call, Import);
      return !tryAround(Import) && (Import > Call || scopeOf(Import).is("function_definition"));
    });
    return Found;
  }

  bool isRegistered() const {
    return llvm::any_of(Call.tree().root().find("subscript"),
                        [&](Node Entry) { return isEntry(Entry) && assignedValue(Entry); });
  }

private:
  bool isName(Node Other) const {
    if (Text)
      return textOf(Other) == Text;
    return Other && followVariables(Other).text() == followVariables(Name).text() &&
           scopeOf(Other) == scopeOf(Name);
  }

  bool isEntry(Node Subscript) const {
    return Code.refersTo(Subscript.field("value"), "sys.modules") &&
           isName(Subscript.field("subscript"));
  }

  std::vector<Node> importsIn(Node Root) const {
    std::vector<Node> Found;
    llvm::copy_if(Root.find("call"), std::back_inserter(Found), [&](Node Import) {
      return Code.refersToAny(Import.field("function"),
                              {"importlib.import_module", "builtins.__import__"}) &&
             isName(argumentOf(Import, 0, "name"));
    });
    llvm::copy_if(Root.find("subscript"), std::back_inserter(Found),
                  [&](Node Entry) { return isEntry(Entry) && !isTarget(Entry); });
    for (Node Module : Root.find("dotted_name"))
      if (Node Statement = statementOf(Module);
          Module.text() == Text &&
          (Statement.is("import_statement") || Module.role() == "module_name") &&
          Code.findModule(*Text, Root.file()).front().Module.empty())
        Found.push_back(Statement);
    return Found;
  }

  /// Whether the file imports the one that has the call before this. Otherwise the import may be of
  /// a module that is installed under the same name.
  bool followsLoader(Node Import) const {
    StringRef Loader = Call.file().Path;
    std::ignore = Loader.consume_back("/__init__.py") || Loader.consume_back(".py");
    return llvm::any_of(Import.tree().root().find("dotted_name"), [&](Node Module) {
      return Module < Import && lastName(Module.text()) == llvm::sys::path::filename(Loader);
    });
  }

  const Program &Code;
  Node Call, Name;
  std::optional<std::string> Text;
};

/// Makes `module = load(name)` of a call and the `module = import_module(name)` right after it.
bool useResult(Node Call, Node Import, Port &P) {
  Node Statement = Call.parent(), Next = nextStatement(Statement);
  Node Target = Next.child(0).field("left");
  if (!Statement.is("expression_statement") || Statement.child(1) || !Target.is("identifier") ||
      Next.child(0).field("right") != Import || Next.child(0).field("type") || !hasOwnLines(Next) ||
      !commentsIn(Next).empty())
    return false;
  P.New = (Target.text() + " = " + lastName(Call.field("function").text()) + "(...)").str();
  P.Edits = {inserting(Call.begin(), Target.text() + " = "), removing(Next)};
  return true;
}

/// Puts the module in `sys.modules`, as the function used to.
void registerResult(const Program &Code, Node Call, Node Name, Port &P) {
  std::string Entry = ("sys.modules[" + Name.text() + "] = ").str();
  P.New = Entry + lastName(Call.field("function").text()).str() + "(...)";
  P.Edits = {inserting(Call.begin(), Entry)};
  requireModule(Code, Call, "sys", P);
  Node Parent = Call.parent();
  bool IsAssigned = Call.isFieldOf("assignment", "right") && !Parent.field("type") &&
                    Parent.field("left").text() != Name.text();
  if ((!IsAssigned && (!Parent.is("expression_statement") || Parent.child(1))) ||
      !Name.find("call").empty())
    P.Obstacle = "the call no longer makes the module importable; use the value that it returns";
}

} // namespace

Ports port(const Program &Code, const Rule &R, const PythonMatcher::Loader &Form) {
  Ports Found;
  for (Node Call : Code.callsOf(namesOf(R))) {
    Node Name = argumentOf(Call, 0, Form.Name);
    if (!Name || argumentOf(Call, -1, Form.Unless).is("false"))
      continue;
    LoadedModule Module(Code, Call, Name);
    std::vector<Node> Imports = Module.findImports();
    if (Imports.empty() || Module.isRegistered())
      continue;
    Port &P = Found.emplace_back(Port{&R, Call.field("function")});
    P.Old =
        (lastName(P.At.text()) + "(...), then " + Imports.front().text().split('\n').first.trim())
            .str();
    if (Imports.size() != 1 || !useResult(Call, Imports.front(), P))
      registerResult(Code, Call, Name, P);
  }
  return Found;
}

} // namespace tensorlift::codemod::python
