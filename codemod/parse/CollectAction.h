// The frontend action that gathers a parse's evidence.
#pragma once

#include "ast/PreambleCheck.h"
#include "parse/Collect.h"

#include "clang/Frontend/FrontendAction.h"

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace tensorlift::codemod {

class CollectAction : public clang::ASTFrontendAction {
public:
  CollectAction(const FrontendSetup &Setup, const Query &Asked) : Setup(Setup), Asked(Asked) {}

  /// After the parse, how many of the precompiled headers have made no difference. The evidence
  /// counts only if that holds for all.
  size_t HarmlessHeaders = 0;
  std::vector<PreambleCheck::LateInclude> LateIncludes;

  /// Comes after the end of the parse.
  Evidence takeEvidence(ArrayRef<Diagnostic> Errors);

protected:
  /// Adds the missing headers, which are not reported to Clang.
  std::vector<Diagnostic> diagnosticsWith(ArrayRef<Diagnostic> Errors) const;

  const FrontendSetup &Setup;
  std::optional<RecordedPP> Recorded;
  /// Ends the parse at the next declaration, with no evidence.
  bool IsStopped = false;

private:
  class Consumer;

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &Compiler,
                                                        StringRef) override;
  void collect(clang::ASTContext &Context);

  Query Asked;
  /// Owned by the preprocessor.
  PreambleCheck *Preamble = nullptr;
  std::vector<const clang::FunctionDecl *> Instantiated;
  llvm::StringSet<> NewNames;
  Evidence Result;
};

} // namespace tensorlift::codemod
