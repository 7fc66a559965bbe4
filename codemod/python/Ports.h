// What the rules about Python find, and the edits that port it. Each kind of rule has a function
// here, and a file of its own.
#pragma once

#include "python/Program.h"
#include "replace/Edit.h"
#include "rules/Rule.h"

namespace tensorlift::codemod::python {

/// One legacy use.
struct Port {
  const Rule *Matched;
  Node At;
  /// For the message. If one is empty, the rule's is taken.
  std::string Old = {}, New = {};
  /// In the file of `At`.
  std::vector<Edit> Edits = {};
  /// The import statements that the new code needs.
  Strings Imports = {};
  /// Why there is no exact edit. Empty if there is one.
  std::string Obstacle = {};
  /// The ports that have the same node here are made together, or not at all.
  Node Group = {};
};

using Ports = std::vector<Port>;

/// Takes all rules for removed names at once, since one import statement may name several.
Ports portRemovedNames(const Program &Code, ArrayRef<const Rule *> Rules);

/// The tests that this version of the rule's package does not meet.
Ports findRefusals(const Program &Code, const Rule &R, llvm::VersionTuple Version);

Ports port(const Program &Code, const Rule &R, const PythonMatcher::Python2 &Form);
Ports port(const Program &Code, const Rule &R, const PythonMatcher::Flag &Form);
Ports port(const Program &Code, const Rule &R, const PythonMatcher::Shifted &Form);
Ports port(const Program &Code, const Rule &R, const PythonMatcher::TooFewArguments &Form);
Ports port(const Program &Code, const Rule &R, const PythonMatcher::RemovedKeyword &Form);
Ports port(const Program &Code, const Rule &R, const PythonMatcher::ReservedKeyword &Form);
Ports port(const Program &Code, const Rule &R, const PythonMatcher::IntegerDivision &Form);
Ports port(const Program &Code, const Rule &R, const PythonMatcher::Loader &Form);
Ports port(const Program &Code, const Rule &R, const PythonMatcher::Version &Form);
Ports port(const Program &Code, const Rule &R, const PythonMatcher::ReturnedArguments &Form);
Ports port(const Program &Code, const Rule &R, const PythonMatcher::StaticMethods &Form);
Ports port(const Program &Code, const Rule &R, const PythonMatcher::Masks &Form);

inline const Strings &namesOf(const Rule &R) { return R.matcher<PythonMatcher>()->Names; }

inline bool isTargetPackage(StringRef Package, const Rule &R) {
  return StringRef(R.Parent->Library).contains_insensitive(Package);
}

/// Whether the rule is about its target's package, and not about another that clients use with it.
inline bool isAboutTarget(const Rule &R) {
  return isTargetPackage(R.matcher<PythonMatcher>()->package(), R);
}

} // namespace tensorlift::codemod::python
