// The rule that ports a whole C extension: its sources, its binding and its build script.
// docs/rule-format.md describes the keys behind these fields.
#pragma once

#include "support/Yaml.h"

#include "llvm/ADT/StringMap.h"

#include <memory>

namespace tensorlift::codemod {

struct Rule;

/// The values of the holes in a template, by their names without the `$`.
using Holes = llvm::StringMap<std::string>;

/// Calls `Text` for each stretch of a template, and `Hole` for each `$name` or `$name...`.
void splitTemplate(StringRef Template, function_ref<void(StringRef)> Text,
                   function_ref<void(StringRef Name, StringRef Rest)> Hole);

/// The template with these holes filled, and the others as they are.
std::string fillTemplate(StringRef Template, const Holes &Values);

/// What takes the place of a function or a field of the old API.
struct Translation {
  /// A hole for each argument. The last may end in "...". A field has its object and its index.
  Strings Parameters;
  std::string New;
  /// Takes the place of `New` where the result is only tested for being a number above one.
  std::string Compared = {};
  /// For a function that makes its first argument a view of its second, what that view is.
  std::string View = {};
  /// The hole that holds a printf format and its arguments, and the one that counts the last.
  std::string Format = {}, Count = {};
  std::string Helper = {};
  Strings Includes = {};

  enum EffectTy {
    None,
    /// Its result has to be released. The second kind is empty, and only waits to become a view.
    Creates,
    CreatesBlank,
    Retains,
    Releases,
  } Effect = None;
  bool IsStatement = false;
  /// Whether it did the same to a handle of another element type.
  bool TakesAnyType = false;
};

/// A C API whose objects are counted and reached by pointers, and the C++ class that replaces them.
struct CApi {
  /// Where the headers are that declare it, and those that the builder read before any other.
  Strings IncludeDirs, Prelude;
  /// The new headers for the old ones that match a glob. The first match counts.
  std::vector<std::pair<std::string, Strings>> Headers;
  /// A regular expression for how its names start.
  std::string Names;
  /// The type whose variables and arguments are dropped.
  std::string Context;

  /// The class, its header, and how to write a null one, a test of `$t`, and `$t == $u`.
  std::string Class, ClassHeader, Null, Test, Same;
  /// Gives a string for a printf format and its arguments.
  Translation Printf;

  struct Handle {
    /// The row of the pack's table that describes it.
    Holes Columns;
    /// Whether a variable may have it. Otherwise it may only be an operand.
    bool IsStorable = false;
  };
  llvm::StringMap<Handle> Handles;
  /// By the name of a function, and for a field by "Type.field".
  llvm::StringMap<Translation> Translations;
};

/// The code that an extension gains.
struct ExtensionTemplates {
  /// For the build script: its new imports, and the function of the rule's helper that it calls.
  Strings Imports;
  std::string Function;
  /// The package's `__init__.py`.
  std::string Loader;
  /// The binding's file, its lines for a function, and how it names and defines a handle's type.
  std::string Binding, BoundFunction, BoundType, TypeDefinition;
  /// For setup.py: the keyword that names build scripts, what replaces it, and what that needs.
  std::string SetupKeyword, SetupArgument, SetupHelper;
};

/// The calls of a Python function that describe an extension.
struct ExtensionMatcher {
  /// "acme.builder.create"
  std::string Name;
};

struct PortExtension {
  /// What messages show as the new spelling.
  std::string New;
  std::shared_ptr<const CApi> Api;
  ExtensionTemplates Templates;
};

/// The keys that go with `extension`.
extern const StringRef ExtensionKeys;

/// Sets the matcher and the action of `R`.
void readExtensionRule(YamlReader &In, const YamlNode &Node, Rule &R);

} // namespace tensorlift::codemod
