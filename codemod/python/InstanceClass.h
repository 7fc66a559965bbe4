// A class whose instances hold arguments and are called, and its port to static methods:
//
//   class F(Base):                     class F(Base):
//       def __init__(self, a):             @staticmethod
//           self.a = a                     def forward(ctx, x, a):
//       def forward(self, x):                  ctx.a = a
//           return x * self.a                  return x * ctx.a
//   F(2)(x)                            F.apply(x, 2)
//
// InstanceClass.cpp reads the class, StaticMethods.cpp edits it, and InstanceCalls.cpp its callers.
#pragma once

#include "python/Ports.h"

namespace tensorlift::codemod::python {

struct Parameter {
  Node Whole, Name, Default;
  /// Its name in the static method.
  std::string NewName;
};

struct Method {
  /// Takes a "function_definition", or null for a method that the class lacks.
  explicit Method(Node Definition = {});
  explicit operator bool() const { return bool(Definition); }
  StringRef name() const { return Definition.field("name").text(); }
  Node body() const { return Definition.field("body"); }
  /// The nodes of this kind that are not in a function within it.
  std::vector<Node> findOwn(StringRef Kind) const;

  Node Definition;
  /// Whether it is a static method or a class method already.
  bool IsStatic = false;
  std::vector<Node> OtherDecorators;
  /// Null if it is static.
  Node Self;
  std::vector<Node> SelfUses;
  /// Without `Self`.
  std::vector<Parameter> Parameters;
  /// Whether it has `*rest`, `**rest`, or a `*` or `/` among them.
  bool IsVariadic = false;
};

struct InstanceClass {
  InstanceClass(const Program &Code, const Rule &R, Node Definition);

  const Program &Code;
  const Rule &R;
  const PythonMatcher::StaticMethods &Form;
  Node Definition, Name;
  Method Init, Forward, Backward;
  /// All other methods.
  std::vector<Method> Helpers;
  /// The first parameter of the static methods.
  std::string Context;

  /// Whether it is the statement that calls the constructor of the base class.
  bool isBaseInit(Node Statement) const;
  /// Whether evaluating this may have a side effect.
  bool hasEffect(Node Expression) const;
  /// Whether the value can be seen to be one that `Form.Apply` would take for an input.
  bool isInput(Node Value, unsigned Depth = 0) const;
  /// Why an instance that is called twice differs from two instances. Empty if it does not.
  std::string whyStateful() const;
};

/// Edits the class. Its obstacle is set where that would not be exact.
Port portClass(const InstanceClass &Class);

/// Edits a call of the class, and the call of the instance where that is in sight. Gives nothing
/// if only the methods of the instance are called, which still works.
std::optional<Port> portInstance(const InstanceClass &Class, Node Construction);

/// `Name`, with as many underscores after it as it takes.
std::string unusedName(std::string Name, function_ref<bool(StringRef)> IsTaken);

} // namespace tensorlift::codemod::python
