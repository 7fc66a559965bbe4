#include "ast/Functions.h"

#include "ast/NameLookup.h"

#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace tensorlift::codemod {

const FunctionDecl *patternOf(const FunctionDecl *Function) {
  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern(/*ForDefinition=*/false);
  return (Pattern ? Pattern : Function)->getCanonicalDecl();
}

bool takes(const FunctionDecl *Function, std::optional<unsigned> Args) {
  return Function && (!Args || (Function->getMinRequiredArguments() <= *Args &&
                                (*Args <= Function->getNumParams() || Function->isVariadic())));
}

bool hasConstOverload(const CXXMethodDecl &Method) {
  return llvm::any_of(Method.getParent()->lookup(Method.getDeclName()), [&](const NamedDecl *D) {
    const auto *Other = dyn_cast_or_null<CXXMethodDecl>(declared(D)->getAsFunction());
    return Other && Other->isConst() && Other->getNumParams() == Method.getNumParams();
  });
}

bool isCopyOrMoveAssignment(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Method && (Method->isCopyAssignmentOperator() || Method->isMoveAssignmentOperator());
}

} // namespace tensorlift::codemod
