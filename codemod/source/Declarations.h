// What a header declares outside its classes and functions, judged from its tokens alone.
#pragma once

#include "source/SourceFile.h"

namespace tensorlift::codemod {

struct Declaration {
  enum KindTy { Entity, Macro, UsingDeclaration, Namespace } Kind;
  /// The namespaces around it, without inline ones. One that a macro opens is named "".
  Strings Scope;
};

/// The declarations of `Name` in every branch. One that only announces a class does not count.
/// Macros can mislead it, so a parse has to confirm the answer.
std::vector<Declaration> findDeclarations(const SourceFile &Header, StringRef Name);

} // namespace tensorlift::codemod
