#include "parse/Collect.h"

#include "parse/CollectAction.h"
#include "support/Serialize.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

namespace tensorlift::codemod {
namespace {

/// Parses as far as an `#include`, for the errors before it.
class StoppingAction : public CollectAction {
public:
  StoppingAction(const FrontendSetup &Setup, const Query &Asked, const Place &Include)
      : CollectAction(Setup, Asked), Include(Include) {}

  std::vector<Diagnostic> Errors;

private:
  struct Listener : clang::PPCallbacks {
    explicit Listener(StoppingAction &Action) : Action(Action) {}

    void InclusionDirective(clang::SourceLocation Hash, const clang::Token &, StringRef, bool,
                            clang::CharSourceRange, clang::OptionalFileEntryRef, StringRef,
                            StringRef, const clang::Module *, bool,
                            clang::SrcMgr::CharacteristicKind) override {
      const clang::CompilerInstance &Compiler = Action.getCompilerInstance();
      if (placeOfInclude(Hash, Compiler.getSourceManager()) == Action.Include &&
          !std::exchange(Action.IsStopped, true))
        Action.Errors = errorsSoFar(Compiler);
    }

    StoppingAction &Action;
  };

  bool BeginSourceFileAction(clang::CompilerInstance &Compiler) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<Listener>(*this));
    return CollectAction::BeginSourceFileAction(Compiler);
  }

  const Place &Include;
};

bool hasSameErrorsBefore(const PreambleCheck::LateInclude &Include, FrontendSetup Setup,
                         const Query &Asked) {
  Setup.Precompiled.resize(Include.Index);
  StoppingAction Action(Setup, Asked, Include.At);
  runFrontend(Setup, Action);
  return serialize(Action.Errors) == serialize(Include.Errors);
}

} // namespace

Evidence collectEvidence(FrontendSetup &Setup, const Query &Asked) {
  for (;;) {
    CollectAction Action(Setup, Asked);
    std::vector<Diagnostic> Errors = runFrontend(Setup, Action);
    size_t Harmless = Action.HarmlessHeaders;
    for (const PreambleCheck::LateInclude &Include : Action.LateIncludes)
      if (Include.Index < Harmless && !hasSameErrorsBefore(Include, Setup, Asked))
        Harmless = Include.Index;
    if (Harmless == Setup.Precompiled.size())
      return Action.takeEvidence(Errors);
    Setup.Precompiled.resize(Harmless);
  }
}

} // namespace tensorlift::codemod
