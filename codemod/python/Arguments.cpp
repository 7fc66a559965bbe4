// Ports the calls of functions whose parameters have changed.
#include "python/Editing.h"
#include "python/StringLiteral.h"

namespace tensorlift::codemod::python {
namespace {

bool isSplat(Node Argument) { return Argument.isAny({"list_splat", "dictionary_splat"}); }

/// Goes by the usual names of predicates, since most are the library's and cannot be read.
bool isBool(Node Expression) {
  Expression = followVariables(Expression);
  if (Expression.is("boolean_operator"))
    return llvm::all_of(Expression.children(), isBool);
  StringRef Callee = lastName(Expression.field("function").text());
  return Expression.isAny({"true", "false", "not_operator", "comparison_operator"}) ||
         Callee == "bool" || Callee.starts_with("is_") || Callee.starts_with("has_");
}

} // namespace

Ports port(const Program &Code, const Rule &R, const PythonMatcher::Flag &Form) {
  Ports Found;
  for (Node Call : Code.callsOf(namesOf(R))) {
    Node Value = argumentOf(Call, Form.Position, Form.Name);
    bool IsKeyword = Value.parent().is("keyword_argument");
    if (!IsKeyword && !isBool(Value))
      continue;
    Port &P = Found.emplace_back(Port{&R, IsKeyword ? Value.parent() : Value});
    if (Value.isAny({"true", "false"})) {
      P.Edits = {replacing(Value, Value.is("true") ? Form.IfTrue : Form.IfFalse)};
    } else {
      bool IsLoose = Value.isAny({"conditional_expression", "named_expression"});
      P.Edits = {inserting(Value.begin(), Form.IfTrue + (IsLoose ? " if (" : " if ")),
                 inserting(Value.end(), (IsLoose ? ") else " : " else ") + Form.IfFalse)};
    }
    if (IsKeyword)
      P.Edits.push_back(replacing(P.At.field("name"), Form.Rename));
    P.Old = P.At.text();
    P.New = edited(Call.file(), {P.At.begin(), P.At.end()}, P.Edits);
  }
  return Found;
}

Ports port(const Program &Code, const Rule &R, const PythonMatcher::Shifted &Form) {
  Ports Found;
  for (Node Call : Code.callsOf(namesOf(R))) {
    std::vector<Node> Moved;
    while (Node Next = argumentOf(Call, Form.Position + Moved.size(), ""))
      Moved.push_back(Next);
    // Code that names one of these parameters as well was written for the new order.
    if (llvm::all_of(Moved, [](Node Argument) { return Argument.is("none"); }) ||
        Moved.size() > Form.Names.size() ||
        llvm::any_of(ArrayRef(Form.Names).take_front(Moved.size()),
                     [&](StringRef Name) { return bool(argumentOf(Call, -1, Name)); }))
      continue;
    Port &P = Found.emplace_back(Port{&R, Moved.front()});
    P.Old = Form.Names.front() + " by position";
    P.New = Form.Names.front() + "=";
    for (auto [Argument, Name] : llvm::zip(Moved, Form.Names))
      P.Edits.push_back(inserting(Argument.begin(), Name + "="));
    if (Moved.front().is("none"))
      P.Obstacle =
          "a new parameter has this position, and the call may be written for either order";
    else if (llvm::any_of(argumentsOf(Call), [](Node A) { return A.is("list_splat"); }))
      P.Obstacle = "a new parameter has this position, and not all arguments can be seen";
  }
  return Found;
}

Ports port(const Program &Code, const Rule &R, const PythonMatcher::RemovedKeyword &Form) {
  Ports Found;
  for (Node Call : Code.callsOf(namesOf(R)))
    for (Node Argument : argumentsOf(Call))
      if (Argument.is("keyword_argument") && Argument.field("name").text() == Form.Name)
        Found.push_back({.Matched = &R, .At = Argument, .Obstacle = R.Advice});
  return Found;
}

Ports port(const Program &Code, const Rule &R, const PythonMatcher::ReservedKeyword &Form) {
  auto IsMethod = [&](Node Name) {
    return llvm::is_contained(llvm::map_range(namesOf(R), lastName), Name.text());
  };
  auto CallOf = [](Node Keyword) { return Keyword.parent().parent().parent(); };
  // The file cannot run as it is, so the object need not be known.
  auto IsPassed = [&](Node Word) {
    return Word.isFieldOf("keyword_argument", "name") &&
           IsMethod(CallOf(Word).field("function").field("attribute"));
  };
  Ports Found;
  llvm::StringMap<Node> OwnParameters;
  for (const Tree *File : Code.filesWith({Form.Name})) {
    std::vector<Node> Words = identifiersIn(File->root(), Form.Name), Others;
    llvm::copy_if(Words, std::back_inserter(Others), std::not_fn(IsPassed));
    for (Node Word : llvm::make_filter_range(Words, IsPassed)) {
      Port &P = Found.emplace_back(
          Port{.Matched = &R, .At = Word, .Edits = {replacing(Word, Form.Rename)}});
      if (argumentOf(CallOf(Word), -1, Form.Rename))
        P.Obstacle = "the call passes '" + Form.Rename + "' too";
      else if (!Others.empty())
        P.Obstacle = "the file also has the word at " + placeOf(Others.front()) + "; rename both";
    }
    // `**options` takes the keyword as a string.
    for (Node String : File->root().find("string"))
      if (StringLiteral(String).Content == Form.Name)
        Others.push_back(String);
    for (Node Other : Others)
      OwnParameters[Other.enclosing({"function_definition"}).field("name").text()] = Other;
  }
  for (Port &P : Found)
    if (Node Own = OwnParameters.lookup(CallOf(P.At).field("function").field("attribute").text()))
      P.Obstacle = "the project's own method of this name takes it, at " + placeOf(Own);
  return Found;
}

Ports port(const Program &Code, const Rule &R, const PythonMatcher::TooFewArguments &Form) {
  Ports Found;
  for (Node Call : Code.callsOf(namesOf(R)))
    if (std::vector<Node> Given = argumentsOf(Call);
        Given.size() < Form.Needed && llvm::none_of(Given, isSplat))
      Found.push_back({.Matched = &R,
                       .At = Call.field("function"),
                       .Old = (lastName(namesOf(R).front()) + " with " + Twine(Given.size()) +
                               " of " + Twine(Form.Needed) + " arguments")
                                  .str(),
                       .Obstacle = R.Advice});
  return Found;
}

} // namespace tensorlift::codemod::python
