#include "ast/Instantiations.h"

#include "clang/AST/ASTContext.h"

namespace tensorlift::codemod {

Strings describeLibraryInstances(ArrayRef<const clang::FunctionDecl *> Instances,
                                 const RecordedPP &Recorded) {
  Strings Names;
  for (const clang::FunctionDecl *Instance : Instances) {
    const clang::FunctionDecl *Written = Instance->getTemplateInstantiationPattern();
    if (!Written || !Written->isDefined() || Recorded.isInProject(Written->getLocation()))
      continue;
    clang::PrintingPolicy Policy = Instance->getASTContext().getPrintingPolicy();
    Policy.AnonymousTagLocations = false;
    llvm::raw_string_ostream Out(Names.emplace_back());
    Instance->getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  }
  sortUnique(Names);
  return Names;
}

} // namespace tensorlift::codemod
