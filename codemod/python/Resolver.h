// What a name or a chain of attributes refers to, through imports and across the project's files.
#pragma once

#include "python/Bindings.h"

#include "llvm/ADT/StringMap.h"

#include <functional>
#include <set>

namespace tensorlift::codemod::python {

/// One thing that an expression may be. If all three are empty, nothing is known of it.
struct Referent {
  /// The name that it is imported by, whatever it is called here: "os.path.join", "builtins.len".
  std::string Name = {};
  /// For a module or package of the project, its path without ".py" or "/__init__.py".
  std::string Module = {};
  /// For anything else of the project's, its binding, such as the name in `class Name`.
  Node Binding = {};

  bool operator==(const Referent &) const = default;
};

using Referents = std::vector<Referent>;

class Resolver {
public:
  /// `Paths` are the project's files, and `Open` gives one. The default knows no other file.
  Resolver() = default;
  Resolver(ArrayRef<std::string> Paths, std::function<const SourceFile &(StringRef)> Open);

  /// Takes a name, an attribute, or a binding. Follows `alias = name`. There are several answers if
  /// a variable is bound more than once, or if a star import may have brought it.
  Referents resolve(Node Expression) const;

  /// Whether the expression may be what this dotted name is.
  bool refersTo(Node Expression, StringRef Name) const;

  /// What `import Dotted` gives in this file. The name may start with dots.
  Referents findModule(StringRef Dotted, const SourceFile &Importer) const;

  /// What the file's star imports give this name. For a module outside the project, may give it.
  Referents resolveStarred(const Tree &File, StringRef Name) const;

private:
  Referents resolveBindings(ArrayRef<Node> Bindings) const;
  Referents resolveBinding(Node Binding) const;
  Referents resolveMember(const Referents &Objects, StringRef Name) const;
  const Tree *treeOf(StringRef Module) const;

  std::function<const SourceFile &(StringRef)> Open;
  /// The file of each module. Empty for a folder without `__init__.py`.
  llvm::StringMap<std::string> Files;
  /// The modules, by the last part of their names.
  llvm::StringMap<Strings> ByName;
  /// What is being looked up, since modules may import each other.
  mutable std::set<std::pair<Node, StringRef>> Pending;
};

/// A dotted name or a relative import, without any blanks in it.
std::string dottedName(Node Name);

} // namespace tensorlift::codemod::python
