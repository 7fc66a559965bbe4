#include "parse/CollectAction.h"

#include "ast/AnnotatedCalls.h"
#include "ast/Constructs.h"
#include "ast/Deprecations.h"
#include "ast/ExpectedReferences.h"
#include "ast/Hooks.h"
#include "ast/Instantiations.h"
#include "ast/NameLookup.h"
#include "ast/Occurrences.h"
#include "ast/Referents.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

namespace tensorlift::codemod {

class CollectAction::Consumer : public clang::ASTConsumer {
public:
  explicit Consumer(CollectAction &Action) : Action(Action) {}

  bool shouldSkipFunctionBody(clang::Decl *D) override {
    return !Action.Recorded->isInProject(D->getLocation());
  }
  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *D) override {
    if (Action.Asked.ListsInstantiations)
      Action.Instantiated.push_back(D);
    if (Action.Setup.SkipBodies)
      skipPrecompiledBody(D->getTemplateInstantiationPattern());
  }
  bool HandleTopLevelDecl(clang::DeclGroupRef) override { return !Action.IsStopped; }
  void HandleTranslationUnit(clang::ASTContext &Context) override { Action.collect(Context); }

private:
  /// Keeps a template from being instantiated if the parser would have skipped its body.
  void skipPrecompiledBody(clang::FunctionDecl *Pattern) {
    if (Pattern && Pattern->isFromASTFile() && Pattern->doesThisDeclarationHaveABody() &&
        !Pattern->isDefaulted() && !Pattern->getParentFunctionOrMethod() &&
        !clang::isLambdaCallOperator(Pattern) &&
        Action.getCompilerInstance().getSema().canSkipFunctionBody(Pattern))
      Pattern->setHasSkippedBody();
  }

  CollectAction &Action;
};

std::unique_ptr<clang::ASTConsumer>
CollectAction::CreateASTConsumer(clang::CompilerInstance &Compiler, StringRef) {
  if (Asked.ToCheck)
    for (const ExpectedReference &NewName : Asked.ToCheck->References)
      NewNames.insert(lastComponent(NewName.MustReach));
  Recorded.emplace(Compiler.getPreprocessor(), Asked.P, Asked.Rules, [this](StringRef Name) {
    return Asked.ToCheck ? NewNames.contains(Name) : !Asked.Rules.triggeredBy(Name).empty();
  });
  if (!Setup.Precompiled.empty()) {
    auto Callbacks = std::make_unique<PreambleCheck>(
        Setup.Precompiled, Asked.LibraryDirs, Asked.TargetDirs, Compiler, *Recorded, Asked.Rules);
    Preamble = Callbacks.get();
    Compiler.getPreprocessor().addPPCallbacks(std::move(Callbacks));
  }
  return std::make_unique<Consumer>(*this);
}

void CollectAction::collect(clang::ASTContext &Context) {
  if (Preamble) {
    HarmlessHeaders = Preamble->countHarmless();
    LateIncludes = std::move(Preamble->LateIncludes);
  }
  if (IsStopped || HarmlessHeaders != Setup.Precompiled.size())
    return;
  NameLookup Lookup(getCompilerInstance().getSema());
  if (const Checks *ToCheck = Asked.ToCheck) {
    Result.References =
        checkReferences(Context, *Recorded, Lookup, Asked.Rules, ToCheck->References);
    std::vector<TokenRun> Sites = recordSites(ToCheck->Sites, Context, *Recorded);
    if (ToCheck->Referents)
      recordReferents(Sites, Context, *Recorded);
    if (ToCheck->Structure)
      Result.Structure = hashStructure(Context);
  } else {
    recordOccurrences(Context, *Recorded, Lookup, Asked.Rules);
    recordConstructs(Context, *Recorded, Asked.Rules);
    recordDeprecations(Context, *Recorded, Asked.Rules);
    Result.AnnotatedCalls = findAnnotatedCalls(Context, *Recorded);
  }
  if (Preamble && !Setup.SkipBodies && hasHookFor(Setup.Precompiled, Context, *Recorded))
    HarmlessHeaders = 0;
  for (const Rule *R : Asked.Rules.active())
    if (!R->Parent->Builtin && R->matchesName() && Lookup.isDeclared(R->subject()))
      Result.Declared.push_back(R->Id);
  Result.Instantiations = describeLibraryInstances(Instantiated, *Recorded);
  for (auto &[File, Learned] : Recorded->Files)
    Result.Files.push_back(std::move(Learned));
}

std::vector<Diagnostic> CollectAction::diagnosticsWith(ArrayRef<Diagnostic> Errors) const {
  std::vector<Diagnostic> All = Recorded ? Recorded->MissingHeaders : std::vector<Diagnostic>();
  if (Setup.ForgiveLibraries)
    llvm::erase_if(All, std::mem_fn(&Diagnostic::InLibrary));
  llvm::append_range(All, Errors);
  return All;
}

Evidence CollectAction::takeEvidence(ArrayRef<Diagnostic> Errors) {
  Result.Diagnostics = diagnosticsWith(Errors);
  if (Result.Files.empty())
    Result.Failure = Errors.empty() ? "Clang stopped before the end" : Errors.front().Message;
  Result.Full = !Setup.SkipBodies;
  return std::move(Result);
}

} // namespace tensorlift::codemod
