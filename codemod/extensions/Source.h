// What the steps that translate one unit share. Each walks its syntax tree and tells the editor:
//
//   portHandles   the old API's types, null pointers and context
//   portLifetimes its counting of references
//   portCalls     its functions and fields
//   portDialect   what C++ refuses, or reads differently from C
//   portKeywords  the words that C++ reserves or spells differently
//   checkSkipped  the branches that the preprocessor left out
#pragma once

#include "extensions/Editor.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod::extensions {

class Source {
public:
  Source(clang::ASTContext &Context, const CApi &Api, const Project &P, const RuleSet &Rules);

  clang::ASTContext &Context;
  const CApi &Api;
  Editor Edits;
  /// All of the project's own, parents first.
  std::vector<const clang::Decl *> Declarations;
  std::vector<const clang::Stmt *> Statements;
  /// The calls that `portLifetimes` has dealt with, and those that may assign their first argument.
  llvm::DenseSet<const clang::CallExpr *> Gone, Rebinding;

  /// The old API's name for what the type points to. Empty if it is no handle.
  StringRef handleOf(clang::QualType Type) const;
  bool isHandle(const clang::Expr &E) const { return !handleOf(E.getType()).empty(); }
  bool isContext(clang::QualType Type) const;
  bool isOldName(StringRef Name) const { return OldNames.match(Name); }
  bool isNull(const clang::Expr &E) const;

  /// Null for anything but a call or a field of the old API that has a translation.
  const Translation *translationOf(const clang::Stmt *S) const;
  /// The arguments of a call, without the context.
  std::vector<const clang::Expr *> operandsOf(const clang::CallExpr &Call) const;
  /// Whether it does nothing but give a value.
  bool isPure(const clang::Stmt &S) const;

  /// Null for the initialiser of a variable outside a function.
  const clang::Stmt *parentOf(const clang::Stmt &S) const { return Parents.lookup(&S); }
  /// The nearest parent that is no implicit conversion or pair of parentheses.
  const clang::Stmt *userOf(const clang::Stmt &S) const;
  /// Whether it is a whole statement of a block, a branch or a loop.
  bool isStatement(const clang::Stmt &S) const;

private:
  void collect(const clang::Decl &D);
  void collect(const clang::Stmt &S, const clang::Stmt *Parent);

  const RuleSet &Rules;
  llvm::Regex OldNames;
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> Parents;
  /// Those that other rules give, by the old name.
  mutable llvm::StringMap<std::optional<Translation>> Borrowed;
};

/// The variable that the expression is, or null.
const clang::VarDecl *variableOf(const clang::Expr *E);

/// The type as C++ spells it.
std::string spell(clang::QualType Type, const clang::ASTContext &Context);

void portHandles(Source &S);
void portLifetimes(Source &S);
void portCalls(Source &S);
void portDialect(Source &S);
void portKeywords(Source &S, ArrayRef<const SourceFile *> Files);
void checkSkipped(Source &S, ArrayRef<const SourceFile *> Files,
                  ArrayRef<clang::SourceRange> Skipped);

/// The name, or another one if it is a keyword in C++.
std::string nameInCxx(StringRef Name);

} // namespace tensorlift::codemod::extensions
