// Which statements give a name its value, by Python's rules of scope. Knows one file only.
#pragma once

#include "python/Syntax.h"

namespace tensorlift::codemod::python {

// A binding is known by the identifier that it binds: the `x` of `x = 1`, `def x`, `for x in`,
// `import x.y` or a parameter.

/// Whether the identifier reads a variable, and is no binding, attribute, keyword or module's name.
bool isReference(Node Identifier);

/// Whether the name, attribute or subscript is assigned to or deleted.
bool isTarget(Node Expression);

/// The module, class, function, lambda or comprehension in whose scope an expression is evaluated.
Node scopeOf(Node Expression);

/// The bindings that a scope itself has for a name, in the order of the text.
ArrayRef<Node> bindingsIn(Node Scope, StringRef Name);

/// All bindings of the variable that `Name` would be at this place. None for a builtin.
ArrayRef<Node> bindingsAt(Node Place, StringRef Name);

/// All bindings of the variable that an identifier reads or binds.
ArrayRef<Node> bindingsOf(Node Identifier);

/// The identifiers that read the variable of this binding.
std::vector<Node> referencesTo(Node Binding);

/// The bindings that may have given a variable the value which this identifier reads.
std::vector<Node> reachingBindings(Node Reference);

/// The `value` of `target = value`. Null for any other kind of target or binding.
Node assignedValue(Node Target);

/// The expression without parentheses, or, for a variable that only one assignment reaches, the
/// value of that.
Node followVariables(Node Expression);

/// The modules of the file's `from module import *`.
ArrayRef<Node> starImportsOf(const Tree &File);

} // namespace tensorlift::codemod::python
