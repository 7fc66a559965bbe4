// The rules about Python code. docs/rule-format.md describes the keys behind these fields.
#pragma once

#include "support/Yaml.h"

#include "llvm/Support/VersionTuple.h"

#include <variant>

namespace tensorlift::codemod {

struct Rule;

/// The uses of a Python module, or of a name in one.
struct PythonMatcher {
  /// Each place that spells the name in full, whatever it is there for.
  struct Spelled {};

  /// Each import and use of a name that is gone.
  struct Removed {
    /// A dotted name, or any expression, and the module that it needs.
    std::string Rename = {}, Replace = {}, Import = {};
    /// Whether an import of it goes once nothing needs that.
    bool DropsImport = false;
    /// Whether it is gone only if the Python environment of the target lacks this module.
    bool IfMissing = false;
    /// Whether the new function agrees with the old only in when it gives `None`.
    bool OnlyTested = false;
    /// If it is Python's own, the first release of Python that lacks it.
    llvm::VersionTuple GoneFromPython = {};
  };

  /// A parameter that took a bool, and now has another name and two other values.
  struct Flag {
    std::string Name, Rename, IfTrue, IfFalse;
    unsigned Position;
  };

  /// Arguments that a new parameter has moved away from their positions.
  struct Shifted {
    unsigned Position;
    Strings Names;
  };

  /// Calls that give fewer arguments than the function now needs.
  struct TooFewArguments {
    unsigned Needed;
  };

  /// A function that loads a module, and no longer puts it in `sys.modules`.
  struct Loader {
    /// Its first parameter, and a keyword with which it loads no module.
    std::string Name, Unless;
  };

  /// A version that may end in "+local", where code reads all its parts as numbers.
  struct Version {};

  /// A version, where code demands another than the target's.
  struct RefusedVersion {};

  /// Python 2 in a file that uses the module.
  struct Python2 {};

  /// A keyword that a function no longer takes.
  struct RemovedKeyword {
    std::string Name;
  };

  /// A keyword of methods that has become a reserved word, so that no call can spell it.
  struct ReservedKeyword {
    std::string Name, Rename;
  };

  /// A method of the class whose arguments the caller now has to return.
  struct ReturnedArguments {
    std::string Method;
  };

  /// A base class whose subclasses were instantiated and called, and now have static methods.
  struct StaticMethods {
    std::string Forward, Backward, Apply, Context;
    /// For `Backward`, as a dotted name.
    std::string Decorator;
    /// The attributes of the context that have an element for each argument.
    Strings PerArgument;
    /// Those that cannot be set.
    Strings ReadOnly;
    /// The library's own subclasses.
    Strings Subclasses;
    /// Functions that do nothing with an argument but call it.
    Strings Callers;
    /// Functions, and methods with a leading dot, that have no side effect.
    Strings Pure;
    /// Functions, methods with a leading dot, and keywords with a trailing `=`, that give a value
    /// which `Apply` would take for an input.
    Strings Inputs;
  };

  /// Subtraction and negation of a tensor of bools. All lists name functions or methods.
  struct Masks {
    /// What gives a tensor, what only a tensor has, and what gives a mask.
    Strings Tensors, Members, Tests;
    /// What keeps the type of the elements, and what treats bools as it did bytes.
    Strings Views, Consumers;
    /// Modules whose objects have some of these methods too.
    Strings Lookalikes;
  };

  /// `/` between tensors of integers, which once gave integers.
  struct IntegerDivision {
    /// The functions and methods that give such a tensor, and the methods that hand a value to
    /// compiled code.
    Strings Integers, Consumers;
  };

  /// What lists of rules show: "acme.builder", "acme.paths(cuda)".
  std::string Name;
  /// Each dotted name under which the library has it.
  Strings Names = {};
  std::variant<Spelled, Removed, Flag, Shifted, TooFewArguments, Loader, StaticMethods, Masks,
               Version, RefusedVersion, Python2, ReturnedArguments, RemovedKeyword, ReservedKeyword,
               IntegerDivision>
      Form = {};
  /// Whether the rule leaves out the files that neither build nor wrap an extension.
  bool InWrappers = false;

  /// "acme"
  StringRef package() const {
    return StringRef(Names.empty() ? Name : Names.front()).split('.').first;
  }
};

struct EditPython {
  /// What messages show as the new spelling.
  std::string New = {};
};

/// The keys that go with `python`.
extern const StringRef PythonKeys;

/// Sets the matcher and the action of `R`.
void readPythonRule(YamlReader &In, const YamlNode &Node, Rule &R);

} // namespace tensorlift::codemod
