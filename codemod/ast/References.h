// Finds what each watched identifier names, in every expansion and instantiation.
#pragma once

#include "ast/RecordedPP.h"

#include "clang/AST/DeclBase.h"
#include "clang/AST/Stmt.h"
#include "clang/AST/TemplateBase.h"

namespace tensorlift::codemod {

class NameLookup;

/// The nodes around a name, the outermost first.
using Ancestor = llvm::PointerUnion<const clang::Stmt *, const clang::Decl *>;
using Ancestry = ArrayRef<Ancestor>;

/// The node if it is a `T`, which is a kind of statement or declaration.
template <typename T>
const T *nodeAs(Ancestor Node) {
  using Base = std::conditional_t<std::is_base_of_v<clang::Decl, T>, clang::Decl, clang::Stmt>;
  return dyn_cast_or_null<T>(dyn_cast<const Base *>(Node));
}

template <typename T>
const T *lastAs(Ancestry Around) {
  return Around.empty() ? nullptr : nodeAs<T>(Around.back());
}

struct Reference {
  clang::SourceLocation Loc;
  StringRef Name;
  /// Several for an overload set; none if the name depends on a template parameter.
  std::vector<const clang::NamedDecl *> Targets;
  /// Ends with the expression or declaration that holds the name.
  Ancestry Around = {};
  std::vector<clang::TemplateArgumentLoc> TemplateArgs = {};
  /// How many arguments it is called with, if it is called.
  std::optional<unsigned> CallArgs = {};
  /// For a member that its class does not have, the type of the object.
  clang::QualType MissingFrom = {};
  /// Whether lookup found nothing, and no instantiation can change that.
  bool IsUndeclared = false;
  bool IsDeclaration = false;
  /// Whether it stands in a `decltype`, `requires` or `noexcept` that can select an overload.
  bool InDetection = false;
  /// Whether it is called, and the call is the operand of a `decltype`.
  bool InDecltype = false;
  /// Whether an instantiation may find something else, by its arguments or in a specialisation.
  bool IsTentative = false;

  /// Whether it stands in a template's own text and not in an instantiation.
  bool isInTemplate() const;
};

/// The top-level declarations outside library headers.
std::vector<clang::Decl *> projectDecls(clang::ASTContext &Context, const RecordedPP &Recorded);

/// Reports each reference in the project's own declarations, and then calls `Unexplained` with the
/// index of each watched token that no node accounts for.
void walkReferences(clang::ASTContext &Context, const RecordedPP &Recorded, NameLookup &Lookup,
                    function_ref<void(const Reference &)> Found,
                    function_ref<void(unsigned)> Unexplained);

} // namespace tensorlift::codemod
