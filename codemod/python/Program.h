// The Python files of a project, of which only those that may matter are ever parsed.
#pragma once

#include "python/Resolver.h"

namespace tensorlift::codemod::python {

/// An expression that may refer to a binding.
struct Mention {
  Node Expression;
  enum CertaintyTy {
    Certain,
    /// It may be something else too.
    Ambiguous,
    /// It has the binding's name, and comes from no file of the project.
    Unresolved,
  } Certainty;
};

class Program : public Resolver {
public:
  Program(ArrayRef<std::string> Paths, const std::function<const SourceFile &(StringRef)> &Open);

  ArrayRef<const SourceFile *> files() const { return Sources; }

  /// The files that spell each of these names, if only in a comment.
  std::vector<const Tree *> filesWith(ArrayRef<StringRef> Words) const;

  /// The uses of a binding in all files, under any name. Imports and aliases are not uses.
  std::vector<Mention> mentionsOf(Node Binding) const;

  /// Whether the expression may be what one of these dotted names is.
  bool refersToAny(Node Expression, ArrayRef<std::string> Names) const;

  /// The calls of a function that has these dotted names.
  std::vector<Node> callsOf(ArrayRef<std::string> Names) const;

  /// Whether the file imports something that is named like an extension module of the project's.
  bool importsExtension(const Tree &File) const;

private:
  /// The files that spell the name with which `Word` starts.
  ArrayRef<const SourceFile *> candidatesFor(StringRef Word) const;

  std::vector<const SourceFile *> Sources;
  /// The files that spell each name. It is filled at the first search.
  mutable llvm::StringMap<llvm::SmallVector<const SourceFile *, 1>> Index;
};

/// "c" for "a.b.c", and for "c".
inline StringRef lastName(StringRef Dotted) { return Dotted.substr(Dotted.rfind('.') + 1); }

} // namespace tensorlift::codemod::python
