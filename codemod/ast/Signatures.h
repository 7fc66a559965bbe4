// Which functions, variables and fields a token is part of the type of.
#pragma once

#include "ast/RecordedPP.h"

namespace clang {
class ASTContext;
class DeclaratorDecl;
} // namespace clang

namespace tensorlift::codemod {

class NameLookup;

/// An edit in such a type has to be made in every declaration of the function or variable, or the
/// program no longer links.
class Signatures {
public:
  Signatures(clang::ASTContext &Context, const RecordedPP &Recorded)
      : Context(Context), Recorded(Recorded) {}

  /// Those whose declared type holds the token or macro call at `Loc`, directly or through the
  /// project's aliases. A method comes with those that it overrides. An explicit instantiation or
  /// specialization, which any use of the type may reach by deduction, is a symbol with no USR.
  std::vector<Symbol> at(clang::SourceLocation Loc);

private:
  class Finder;

  clang::ASTContext &Context;
  const RecordedPP &Recorded;
  /// Built on first use.
  std::optional<llvm::DenseMap<clang::SourceLocation, std::vector<const clang::DeclaratorDecl *>>>
      ByToken;
};

/// Whether the old and the new name of a `Rename` are known to mean the same type or namespace.
bool keepsType(const Rule &R, NameLookup &Lookup);

} // namespace tensorlift::codemod
