// Ports the code that makes and calls the instances of an `InstanceClass`.
#include "python/Editing.h"
#include "python/InstanceClass.h"
#include "support/Words.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod::python {
namespace {

Node valueOf(Node Argument) {
  return Argument.is("keyword_argument") ? Argument.field("value") : Argument;
}

/// Whether it is `self.name`, which only the constructor of its class sets.
bool isConstantAttribute(Node Attribute) {
  Node Class = Attribute.enclosing({"class_definition"});
  return Class && Attribute.field("object").text() == "self" &&
         llvm::none_of(Class.find("attribute"), [&](Node Other) {
           return Other.text() == Attribute.text() && isTarget(Other) &&
                  scopeOf(Other).field("name").text() != "__init__";
         });
}

/// Whether no call can change the value of the expression.
bool isStable(Node Expression) {
  StringRef Text = Expression.file().Text;
  return Expression.find("subscript").empty() &&
         llvm::all_of(Expression.find("attribute"), isConstantAttribute) &&
         llvm::all_of(Expression.find("identifier"), [&](Node Name) {
           return bindingsOf(Name).size() <= 1 ||
                  (!containsWord(Text, "global") && !containsWord(Text, "nonlocal"));
         });
}

class InstanceEditor {
public:
  InstanceEditor(const InstanceClass &Class, Node Construction)
      : Class(Class), Construction(Construction), Callee(Construction.field("function")),
        List(Construction.field("arguments")), Arguments(argumentsOf(Construction)),
        Apply(Callee.text().str() + "." + Class.Form.Apply),
        P{&Class.R, Callee, Callee.text().str() + "(...)", Apply} {}

  std::optional<Port> run() && {
    Node Call = callOf(Construction);
    std::vector<Node> Uses = Call ? std::vector{Construction} : usesOfInstance();
    auto IsApplied = [&](Node Use) {
      StringRef Member = withParentheses(Use).parent().field("attribute").text();
      return Member == Class.Form.Apply || Member == Class.Form.Forward;
    };
    if ((!Uses.empty() && llvm::all_of(Uses, IsApplied)) ||
        (Class.Forward.IsStatic && llvm::none_of(Uses, [&](Node Use) { return isCalled(Use); })))
      return std::nullopt;

    for (Node Use : Uses)
      if (!isCalled(Use) && !isTested(Use))
        object(Use == Construction
                   ? "the instance is passed on"
                   : "the instance is kept, and " + placeOf(Use) + " does more than call it");
    if (statementOf(Construction).hasError())
      object("the statement has a syntax error");
    if (Class.Forward.IsStatic && (Class.Init || !Arguments.empty()))
      object("the static methods do not get the state of the instance");
    for (Node Value : llvm::map_range(Arguments, valueOf))
      if (Class.isInput(Value))
        object("'" + Class.Form.Apply + "' would take the constructor's argument at " +
               placeOf(Value) + " for an input, and the result would depend on it");
    bindArguments();
    if (P.Obstacle.empty() && !(Call ? editCall(Call) : inlineVariable(Uses))) {
      if (std::string Why = Call || isCalledOnce(Uses) ? "" : Class.whyStateful(); !Why.empty())
        object("the instance is kept, and " + Why);
      makeFunction();
    }
    return std::move(P);
  }

private:
  void object(const Twine &Why) {
    if (P.Obstacle.empty())
      P.Obstacle = Why.str();
  }

  bool isCalled(Node Use) const {
    Node Parent = withParentheses(Use).parent();
    return callOf(Use) ||
           (Parent.is("argument_list") && withoutParentheses(Parent.child(0)) == Use &&
            Class.Code.refersToAny(Parent.parent().field("function"), Class.Form.Callers));
  }

  static bool isTested(Node Use) {
    return Use.role() == "condition" ||
           (Use.parent().is("comparison_operator") && Use.parent().child(1).is("none"));
  }

  /// The variable or attribute that the instance is assigned to, or null.
  Node holder() const {
    Node Value = withParentheses(Construction);
    while (Value.parent().is("conditional_expression"))
      Value = withParentheses(Value.parent());
    return Value.isFieldOf("assignment", "right") &&
                   Value.parent().parent().is("expression_statement")
               ? Value.parent().field("left")
               : Node();
  }

  /// The expressions whose value may be the instance.
  std::vector<Node> usesOfInstance() const {
    Node Holder = holder(), Scope = scopeOf(Construction);
    std::vector<Node> Uses;
    if (Holder.is("identifier") && Scope.is("function_definition") &&
        llvm::all_of(bindingsOf(Holder), [&](Node B) { return Scope.contains(B); }) &&
        Scope.find("global_statement").empty()) {
      llvm::copy_if(referencesTo(Holder), std::back_inserter(Uses),
                    [&](Node Use) { return llvm::is_contained(reachingBindings(Use), Holder); });
    } else if (Holder.is("identifier") && !Scope.is("class_definition")) {
      for (auto [Use, Certainty] : Class.Code.mentionsOf(Holder))
        if (Certainty != Mention::Unresolved)
          Uses.push_back(Use);
    } else if (Node Owner = Holder.enclosing({"class_definition"});
               Owner && Holder.field("object").text() == "self") {
      Uses = usesOfAttribute(Owner, Holder);
    } else {
      Uses = {Construction};
    }
    return Uses;
  }

  /// Outside its class an attribute is known only by its name, and by what is asked of it.
  std::vector<Node> usesOfAttribute(Node Owner, Node Holder) const {
    StringRef Name = Holder.field("attribute").text();
    std::vector<Node> Uses;
    for (const Tree *File : Class.Code.filesWith(Name))
      for (Node Use : File->root().find("attribute"))
        if (Use.field("attribute").text() == Name && Use.role() == "object" &&
            containsWord(Class.Definition.text(), Use.parent().field("attribute").text()))
          Uses.push_back(Use);
    llvm::copy_if(Owner.find("attribute"), std::back_inserter(Uses),
                  [&](Node Use) { return Use.text() == Holder.text() && !isTarget(Use); });
    return Uses;
  }

  bool isCalledOnce(ArrayRef<Node> Uses) const {
    auto LoopOf = [](Node N) { return N.enclosing({"for_statement", "while_statement"}); };
    return holder().is("identifier") && Uses.size() == 1 && callOf(Uses.front()) &&
           scopeOf(Uses.front()) == scopeOf(Construction) &&
           LoopOf(Uses.front()) == LoopOf(Construction);
  }

  /// Sets `Bound`.
  void bindArguments() {
    ArrayRef<Parameter> Parameters = Class.Init.Parameters;
    if (llvm::any_of(Arguments, [](Node A) { return A.is("dictionary_splat"); }) ||
        !List.is("argument_list"))
      return object("the constructor's arguments cannot be put in order");
    HasSplat = llvm::any_of(Arguments, [](Node A) { return A.is("list_splat"); });
    HasKeywords = llvm::any_of(Arguments, [](Node A) { return A.is("keyword_argument"); });
    if (HasSplat)
      return HasKeywords ? object("the constructor's arguments cannot be put in order") : void();
    for (auto [Position, Each] : llvm::enumerate(Parameters))
      Bound.push_back(argumentOf(Construction, Position, Each.Name.text()));
    if (size_t(llvm::count_if(Bound, [](Node N) { return bool(N); })) != Arguments.size())
      return object("the arguments do not fit the constructor");
    for (auto [Value, Each] : llvm::zip(Bound, Parameters))
      if (!Value && !Each.Default)
        object("the arguments do not fit the constructor");
    while (!Bound.empty() && !Bound.back())
      Bound.pop_back();
  }

  /// A default that the new call has to spell, since a later argument is given.
  std::string spellDefault(const Parameter &Omitted) {
    if (!isLiteral(Omitted.Default))
      object("'" + Omitted.Name.text() + "' is left out, and its default is not a literal");
    return Omitted.Default.text().str();
  }

  /// The constructor's arguments in the order of its parameters, each as `Spell` gives it.
  Strings inOrder(function_ref<std::string(Node, const Parameter &)> Spell) {
    Strings Texts;
    for (auto [Value, Each] : llvm::zip(Bound, Class.Init.Parameters))
      Texts.push_back(Value ? Spell(Value, Each) : spellDefault(Each));
    return Texts;
  }

  /// Whether it makes no difference in which order two expressions are evaluated.
  bool commute(Node A, Node B) const {
    return !(Class.hasEffect(A) && (Class.hasEffect(B) || !isStable(B))) &&
           !(Class.hasEffect(B) && !isStable(A));
  }

  /// Whether the constructor's arguments can go after those of `Call`, with all their comments.
  bool canMoveInto(Node Call) const {
    if (Arguments.empty())
      return commentsIn(List).empty();
    ByteRange Kept =
        HasKeywords ? ByteRange() : ByteRange{Arguments.front().begin(), Arguments.back().end()};
    if (commentsIn(List).size() != commentsIn(List, Kept).size() ||
        !Call.field("arguments").is("argument_list"))
      return false;
    for (auto [Position, Value] : llvm::enumerate(Bound))
      for (Node Later : ArrayRef(Bound).drop_front(Position + 1))
        if (Value && Later && Later < Value && !commute(Value, Later))
          return false;
    return llvm::all_of(Arguments, [&](Node A) {
      return llvm::all_of(argumentsOf(Call),
                          [&](Node Input) { return commute(valueOf(A), Input); });
    });
  }

  /// Adds the constructor's arguments to the call of the instance.
  void appendArguments(Node Call) {
    std::vector<Node> Inputs = argumentsOf(Call);
    ArrayRef<Parameter> Wanted = Class.Forward.Parameters;
    Strings Texts;
    if (llvm::any_of(Inputs,
                     [](Node N) { return N.isAny({"keyword_argument", "dictionary_splat"}); }))
      object("the instance is called with keywords");
    if (Class.Init.Parameters.empty())
      return;
    if (llvm::any_of(Inputs, [](Node N) { return N.is("list_splat"); })) {
      if (!Wanted.empty() && Wanted.back().Default)
        object("the number of inputs is not known");
    } else if (Inputs.size() > Wanted.size()) {
      object("the inputs do not fit '" + Class.Form.Forward + "'");
    } else {
      for (const Parameter &Omitted : Wanted.drop_front(Inputs.size()))
        Texts.push_back(spellDefault(Omitted));
    }
    if (HasKeywords)
      llvm::append_range(Texts, inOrder([](Node N, const Parameter &) { return N.text().str(); }));
    else if (!Arguments.empty())
      Texts.push_back(edited(List.file(), {Arguments.front().begin(), Arguments.back().end()}, {}));
    if (!Texts.empty())
      P.Edits.push_back(Inputs.empty()
                            ? inserting(Call.end() - 1, llvm::join(Texts, ", "))
                            : inserting(Inputs.back().end(), ", " + llvm::join(Texts, ", ")));
  }

  /// `F(a)(x)` becomes `F.apply(x, a)`.
  bool editCall(Node Call) {
    if (!canMoveInto(Call))
      return false;
    P.Edits.push_back(replacing(Callee.end(), Construction.end(), "." + Class.Form.Apply));
    appendArguments(Call);
    return true;
  }

  /// The same for `f = F(a)`, if the next statement starts by evaluating its only use, `f(x)`.
  bool inlineVariable(ArrayRef<Node> Uses) {
    Node Statement = statementOf(Construction), Next = nextStatement(Statement);
    if (Arguments.empty() || !isCalledOnce(Uses) || assignedValue(holder()) != Construction ||
        !scopeOf(Construction).is("function_definition") || !hasOwnLines(Statement) ||
        referencesTo(holder()).size() != 1)
      return false;
    Node Call = callOf(Uses.front());
    bool IsFirst = Call.parent() == Next ||
                   (Call.isFieldOf("assignment", "right") && Call.parent().parent() == Next);
    if (!IsFirst || !Next.isAny({"expression_statement", "return_statement"}) || !canMoveInto(Call))
      return false;
    P.Edits = {removing(Statement), replacing(Uses.front(), Apply)};
    appendArguments(Call);
    return true;
  }

  /// Makes a function in place of the instance. Its defaults are evaluated when the constructor's
  /// arguments were: `F(a)` becomes `lambda x, a=a: F.apply(x, a)`.
  void makeFunction() {
    if (Class.Init.Parameters.empty()) {
      P.Edits = {replacing(Callee.end(), Construction.end(), "." + Class.Form.Apply)};
      return commentsIn(List).empty() ? void() : object("a comment would be lost");
    }
    if (HasSplat)
      return object("the instance is kept, and the number of its arguments is not known");
    auto NameOf = [&](const Parameter &Each) {
      return unusedName(Each.NewName, [&](StringRef Name) {
        auto Has = [&](const Parameter &Other) { return &Other != &Each && Other.NewName == Name; };
        return containsWord(Callee.text(), Name) || llvm::any_of(Class.Forward.Parameters, Has) ||
               llvm::any_of(Class.Init.Parameters, Has);
      });
    };
    Strings Inputs, Passed;
    for (const Parameter &Input : Class.Forward.Parameters) {
      Passed.push_back(NameOf(Input));
      Inputs.push_back(Passed.back() + (Input.Default ? "=" + spellDefault(Input) : ""));
    }
    bool Captures = !commentsIn(List).empty() ||
                    !llvm::all_of(Arguments, [](Node A) { return isLiteral(valueOf(A)); });
    llvm::append_range(Passed, inOrder([&](Node Value, const Parameter &Each) {
                         return Captures ? NameOf(Each) : Value.text().str();
                       }));
    bool IsBare = Construction.parent().isAny({"assignment", "argument_list"}) &&
                  (!Captures || List.text().find_first_of("\r\n") == StringRef::npos);
    std::string Head = (IsBare ? "lambda " : "(lambda ") + llvm::join(Inputs, ", ");
    std::string Tail = ": " + Apply + "(" + llvm::join(Passed, ", ") + (IsBare ? ")" : "))");
    if (!Captures) {
      P.Edits = {replacing(Construction, Head + Tail)};
      return;
    }
    bool HasBlank = llvm::isSpace(List.text()[1]);
    P.Edits = {replacing(Construction.begin(), List.begin() + 1,
                         Head + (Inputs.empty() ? ""
                                 : HasBlank     ? ","
                                                : ", ")),
               replacing(List.end() - 1, List.end(), Tail)};
    for (auto [Value, Each] : llvm::zip(Bound, Class.Init.Parameters))
      if (Value)
        P.Edits.push_back(Value.parent() == List
                              ? inserting(Value.begin(), NameOf(Each) + "=")
                              : replacing(Value.parent().field("name"), NameOf(Each)));
  }

  const InstanceClass &Class;
  Node Construction, Callee, List;
  std::vector<Node> Arguments;
  /// The value for each parameter of the constructor, up to the last that has one.
  std::vector<Node> Bound;
  bool HasSplat = false, HasKeywords = false;
  std::string Apply;
  Port P;
};

} // namespace

std::optional<Port> portInstance(const InstanceClass &Class, Node Construction) {
  return InstanceEditor(Class, Construction).run();
}

} // namespace tensorlift::codemod::python
