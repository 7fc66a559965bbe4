// What Clang's errors mean for a port.
#pragma once

#include "support/LLVM.h"

namespace clang {
class Diagnostic;
class NamedDecl;
} // namespace clang

namespace tensorlift::codemod {

/// The qualified name as code spells it, without inline namespaces and template arguments.
std::string spelledNameOf(const clang::NamedDecl &D);

/// The name, with its qualifier, whose declaration or definition the error misses. Empty for other
/// errors.
std::string undeclaredNameOf(const clang::Diagnostic &Error);

/// Whether the error says that a name is declared a second time.
bool isRedeclaration(unsigned Id);

/// Whether g++ or nvcc accepts the code, and Clang goes on as they do.
bool isOnlyClangs(unsigned Id);

} // namespace tensorlift::codemod
