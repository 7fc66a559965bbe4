// How a rule tells a deprecated overload from the others, also in a client that defines the
// library's deprecation macro away.
#pragma once

#include "derive/Library.h"

namespace tensorlift::codemod {

/// With `_` for a type that depends on a template parameter.
Strings parameterTypesOf(const clang::FunctionDecl &F);

/// Whether `parameter_types` for one of the two may select the other.
bool lookAlike(const clang::FunctionDecl &A, const clang::FunctionDecl &B);

/// Whether `parameter_types` selects `Old` and none of `Current`.
bool differsInParameters(const clang::FunctionDecl &Old,
                         ArrayRef<const clang::FunctionDecl *> Current, const Library &L);

/// Whether every client sees an attribute that deprecates it. One from a macro that is defined
/// under an `#if` can be turned off.
bool isAlwaysMarked(const clang::FunctionDecl &F, const Library &L);

} // namespace tensorlift::codemod
