// Recognises a deprecated function in a client that defines the library's deprecation macro away.
#pragma once

namespace clang {
class FunctionDecl;
} // namespace clang

namespace tensorlift::codemod {

/// Whether no overload has the attribute, and this one is declared with a macro such as
/// ACME_DEPRECATED.
bool hasHiddenDeprecation(const clang::FunctionDecl &Function);

} // namespace tensorlift::codemod
