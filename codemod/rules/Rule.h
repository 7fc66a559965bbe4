// A rule as plain data. docs/writing-rules.md describes the keys behind these fields.
#pragma once

#include "rules/Pattern.h"

#include "llvm/Support/VersionTuple.h"

#include <map>

namespace tensorlift::codemod {

enum class RuleKind {
  Method,
  Function,
  Type,
  Field,
  Constant,
  Namespace,
  Macro,
  Header,
  Expression,
  /// A setting in a build script.
  Build,
  /// A whole family of names, which can only be reported.
  Prefix,
};

/// The YAML key that gives a rule its kind and subject.
StringRef keyOf(RuleKind Kind);

struct Example {
  std::string Before;
  /// Absent for a rule that only reports.
  std::optional<std::string> After;
  /// The name under which it is analysed: "example.cpp".
  std::string FileName;
  /// Where it stands in its pack: "aten.yaml:12".
  std::string Place;
};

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

struct ExpressionPattern {
  std::vector<Atom> Match, Replace;
  PatternNode Root;
  /// The types of holes, by name.
  std::map<std::string, std::string> Where;
  /// For each atom of `Match`, the atom of `Replace` that it survives as.
  std::vector<std::optional<unsigned>> Kept;
  /// The atom of `Match` that is the legacy name.
  unsigned Anchor = 0;

  /// The declaration that `Atoms[I]` stands for, where the rule tells: a name stands for itself,
  /// and a member of a typed hole for the member of that type. Otherwise empty.
  std::string declarationOf(ArrayRef<Atom> Atoms, size_t I) const;
  /// Whether `Match[I]` is a name that goes, or that stays and comes to mean something else.
  bool retires(size_t I) const;
};

struct Rule {
  /// "acme/size"
  std::string Id;
  /// "acme.yaml:4"
  std::string Place;
  RuleKind Kind = RuleKind::Method;
  /// "acme::Tensor::size", a header, a prefix, or the text of an expression pattern.
  std::string Subject;

  std::optional<unsigned> Args;
  /// A type for each leading template argument, or "_" for any.
  Strings TemplateArgs;
  Usage Used;
  /// Whether the library lives outside the project, so that a copy inside is the project's own.
  bool External = false;
  /// Whether it ships with the program.
  bool Builtin = false;
  /// Applies only where the library in use has dropped the name.
  bool OnlyIfRemoved = false;
  /// Applies only to a macro's call that lacks its semicolon, and adds that.
  bool NeedsSemicolon = false;

  /// A new name, the text of a replacement, or the headers that replace a header. Empty for other
  /// edits, and absent for a rule that only reports.
  std::optional<Strings> Result;
  std::optional<ExpressionPattern> Pattern;
  std::optional<unsigned> KeepTemplateArgs;
  /// Text to write after the new name, "<float>", and after the call, ".vec()".
  std::string NewTemplateArgs, Append;
  /// The hole that holds a printf format and its arguments.
  std::string FormatHole;
  Strings Includes;
  /// Code that the new code needs, defined once in each file.
  std::string Helper;
  bool RenameDeclaration = false;
  bool RemoveVariable = false;
  /// Whether the new macro has to be a statement of its own.
  bool IsStatement = false;
  /// Whether the header goes only with the last use of its pack's other rules.
  bool Last = false;

  /// Whether the new code is known to use no library template that the old did not.
  bool Exact = false;
  bool Unsafe = false;
  bool OptIn = false;
  /// Whether the code that it finds is still valid.
  bool Advisory = false;
  llvm::VersionTuple Since;

  std::string Why;
  std::string Advice;
  std::vector<Example> Examples;

  StringRef pack() const { return StringRef(Id).split('/').first; }
  /// The token, or header name, that every use of the rule spells.
  StringRef trigger() const;
  bool renames() const;
  bool namesMember() const;
  /// The qualified name of the declaration that a renamed use must reach.
  std::string target() const;
  /// What `Atoms[I]` of a replacement has to reach, where the rule tells.
  std::string declarationOfNew(ArrayRef<Atom> Atoms, size_t I) const;
  /// The old and the new spelling, as messages show them.
  std::string oldSpelling() const;
  std::string newSpelling() const;
};

struct Pack {
  std::string Name;
  /// Code that each example starts with.
  std::string Prelude;
  /// Globs for macros that stringify their arguments only for a message.
  Strings MessageMacros;
  /// Globs for the macros with which code tests the library's version.
  Strings VersionMacros;
  /// A hash of the pack's text.
  uint64_t Digest = 0;
  std::vector<Rule> Rules;
};

} // namespace tensorlift::codemod
