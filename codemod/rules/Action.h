// What a rule does with a use. docs/rule-format.md describes the keys behind these fields.
#pragma once

#include "rules/BuildRule.h"
#include "rules/CodeRule.h"
#include "rules/ExtensionRule.h"
#include "rules/Pattern.h"
#include "rules/PythonRule.h"

#include <variant>

namespace tensorlift::codemod {

/// Makes no edit. The rule's advice says what to do.
struct Advise {};

struct Rename {
  /// "numel", or "acme::v2::Tensor" to replace the qualifier too.
  std::string Name;
  /// Text to write after the new name, "<float>", and after the call, ".vec()".
  std::string TemplateArgs = {}, Append = {};
  /// Drops the template arguments after this many.
  std::optional<unsigned> KeepTemplateArgs = {};
  /// Whether the declaration is renamed too, and so every use or none.
  bool WithDeclaration = false;
  /// Whether the new macro has to be a statement of its own.
  bool IsStatement = false;
};

/// Writes other code for an expression or a macro's call.
struct Replace {
  std::string Text;
  std::vector<PatternToken> Tokens;
  /// The metavariable that holds a printf format and its arguments.
  std::string Format = {};
  bool IsStatement = false;
};

struct ReplaceHeader {
  Strings Headers;
  /// Whether the `#include` is replaced only once all uses of the pack's other rules are fixed.
  bool IsLast = false;
  /// Whether the project's own file is renamed too.
  bool WithFile = false;
};

/// Removes the variables of a type, once other fixes have removed their uses.
struct RemoveVariable {};

/// Adds the semicolon that a macro's call lacks.
struct AddSemicolon {};

/// Only adds the rule's includes, or else the header that declares the name.
struct AddIncludes {};

using Action = std::variant<Advise, Rename, Replace, ReplaceHeader, RemoveVariable, AddSemicolon,
                            AddIncludes, FixConstruct, UpdateSetting, EditPython, PortExtension>;

} // namespace tensorlift::codemod
