// What a rule looks for. docs/rule-format.md describes the keys behind these fields.
#pragma once

#include "rules/BuildRule.h"
#include "rules/CodeRule.h"
#include "rules/ExtensionRule.h"
#include "rules/Pattern.h"
#include "rules/PythonRule.h"

#include <variant>

namespace tensorlift::codemod {

/// What must consume a value for a rule to apply. Empty fields do not restrict.
struct Usage {
  /// Any of these functions.
  Strings ArgumentOf;
  std::string ConvertedTo;
  /// Any of these members and operators, or "for" for a range-based loop.
  Strings ObjectOf;
  /// A reference keeps the result, while the object that gave it is not const and may change it.
  bool Aliased = false;

  /// For a constant: the result of the call that takes it is passed, directly or through a local
  /// variable, as the parameter of this name of one of `ArgumentOf`.
  std::string Parameter;

  bool operator==(const Usage &) const = default;
};

/// Which overloads of a function a rule is about. Empty fields do not restrict.
struct Overload {
  /// A type for every parameter, or "_" for any.
  std::optional<Strings> ParameterTypes;
  bool IsDeprecated = false;

  bool operator==(const Overload &) const = default;
};

/// The references to a declaration.
struct DeclMatcher {
  enum KindTy { Method, Function, Type, Field, Constant, Namespace } Kind = Method;
  /// "acme::Tensor::size"
  std::string Name;
  std::optional<unsigned> Args = {};
  /// A type for each leading template argument, or "_" for any.
  Strings TemplateArgs = {};
  Usage Used = {};
  /// Matches only where the library in use has dropped the name.
  bool OnlyIfRemoved = false;
  Overload Chosen = {};
  /// Whether the library calls the method by name on a client's class, if the rule says.
  std::optional<bool> IsHook = {};

  bool isMember() const { return Kind == Method || Kind == Field; }
};

/// The expansions of a macro.
struct MacroMatcher {
  std::string Name;
  /// Names the arguments, for a rule that replaces the whole call. It may be only the name.
  std::optional<Pattern> Call = {};
  bool OnlyIfRemoved = false;

  /// How many arguments `Call` names.
  size_t arity() const { return std::max<size_t>(Call->Root.Operands.size(), 1) - 1; }
};

/// The expressions that fit a pattern.
struct ExprMatcher {
  Pattern Expression;
  Usage Used = {};
  bool OnlyIfRemoved = false;
  /// For the function at the pattern's anchor.
  Overload Chosen = {};
};

/// The `#include` lines for a header.
struct HeaderMatcher {
  std::string Name;
};

/// Every name that starts so.
struct PrefixMatcher {
  std::string Prefix;
};

/// The errors with a certain message, for what has no name to be known by.
struct ErrorMatcher {
  /// What findings call the old code: "std::allocator::rebind".
  std::string Name;
  /// A regular expression for a part of Clang's message.
  std::string Message;
};

using Matcher = std::variant<DeclMatcher, MacroMatcher, ExprMatcher, HeaderMatcher, PrefixMatcher,
                             ErrorMatcher, UndeclaredMatcher, ConstructMatcher, BuildMatcher,
                             PythonMatcher, InlineSourceMatcher, ExtensionMatcher>;

} // namespace tensorlift::codemod
