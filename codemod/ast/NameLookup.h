// Resolves the names in rules to declarations, so that a rule matches however the code spells them.
#pragma once

#include "support/LLVM.h"

#include "llvm/ADT/StringMap.h"

namespace clang {
class CXXRecordDecl;
class Decl;
class DeclContext;
class NamedDecl;
class QualType;
class Sema;
class SourceLocation;
class TemplateArgument;
} // namespace clang

namespace tensorlift::codemod {

/// What `D` stands for if it is a using-declaration or a class's name for itself. Aliases stay.
const clang::NamedDecl *declared(const clang::NamedDecl *D);

/// Whether both are members of one class, or of instances of one class template.
bool inSameClass(const clang::Decl &A, const clang::Decl &B);

/// With the elements of each pack in its place. Empty unless `Class` is an instance of a template.
std::vector<clang::TemplateArgument> templateArgumentsOf(const clang::CXXRecordDecl *Class);

class NameLookup {
public:
  explicit NameLookup(clang::Sema &S) : S(S) {}

  /// What `QualifiedName` finds from the global namespace.
  ArrayRef<const clang::NamedDecl *> lookup(StringRef QualifiedName);
  /// What `Name` finds when it is written in `Scope`.
  std::vector<const clang::NamedDecl *> lookupFrom(const clang::DeclContext *Scope, StringRef Name);

  /// The innermost namespace around `Loc`, or the translation unit.
  const clang::DeclContext *namespaceAround(clang::SourceLocation Loc);
  /// Whether `Scope::`, written at `Loc`, could find something other than the global `Scope`.
  bool isShadowed(StringRef Scope, clang::SourceLocation Loc);

  /// Whether the name is a declaration or a macro.
  bool isDeclared(StringRef QualifiedName);

  /// Whether `D` is what the name finds: any overload, instantiation, specialisation or override.
  bool denotes(StringRef QualifiedName, const clang::NamedDecl *D);

  /// Whether `D` is another alias, with the same identifier, for the named type.
  bool isSameAlias(StringRef QualifiedName, const clang::NamedDecl *D);

  /// Whether the qualifier `Written`, which may be empty, would at `Loc` find what is in the
  /// namespace `Scope`.
  bool opens(StringRef Written, StringRef Scope, clang::SourceLocation Loc);

  /// Whether `Type` is the named type, is derived from it, or instantiates the named template.
  /// References and outermost qualifiers do not count.
  bool isType(StringRef Name, clang::QualType Type);
  /// The same, but a derived class is another type, and a reference counts if `Name` has one.
  bool isExactType(StringRef Name, clang::QualType Type);

  bool isClass(StringRef Name);

  /// What `->` reaches from a pointer or a smart pointer. Any other type stays as it is.
  clang::QualType behindArrow(clang::QualType Type);
  /// The pointer that an array or a function becomes.
  clang::QualType decayed(clang::QualType Type) const;
  /// The type as a rule would write it.
  std::string print(clang::QualType Type) const;

private:
  /// For a canonical type, whose outermost qualifiers do not count.
  bool isSpelled(StringRef Name, clang::QualType Type);
  bool isSpelledWithConst(StringRef Name, clang::QualType Type);
  bool isInstance(const clang::NamedDecl *Template, ArrayRef<StringRef> Arguments,
                  clang::QualType Type);

  clang::Sema &S;
  llvm::StringMap<std::vector<const clang::NamedDecl *>> Cache;
};

} // namespace tensorlift::codemod
