// Turns the methods of an `InstanceClass` into static ones.
#include "python/Editing.h"
#include "python/InstanceClass.h"
#include "python/StringLiteral.h"
#include "support/Text.h"
#include "support/Words.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod::python {
namespace {

/// Whether the value is assigned to a fixed number of variables, and so has that many elements.
bool isUnpacked(Node Value) {
  Node Targets = Value.parent().field("left");
  return Value.isFieldOf("assignment", "right") &&
         (Targets.is("pattern_list") || Targets.is("tuple_pattern")) &&
         Targets.find("list_splat_pattern").empty();
}

bool isSpecial(StringRef Name) { return Name.starts_with("__") && Name.ends_with("__"); }

/// The end of the line that ends with the colon of `def f():`.
unsigned endOfHeader(const Method &M) {
  return lineEnd(M.Definition.file().Text, M.Definition.parts().end()[-2].begin());
}

class ClassEditor {
public:
  explicit ClassEditor(const InstanceClass &Class)
      : Class(Class), Form(Class.Form), Init(Class.Init), Forward(Class.Forward),
        File(Class.Name.file()), Name(Class.Name.text().str()), Context(Class.Context),
        P{&Class.R, Class.Name, Name + "(...)(...)", Name + "." + Form.Apply + "(...)"} {}

  Port run() && {
    checkShape();
    if (!P.Obstacle.empty())
      return std::move(P);
    makeStatic(Forward);
    if (Class.Backward) {
      makeStatic(Class.Backward, decorator());
      padResults();
    }
    for (const Method &Helper : Class.Helpers)
      if (!Helper.IsStatic && !isSpecial(Helper.name()))
        makeStatic(Helper);
    if (Init) {
      appendParameters();
      canMergeInit() ? mergeInit() : callInit();
    }
    return std::move(P);
  }

private:
  void object(Node At, const Twine &Why) {
    if (P.Obstacle.empty())
      P.Obstacle = ("at " + placeOf(At) + ", " + Why).str();
  }
  void add(Edit E) { P.Edits.push_back(std::move(E)); }

  void checkShape() {
    if (Class.Definition.hasError())
      object(Class.Definition, "the class has a syntax error");
    if (Class.Definition.parent().is("decorated_definition") ||
        scopeOf(Class.Definition).is("class_definition"))
      object(Class.Definition, "the class is decorated, or a member of another");
    std::vector<Method> All = Class.Helpers;
    All.insert(All.end(), {Init, Forward, Class.Backward});
    for (const Method &M : All) {
      if (!M || M.IsStatic)
        continue;
      auto IsForeign = [&](Node Decorator) {
        return M.name() != Form.Backward || Form.Decorator.empty() ||
               !Class.Code.refersTo(Decorator.child(0), Form.Decorator);
      };
      if (!M.Self || bindingsOf(M.Self).size() != 1 || llvm::any_of(M.OtherDecorators, IsForeign) ||
          bindingsIn(Class.Definition, M.name()).size() != 1 || !indentOf(M.Definition))
        object(M.Definition, "'" + M.name() + "' is not a plain method");
      if (!bindingsIn(M.Definition, Name).empty())
        object(M.Definition, "a variable has the name of the class");
      if (llvm::is_contained({"__new__", "__getattr__", "__setattr__", "__del__"}, M.name()))
        object(M.Definition, "the context would not have '" + M.name() + "'");
    }
    if (Class.Backward.IsStatic ||
        (!Class.Backward && !bindingsIn(Class.Definition, Form.Backward).empty()))
      object(Class.Definition, "'" + Form.Backward + "' is not a plain method");
    if (Init.IsVariadic || (Forward.IsVariadic && !Init.Parameters.empty()))
      object(Init.Definition, "the constructor's parameters cannot follow those of '" +
                                  Form.Forward + "' by position");
    if (Init && !indentOf(Forward.body().child(0)))
      object(Forward.Definition, "the body is on the line of 'def'");
  }

  /// The decorator to add to the backward method, if any.
  std::string decorator() {
    if (Form.Decorator.empty() || !Class.Backward.OtherDecorators.empty())
      return "";
    auto [Module, Last] = StringRef(Form.Decorator).rsplit('.');
    ArrayRef<Node> Bindings = bindingsAt(Class.Backward.Definition, Last);
    if (!llvm::all_of(Bindings, [&](Node B) { return Class.Code.refersTo(B, Form.Decorator); }))
      object(Bindings.front(), "'" + Last + "' is something else");
    P.Imports.push_back(("from " + Module + " import " + Last).str());
    return Last.str();
  }

  void makeStatic(const Method &M, StringRef Decorator = "") {
    std::string Break = newLineLike(M.Definition);
    add(inserting((M.OtherDecorators.empty() ? M.Definition : M.OtherDecorators.front()).begin(),
                  "@staticmethod" + Break +
                      (Decorator.empty() ? "" : "@" + Decorator.str() + Break)));
    add(replacing(M.Self, Context));
    llvm::append_range(P.Edits, editBody(M));
  }

  /// The context is no instance of the class, so it has only the attributes that are set on it.
  std::vector<Edit> editBody(const Method &M) {
    auto IsDropped = [&](Node N) {
      return M.Definition == Init.Definition && statementOf(N).parent() == M.body() &&
             Class.isBaseInit(statementOf(N));
    };
    std::vector<Edit> Edits;
    for (Node Self : M.SelfUses)
      if (!IsDropped(Self))
        editUseOfSelf(Self, Edits);
    for (Node Call : M.body().find("call"))
      if (Call.field("function").text() == "super" && !IsDropped(Call))
        object(Call, "a static method cannot use super()");
    return Edits;
  }

  void editUseOfSelf(Node Self, std::vector<Edit> &Edits) {
    Node Attribute = Self.role() == "object" ? Self.parent() : Node();
    StringRef Member = Attribute.field("attribute").text();
    ArrayRef<Node> Declared = bindingsIn(Class.Definition, Member);
    if (Declared.empty()) {
      StringRef Callee = Self.parent().parent().field("function").text();
      if (Attribute ? isSpecial(Member) || Member == Form.Apply
                    : !llvm::is_contained({"getattr", "hasattr", "setattr"}, Callee))
        object(Self, "the instance itself is used, and the context is no instance of the class");
      if (isTarget(Attribute) && llvm::is_contained(Form.ReadOnly, Member))
        object(Self, "the context has a '" + Member + "' of its own");
      Edits.push_back(replacing(Self, Context));
      bool IsByPosition = Attribute.isFieldOf("subscript", "value") &&
                          Attribute.parent().field("subscript").is("integer");
      if (!llvm::is_contained(Form.PerArgument, Member) || IsByPosition || Init.Parameters.empty())
        return;
      // Callers now spell out the defaults, so the old number of arguments is lost.
      if (!isUnpacked(Attribute) &&
          llvm::any_of(Forward.Parameters, [](const Parameter &P) { return bool(P.Default); }))
        object(Self, "'" + Member + "' would also count the arguments that a caller leaves out");
      Edits.push_back(inserting(Attribute.end(), "[:" + Twine(Forward.Parameters.size()) + "]"));
      return;
    }
    Edits.push_back(replacing(Self, Name));
    Node Definition = Declared.front().parent(), Call = callOf(Attribute);
    if (isTarget(Attribute))
      object(Self, "'" + Member + "' is set on both the class and the instance");
    if (!Definition.is("function_definition") || Method(Definition).IsStatic)
      return;
    if (!Call.field("arguments").is("argument_list") || isSpecial(Member) ||
        Member == Form.Forward || Member == Form.Backward)
      return object(Self, "'" + Member + "' is used as a bound method");
    std::vector<Node> Arguments = argumentsOf(Call);
    Edits.push_back(Arguments.empty() ? inserting(Call.field("arguments").begin() + 1, Context)
                                      : inserting(Arguments.front().begin(), Context + ", "));
  }

  void appendParameters() {
    if (Init.Parameters.empty())
      return;
    std::vector<Edit> Renames;
    Renames.reserve(Init.Parameters.size());
    for (const Parameter &Each : Init.Parameters)
      Renames.push_back(replacing(Each.Name, Each.NewName));
    add(inserting(Forward.Definition.field("parameters").children().back().end(),
                  ", " + edited(File, parameterText(), Renames)));
    // A parameter without a default cannot follow one that has one. The callers now give them all.
    for (const Parameter &Input : Forward.Parameters)
      if (Input.Default && !Init.Parameters.front().Default)
        add(replacing(Input.Whole.children().end()[-2].end(), Input.Whole.end(), ""));
  }

  ByteRange parameterText() const {
    if (Init.Parameters.empty())
      return {};
    return {Init.Parameters.front().Whole.begin(), Init.Parameters.back().Whole.end()};
  }

  /// Whether the constructor's text means the same at the top of the forward method.
  bool canMergeInit() const {
    Node First = Init.body().child(0);
    ByteRange Moved = parameterText();
    if (indentOf(First) != indentOf(Forward.body().child(0)) || isDocstring(First.child(0)) ||
        commentsIn(First, {Init.Definition.begin(), endOfHeader(Init)}).size() !=
            commentsIn(First, Moved).size() ||
        llvm::any_of(Init.Parameters,
                     [](const Parameter &P) { return P.NewName != P.Name.text(); }))
      return false;
    for (StringRef Kind : {"return_statement", "global_statement", "nonlocal_statement", "lambda",
                           "generator_expression", "function_definition"})
      if (!Init.body().find(Kind).empty())
        return false;
    return llvm::none_of(Init.body().find("identifier"), [&](Node N) {
      if (N.role() == "attribute" || N.isFieldOf("keyword_argument", "name") ||
          N.text() == Init.Self.text() ||
          llvm::any_of(Init.Parameters, [&](const Parameter &P) { return P.NewName == N.text(); }))
        return false;
      return bindingsIn(Init.Definition, N.text()).empty()
                 ? !bindingsIn(Forward.Definition, N.text()).empty()
                 : llvm::any_of(Forward.Definition.find("identifier"), [&](Node Other) {
                     return Other.text() == N.text() && Other.role() != "attribute";
                   });
    });
  }

  void startForwardWith(const std::string &Lines) {
    Node First = Forward.body().child(0);
    if (isDocstring(First.child(0)) && !hasOwnLines(First))
      object(First, "the docstring shares its line");
    add(inserting(isDocstring(First.child(0)) ? lineEnd(File.Text, First.end())
                                              : endOfHeader(Forward),
                  Lines));
  }

  void mergeInit() {
    StringRef Text = File.Text;
    std::vector<Edit> Edits = editBody(Init);
    for (Node Statement : Init.body().children())
      if (Statement.is("pass_statement") || Class.isBaseInit(Statement)) {
        auto [Begin, End] = rangeToRemove(Text, Statement.begin(), Statement.end());
        Edits.push_back(hasOwnLines(Statement) ? replacing(Begin, End, "") : removing(Statement));
      }
    // The body goes on over the comments that are indented like it.
    unsigned Begin = lineBegin(Text, Init.Definition.begin());
    unsigned End = lineEnd(Text, Init.Definition.end()), Next = End;
    std::string Comment = (*indentOf(Init.body().child(0)) + "#").str();
    for (; Next != Text.size(); Next = lineEnd(Text, Next))
      if (Text.substr(Next).starts_with(Comment))
        End = lineEnd(Text, Next);
      else if (!lineAt(Text, Next).trim().empty())
        break;
    if (!nextStatement(Init.Definition))
      std::tie(Begin, Next) = std::pair(lineEnd(Text, Text.take_front(Begin).rtrim().size()), End);
    add(replacing(Begin, Next, ""));

    std::string Body = edited(File, {endOfHeader(Init), End}, Edits);
    StringRef Break = lineEnding(Text, Begin);
    if (StringRef Lines = StringRef(Body).trim("\r\n"); !Lines.trim().empty())
      startForwardWith(
          (Lines + Break + (lineAt(Text, endOfHeader(Forward)).trim().empty() ? "" : Break)).str());
  }

  /// Keeps the constructor as a static method, which the forward method calls.
  void callInit() {
    std::string Setup =
        unusedName("_setup", [&](StringRef N) { return containsWord(File.Text, N); });
    makeStatic(Init);
    add(replacing(Init.Definition.field("name"), Setup));
    for (Node Statement : Init.body().children())
      if (Class.isBaseInit(Statement))
        add(removing(Statement));
    std::string Arguments = Context;
    for (const Parameter &Each : Init.Parameters)
      Arguments += ", " + Each.NewName;
    startForwardWith((*indentOf(Forward.body().child(0)) + Name + "." + Setup + "(" + Arguments +
                      ")" + lineEnding(File.Text, Forward.Definition.begin()))
                         .str());
  }

  /// Whether the value can be seen to be a tuple, on some path.
  bool isTuple(Node Value, unsigned Depth = 0) const {
    Value = withoutParentheses(Value);
    Node Callee = Value.field("function");
    if (Value.isAny({"tuple", "expression_list"}) || Callee.text() == "tuple")
      return true;
    std::vector<Node> Sources;
    if (Value.isAny({"binary_operator", "conditional_expression"}))
      Sources = Value.children();
    if (Value.is("identifier"))
      llvm::append_range(Sources, llvm::map_range(reachingBindings(Value), assignedValue));
    for (Node Own : Callee.is("identifier")
                        ? bindingsOf(Callee)
                        : bindingsIn(Class.Definition, Callee.field("attribute").text()))
      for (Node Return : Method(Own.parent()).findOwn("return_statement"))
        Sources.push_back(Return.child(0));
    return Depth < 4 && llvm::any_of(Sources, [&](Node From) { return isTuple(From, Depth + 1); });
  }

  /// The backward method needs a result for each of the new arguments.
  void padResults() {
    if (Init.Parameters.empty())
      return;
    std::vector<Node> Returns = Class.Backward.findOwn("return_statement");
    if (Returns.empty() && Class.Backward.findOwn("raise_statement").empty())
      object(Class.Backward.Definition, "'" + Form.Backward + "' has no return statement");
    for (Node Return : Returns)
      padResult(Return);
  }

  void padResult(Node Return) {
    auto Nones = [&](size_t Given) {
      size_t Count = Init.Parameters.size() + std::max(Given, Forward.Parameters.size()) - Given;
      return llvm::join(std::vector<StringRef>(Count, "None"), ", ");
    };
    Node Value = Return.child(0);
    if (!Value)
      return add(inserting(Return.end(), " " + Nones(0)));
    if (std::vector<Node> Results = withoutParentheses(Value).children();
        withoutParentheses(Value).isAny({"tuple", "expression_list"}) && !Results.empty())
      return add(
          inserting(Results.back().end(), ", " + Nones(llvm::count_if(Results, [](Node Result) {
                                            return !Result.is("list_splat");
                                          }))));
    size_t Required =
        llvm::count_if(Forward.Parameters, [](const Parameter &P) { return !P.Default; });
    if (Value.is("none") || (Required <= 1 && !isTuple(Value))) {
      if (Forward.Parameters.size() > 1 &&
          !followVariables(Value).isAny({"none", "binary_operator", "unary_operator"}))
        object(Return, "the value may be one result or a tuple of them");
      return add(inserting(Value.end(), ", " + Nones(1)));
    }
    std::string Rest = Nones(Required);
    add(inserting(Value.begin(), "tuple("));
    add(inserting(Value.end(), ") + (" + Rest + (Rest == "None" ? ",)" : ")")));
  }

  const InstanceClass &Class;
  const PythonMatcher::StaticMethods &Form;
  const Method &Init, &Forward;
  const SourceFile &File;
  const std::string Name;
  const std::string &Context;
  Port P;
};

} // namespace

Port portClass(const InstanceClass &Class) { return ClassEditor(Class).run(); }

} // namespace tensorlift::codemod::python
