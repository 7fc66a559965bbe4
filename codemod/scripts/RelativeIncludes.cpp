#include "scripts/RelativeIncludes.h"

#include "python/Editing.h"
#include "python/Lists.h"
#include "python/StringLiteral.h"
#include "support/Files.h"

namespace tensorlift::codemod {
namespace {

using python::Node;

/// A string expression as literal text, and the expression that follows that text, if any.
struct Start {
  std::string Text;
  Node Next = {};
};

Start startOf(Node Expression) {
  Expression = python::withoutParentheses(Expression);
  if (std::optional<python::StringValue> Value = python::valueOfString(Expression))
    return {Value->Text};
  auto Filled = [](Node Template, StringRef Hole, Node First) -> Start {
    std::optional<python::StringValue> Value = python::valueOfString(Template);
    StringRef Text = Value ? StringRef(Value->Text) : "";
    size_t At = Text.find(Hole.front());
    return {Text.substr(0, At).str(), Text.substr(At).starts_with(Hole) ? First : Node()};
  };
  Node Left = Expression.field("left"), Right = Expression.field("right");
  Node Callee = Expression.field("function"), Field = Expression.child(1);
  if (Expression.field("operator").is("+")) {
    Start Head = startOf(Left);
    return python::valueOfString(Left) ? Start{Head.Text, Right}
           : Left.is("identifier")     ? Start{"", Left}
                                       : Head;
  }
  if (Expression.field("operator").is("%"))
    return Filled(Left, "%s", Right.is("tuple") ? Right.child(0) : Right);
  if (Callee.field("attribute").text() == "format")
    return Filled(Callee.field("object"), "{}", python::argumentOf(Expression, 0, ""));
  if (Callee.text().ends_with("path.join") || Callee.text() == "osp.join")
    return {"", python::argumentOf(Expression, 0, "")};
  if (Expression.is("string") && Field.is("string_content") &&
      Expression.child(2).is("interpolation"))
    return {Field.text().str(), Expression.child(2).field("expression")};
  return {"", Expression.is("string") ? Field.field("expression") : Node()};
}

/// The first text of a path, as far as literals and their variables tell.
std::string leadingTextOf(Node Path, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 8;
  Start Head = Path && Depth != MaxDepth ? startOf(python::followVariables(Path)) : Start();
  return Head.Text.empty() && Head.Next ? leadingTextOf(Head.Next, Depth + 1) : Head.Text;
}

bool isRelative(StringRef Path, const SourceFile &Setup) {
  return !Path.empty() && !Path.starts_with("/") &&
         isDirectory(joinPath(parentPath(Setup.Path), Path.split('/').first));
}

OutdatedSetting settingFor(Node Whole, std::vector<Edit> Edits) {
  OutdatedSetting Setting{Whole.begin(), Whole.end() - Whole.begin(), Whole.text().str(),
                          "an absolute path", std::move(Edits)};
  Setting.Imports = {"import os"};
  auto IsImport = [](Node Binding) { return python::statementOf(Binding).is("import_statement"); };
  if (!llvm::all_of(python::bindingsAt(Whole, "os"), IsImport))
    return refusedSetting(std::move(Setting), "'os' is something else here");
  return Setting;
}

std::vector<Edit> madeAbsolute(Node Path) {
  return {python::inserting(Path.begin(), "os.path.abspath("), python::inserting(Path.end(), ")")};
}

void checkFlag(Node Flag, std::vector<OutdatedSetting> &Found) {
  const Start Head = startOf(Flag);
  StringRef Path = Head.Text;
  if (!Path.consume_front("-I"))
    return;
  if (Path.empty()) {
    if (isRelative(leadingTextOf(Head.Next), Flag.file()))
      Found.push_back(settingFor(Flag, madeAbsolute(Head.Next)));
  } else if (isRelative(Path.split(' ').first, Flag.file())) {
    const bool IsPlain = Flag.is("string") && !Head.Next && !Path.contains(' ');
    OutdatedSetting Setting = settingFor(Flag, {});
    if (!IsPlain || !Setting.Obstacle.empty())
      return Found.push_back(refusedSetting(Setting, "pass the folder through os.path.abspath"));
    const python::StringLiteral Written(Flag);
    Setting.Edits = {python::inserting(Written.Begin + 2, Written.Quote + " + os.path.abspath(" +
                                                              Written.Prefix + Written.Quote),
                     python::inserting(Flag.end(), ")")};
    Found.push_back(std::move(Setting));
  }
}

} // namespace

std::vector<OutdatedSetting> findRelativeIncludes(const SourceFile &Setup) {
  std::vector<OutdatedSetting> Found;
  const Node Root = python::Tree::of(Setup).root();
  for (Node Argument : Root.find("keyword_argument")) {
    // setuptools' own class is for extensions that the builder need not compile.
    if (Argument.field("name").text() != "include_dirs" ||
        llvm::is_contained({"Extension", "setup"},
                           Argument.enclosing({"call"}).field("function").text()))
      continue;
    for (Node Path : python::elementsOf(Argument.field("value")))
      if (isRelative(leadingTextOf(Path), Setup) &&
          std::ranges::count(Found, Path.begin(), &OutdatedSetting::Offset) == 0)
        Found.push_back(settingFor(Path, madeAbsolute(Path)));
  }
  for (Node List : Root.find("list"))
    for (Node Flag : List.children())
      checkFlag(Flag, Found);
  return Found;
}

} // namespace tensorlift::codemod
