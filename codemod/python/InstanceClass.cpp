#include "python/InstanceClass.h"

#include "python/Editing.h"
#include "support/Words.h"

namespace tensorlift::codemod::python {
namespace {

constexpr StringRef PureBuiltins[] = {"abs", "all", "any", "bool",  "float", "int",   "isinstance",
                                      "len", "max", "min", "round", "str",   "tuple", "type"};

/// The attributes of the instance that a method reads or sets.
std::vector<Node> attributesIn(const Method &M) {
  std::vector<Node> Attributes;
  for (Node Self : M.SelfUses)
    if (Self.role() == "object")
      Attributes.push_back(Self.parent());
  return Attributes;
}

bool isSame(Node A, Node B) { return A.field("attribute").text() == B.field("attribute").text(); }

bool sets(const Method &M, Node Attribute) {
  return llvm::any_of(attributesIn(M), [&](Node A) { return isSame(A, Attribute) && isTarget(A); });
}

bool isSetBefore(const Method &M, Node Read) {
  return llvm::any_of(attributesIn(M), [&](Node A) {
    return isSame(A, Read) && isTarget(A) && statementOf(A).end() <= Read.begin() &&
           statementOf(A).parent().contains(Read);
  });
}

enum class Descent { None, Direct, Indirect };

Descent descentOf(const Program &Code, const Rule &R, const Strings &Subclasses, Node Class,
                  unsigned Depth = 0) {
  std::vector<Node> Bases = Class.field("superclasses").children();
  for (Node Base : Bases) {
    if (Code.refersToAny(Base, namesOf(R)))
      return llvm::all_of(Bases, [&](Node B) { return B == Base || B.text() == "object"; })
                 ? Descent::Direct
                 : Descent::Indirect;
    if (Code.refersToAny(Base, Subclasses) ||
        (Depth < 8 && llvm::any_of(
                          Code.resolve(Base),
                          [&](const Referent &Own) {
                            return descentOf(Code, R, Subclasses, Own.Binding.parent(),
                                             Depth + 1) != Descent::None;
                          })))
      return Descent::Indirect;
  }
  return Descent::None;
}

/// The uses of a class, as far as they decide whether and how it is ported.
struct ClassUses {
  Ports Instances;
  /// A use that works as it is, since it calls a method and not an instance.
  Node Applied;
  std::string Obstacle;

  explicit ClassUses(const InstanceClass &Class) {
    for (auto [Use, Certainty] : Class.Code.mentionsOf(Class.Name)) {
      Node Call = callOf(Use);
      if ((Certainty == Mention::Unresolved && !Call) ||
          (Class.Init.Definition.contains(Use) && Class.isBaseInit(statementOf(Use))))
        continue;
      if (Certainty == Mention::Unresolved) {
        Obstacle = "the name at " + placeOf(Use) +
                   " comes from no file of the project, and may still be this class";
      } else if (Certainty == Mention::Ambiguous) {
        Obstacle = "the name at " + placeOf(Use) + " may or may not be this class";
      } else if (std::optional<Port> Instance = Call ? portInstance(Class, Call) : std::nullopt) {
        Instances.push_back(std::move(*Instance));
      } else if (Call) {
        Applied = Use;
        Obstacle = "the methods of the instance at " + placeOf(Use) + " are called directly";
      } else if (Use.parent().field("attribute").text() == Class.Form.Apply) {
        Applied = Use;
      } else if (Use.role() != "object" || namesInstanceMethod(Class, Use.parent())) {
        Obstacle = "the class is used at " + placeOf(Use) + " in a way that cannot be followed";
      }
    }
  }

  static bool namesInstanceMethod(const InstanceClass &Class, Node Attribute) {
    return llvm::any_of(
        bindingsIn(Class.Definition, Attribute.field("attribute").text()), [](Node Member) {
          return Member.parent().is("function_definition") && Method(Member.parent()).Self;
        });
  }
};

Ports portWithCallers(const InstanceClass &Class, Descent How) {
  ClassUses Uses(Class);
  if (Class.Forward.IsStatic)
    return std::move(Uses.Instances);
  // Methods that only lack their decorators work as they are.
  if (Uses.Instances.empty() &&
      (Uses.Applied || (!Class.Init && Class.Forward.Self.text() == Class.Form.Context)))
    return {};

  Port Whole = portClass(Class);
  auto Object = [&](const std::string &Why) {
    if (Whole.Obstacle.empty())
      Whole.Obstacle = Why;
  };
  if (How == Descent::Indirect)
    Whole.Obstacle = "it inherits from more than " + namesOf(Class.R).front();
  Object(Uses.Obstacle);
  if (Uses.Applied && Class.Init)
    Object("the call at " + placeOf(Uses.Applied) + " does not run the constructor");
  for (const Port &Instance : Uses.Instances)
    if (Instance.At.file().Owner != Ownership::Given)
      Object("its caller at " + placeOf(Instance.At) + " is not among the files to edit");
    else if (!Instance.Obstacle.empty())
      Object("at " + placeOf(Instance.At) + ", " + Instance.Obstacle);
  if (!Whole.Obstacle.empty())
    return {Whole};
  Uses.Instances.push_back(std::move(Whole));
  for (Port &P : Uses.Instances)
    P.Group = Class.Name;
  return std::move(Uses.Instances);
}

} // namespace

std::string unusedName(std::string Name, function_ref<bool(StringRef)> IsTaken) {
  while (IsTaken(Name))
    Name += '_';
  return Name;
}

Method::Method(Node Definition) : Definition(Definition) {
  for (Node Decorator : Definition.parent().children())
    if (llvm::is_contained({"staticmethod", "classmethod"}, Decorator.child(0).text()))
      IsStatic |= Decorator.is("decorator");
    else if (Decorator.is("decorator"))
      OtherDecorators.push_back(Decorator);
  for (Node Whole : Definition.field("parameters").children()) {
    Node Name = Whole.is("identifier") ? Whole : Whole.child(0);
    if (!Name.is("identifier") || Whole.kind().contains("_pattern"))
      IsVariadic = true;
    else if (!IsStatic && !IsVariadic && !Self)
      Self = Name;
    else
      Parameters.push_back({Whole, Name, Whole.field("value"), Name.text().str()});
  }
  if (Self)
    SelfUses = referencesTo(Self);
}

std::vector<Node> Method::findOwn(StringRef Kind) const {
  std::vector<Node> Found = body().find(Kind);
  std::erase_if(Found, [&](Node N) { return N.enclosing({"function_definition"}) != Definition; });
  return Found;
}

InstanceClass::InstanceClass(const Program &Code, const Rule &R, Node Definition)
    : Code(Code), R(R),
      Form(std::get<PythonMatcher::StaticMethods>(R.matcher<PythonMatcher>()->Form)),
      Definition(Definition), Name(Definition.field("name")) {
  for (Node Function : Definition.find("function_definition")) {
    if (scopeOf(Function) != Definition)
      continue;
    Method M(Function);
    (M.name() == "__init__"      ? Init
     : M.name() == Form.Forward  ? Forward
     : M.name() == Form.Backward ? Backward
                                 : Helpers.emplace_back()) = M;
  }
  Context = unusedName(Form.Context, [&](StringRef Wanted) {
    return llvm::any_of(Definition.find("identifier"), [&](Node N) {
      return N.text() == Wanted && N.role() != "attribute" &&
             llvm::none_of(bindingsOf(N), [](Node Binding) {
               return Method(Binding.enclosing({"function_definition"})).Self == Binding;
             });
    });
  });
  // A parameter of the constructor must hide nothing that the method sees.
  for (Parameter &P : Init.Parameters)
    P.NewName = unusedName(P.NewName, [&](StringRef Wanted) {
      return Wanted == Context ||
             llvm::any_of(
                 Init.Parameters,
                 [&](const Parameter &Other) { return &Other != &P && Other.NewName == Wanted; }) ||
             (Wanted != P.Name.text() && containsWord(Definition.text(), Wanted)) ||
             llvm::any_of(Forward.Definition.find("identifier"), [&](Node N) {
               return N.text() == Wanted &&
                      (llvm::is_contained(bindingsOf(N), N)
                           ? !Forward.body().contains(N)
                           : isReference(N) && llvm::none_of(bindingsOf(N), [&](Node Binding) {
                               return Forward.body().contains(Binding);
                             }));
             });
    });
}

bool InstanceClass::isBaseInit(Node Statement) const {
  Node Call = Statement.child(0), Callee = Call.field("function");
  return Statement.is("expression_statement") && Callee.field("attribute").text() == "__init__" &&
         argumentsOf(Call).size() == (Callee.field("object").is("call") ? 0 : 1);
}

bool InstanceClass::hasEffect(Node Expression) const {
  auto IsPure = [&](Node Call) {
    Node Callee = Call.field("function");
    return Expression.contains(Call.enclosing({"raise_statement"})) ||
           Code.refersToAny(Callee, Form.Pure) ||
           llvm::is_contained(Form.Pure, ("." + Callee.field("attribute").text()).str()) ||
           llvm::all_of(Code.resolve(Callee), [](const Referent &Function) {
             auto [Module, Name] = StringRef(Function.Name).split('.');
             return Module == "math" ||
                    (Module == "builtins" && llvm::is_contained(PureBuiltins, Name));
           });
  };
  return !llvm::all_of(Expression.find("call"), IsPure) ||
         llvm::any_of(ArrayRef<StringRef>{"named_expression", "yield", "await"},
                      [&](StringRef Kind) { return !Expression.find(Kind).empty(); });
}

bool InstanceClass::isInput(Node Value, unsigned Depth) const {
  Value = followVariables(Value);
  std::vector<Node> Sources;
  if (Node Callee = Value.field("function")) {
    for (Node Argument : argumentsOf(Value))
      if (llvm::is_contained(Form.Inputs, (Argument.field("name").text() + "=").str()))
        return !Argument.field("value").is("false");
    return Code.refersToAny(Callee, Form.Inputs) ||
           llvm::is_contained(Form.Inputs, ("." + Callee.field("attribute").text()).str());
  }
  if (Value.isAny({"binary_operator", "unary_operator"}))
    Sources = Value.children();
  else if (Value.is("subscript"))
    Sources = {Value.field("value")};
  else if (Value.is("attribute"))
    for (Node Other : Value.enclosing({"class_definition"}).find("attribute"))
      if (Node Assigned = assignedValue(Other); Assigned && Other.text() == Value.text())
        Sources.push_back(Assigned);
  return Depth < 4 && llvm::any_of(Sources, [&](Node From) { return isInput(From, Depth + 1); });
}

std::string InstanceClass::whyStateful() const {
  for (Node Statement : Init.body().children())
    if (!isBaseInit(Statement) &&
        (hasEffect(Statement) ||
         llvm::any_of(ArrayRef<StringRef>{"list", "dictionary", "set", "list_comprehension",
                                          "dictionary_comprehension", "set_comprehension"},
                      [&](StringRef Kind) {
                        return llvm::any_of(Statement.find(Kind), [](Node Made) {
                          return !Made.parent().is("comparison_operator");
                        });
                      })))
      return "what the constructor does once at " + placeOf(Statement) +
             " would be done for each call";
  std::vector<Method> Later = Helpers;
  Later.insert(Later.end(), {Forward, Backward});
  for (const Method &M : Later)
    for (Node Read : attributesIn(M)) {
      if ((isTarget(Read) && !Read.parent().is("augmented_assignment")) || isSetBefore(M, Read) ||
          (M.Definition != Forward.Definition && sets(Forward, Read)))
        continue;
      bool IsProbed =
          containsWord(Definition.text(), "hasattr") || containsWord(Definition.text(), "getattr");
      if ((IsProbed || sets(Init, Read)) &&
          llvm::any_of(Later, [&](const Method &Other) { return sets(Other, Read); }))
        return "'" + Read.text().str() + "' carries a value from one call to the next";
    }
  return "";
}

Ports port(const Program &Code, const Rule &R, const PythonMatcher::StaticMethods &Form) {
  Ports Found;
  for (const SourceFile *File : Code.files()) {
    auto IsSpelled = [&](StringRef Name) { return containsWord(File->Text, lastName(Name)); };
    if (!IsSpelled(Form.Forward) ||
        (!IsSpelled(Form.Backward) && llvm::none_of(namesOf(R), IsSpelled)))
      continue;
    for (Node Definition : Tree::of(*File).root().find("class_definition")) {
      Descent How = descentOf(Code, R, Form.Subclasses, Definition);
      // A class may say for itself what calling an instance does.
      if (How == Descent::None || !bindingsIn(Definition, "__call__").empty())
        continue;
      if (InstanceClass Class(Code, R, Definition); Class.Forward)
        llvm::append_range(Found, portWithCallers(Class, How));
    }
  }
  return Found;
}

} // namespace tensorlift::codemod::python
