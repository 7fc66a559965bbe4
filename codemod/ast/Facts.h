// From a syntax tree to the plain data of replace/Semantics.h.
#pragma once

#include "ast/Walker.h"

namespace tensorlift::codemod {

TypeFacts describeType(clang::QualType Type, const clang::ASTContext &Context);

/// "ns::f<int>(const ns::T &)", or without `WithParameters` "ns::f<int>".
std::string describeDecl(const clang::ValueDecl &D, bool WithParameters);

/// Fills in the value and the consumers of the expression that `Around` ends with.
void describeResult(Ancestry Around, const clang::ASTContext &Context, const RecordedPP &Recorded,
                    SiteFacts &Out);

/// Adds what becomes of the expression that `Around` ends with at one place where it is evaluated.
void describeOperand(Ancestry Around, bool IsConditional, const clang::ASTContext &Context,
                     const RecordedPP &Recorded, OperandFacts &Out);

} // namespace tensorlift::codemod
