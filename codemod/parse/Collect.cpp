#include "parse/Collect.h"

#include "ast/AnnotatedCalls.h"
#include "ast/Constructs.h"
#include "ast/Deprecations.h"
#include "ast/ExpectedReferences.h"
#include "ast/Hooks.h"
#include "ast/Instantiations.h"
#include "ast/NameLookup.h"
#include "ast/Occurrences.h"
#include "ast/PreambleCheck.h"
#include "ast/Referents.h"
#include "frontend/IncrementalParser.h"
#include "support/Files.h"
#include "support/Serialize.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

namespace tensorlift::codemod {
namespace {

bool redeclaresOldName(const FileEvidence &File) {
  return llvm::any_of(File.Occurrences, [](auto &S) { return !S.Redeclarations.empty(); });
}

class CollectAction : public clang::ASTFrontendAction {
public:
  CollectAction(const FrontendSetup &Setup, const Query &Asked) : Setup(Setup), Asked(Asked) {}

  /// After the parse, how many of the precompiled headers have made no difference. There is
  /// evidence only if that holds for all.
  size_t HarmlessHeaders = 0;
  std::vector<PreambleCheck::LateInclude> LateIncludes;

  /// Comes after the end of the parse.
  Evidence takeEvidence(ArrayRef<Diagnostic> Errors) {
    Result.Diagnostics = diagnosticsWith(Errors);
    if (Result.Files.empty())
      Result.Failure = Errors.empty() ? "Clang stopped before the end" : Errors.front().Message;
    Result.Full = !Setup.SkipBodies;
    return std::move(Result);
  }

protected:
  std::vector<Diagnostic> diagnosticsWith(ArrayRef<Diagnostic> Errors) const {
    std::vector<Diagnostic> All = Recorded ? Recorded->MissingHeaders : std::vector<Diagnostic>();
    if (Setup.ForgiveLibraries)
      llvm::erase_if(All, std::mem_fn(&Diagnostic::InLibrary));
    llvm::append_range(All, Errors);
    return All;
  }

  const FrontendSetup &Setup;
  std::optional<RecordedPP> Recorded;
  /// Ends the parse at the next declaration, with no evidence.
  bool IsStopped = false;

private:
  struct Consumer : clang::ASTConsumer {
    explicit Consumer(CollectAction &Action) : Action(Action) {}

    bool shouldSkipFunctionBody(clang::Decl *D) override {
      return !Action.Recorded->isInProject(D->getLocation());
    }
    void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *D) override {
      if (Action.Asked.ListsInstantiations)
        Action.Instantiated.push_back(D);
      if (Action.Setup.SkipBodies)
        Action.skipPrecompiledBody(D->getTemplateInstantiationPattern());
    }
    bool HandleTopLevelDecl(clang::DeclGroupRef) override { return !Action.IsStopped; }
    void HandleTranslationUnit(clang::ASTContext &Context) override { Action.collect(Context); }

    CollectAction &Action;
  };

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &Compiler,
                                                        StringRef) override {
    if (Asked.ToCheck)
      for (const ExpectedReference &NewName : Asked.ToCheck->References)
        NewNames.insert(lastComponent(NewName.MustReach));
    Recorded.emplace(Compiler.getPreprocessor(), Asked.P, Asked.Rules, [this](StringRef Name) {
      return Asked.ToCheck ? NewNames.contains(Name) : !Asked.Rules.triggeredBy(Name).empty();
    });
    if (!Setup.Precompiled.empty()) {
      auto Callbacks = std::make_unique<PreambleCheck>(Setup.Precompiled, Asked.LibraryDirs,
                                                       Compiler, *Recorded, Asked.Rules);
      Preamble = Callbacks.get();
      Compiler.getPreprocessor().addPPCallbacks(std::move(Callbacks));
    }
    return std::make_unique<Consumer>(*this);
  }

  /// Keeps a template from being instantiated if the parser would have skipped its body.
  void skipPrecompiledBody(clang::FunctionDecl *Pattern) {
    if (Pattern && Pattern->isFromASTFile() && Pattern->doesThisDeclarationHaveABody() &&
        !Pattern->isDefaulted() && !Pattern->getParentFunctionOrMethod() &&
        !clang::isLambdaCallOperator(Pattern) &&
        getCompilerInstance().getSema().canSkipFunctionBody(Pattern))
      Pattern->setHasSkippedBody();
  }

  void check(const Checks &ToCheck, clang::ASTContext &Context, NameLookup &Lookup) {
    Result.References =
        checkReferences(Context, *Recorded, Lookup, Asked.Rules, ToCheck.References);
    std::vector<TokenRun> Sites = recordSites(ToCheck.Sites, Context, *Recorded);
    if (ToCheck.Referents)
      recordReferents(Sites, Context, *Recorded);
    if (ToCheck.Structure)
      Result.Structure = hashStructure(Context);
  }

  void collect(clang::ASTContext &Context) {
    if (Preamble) {
      HarmlessHeaders = Preamble->countHarmless();
      LateIncludes = std::move(Preamble->LateIncludes);
      if (!Setup.SkipBodies && hasHookFor(Setup.Precompiled, Context, *Recorded))
        HarmlessHeaders = 0;
    }
    if (IsStopped || HarmlessHeaders != Setup.Precompiled.size())
      return;
    NameLookup Lookup(getCompilerInstance().getSema());
    if (Asked.ToCheck) {
      check(*Asked.ToCheck, Context, Lookup);
    } else {
      recordOccurrences(Context, *Recorded, Lookup, Asked.Rules);
      recordConstructs(Context, *Recorded, Asked.Rules);
      recordDeprecations(Context, *Recorded, Asked.Rules);
      Result.AnnotatedCalls = findAnnotatedCalls(Context, *Recorded);
      // Any of a library's functions may call an override or a hook, and not only a template.
      if (!Setup.SkipBodies && !Setup.Precompiled.empty() &&
          Setup.Precompiled.front()->Bodies != KeptBodies::All &&
          llvm::any_of(llvm::make_second_range(Recorded->Files), redeclaresOldName))
        HarmlessHeaders = 0;
    }
    for (const Rule *R : Asked.Rules.active())
      if (!R->Parent->Builtin && R->matchesName() && Lookup.isDeclared(R->subject()))
        Result.Declared.push_back(R->Id);
    Result.Instantiations = describeLibraryInstances(Instantiated, *Recorded);
    for (auto &[File, Learned] : Recorded->Files)
      Result.Files.push_back(std::move(Learned));
  }

  Query Asked;
  /// Owned by the preprocessor.
  PreambleCheck *Preamble = nullptr;
  std::vector<const clang::FunctionDecl *> Instantiated;
  llvm::StringSet<> NewNames;
  Evidence Result;
};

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

class PausingAction : public CollectAction, PausedParse {
public:
  PausingAction(const FrontendSetup &Setup, const Query &Asked,
                function_ref<void(PausedParse &)> Resume)
      : CollectAction(Setup, Asked), Resume(Resume) {}

private:
  void ExecuteAction() override {
    IncrementalParser Started(getCompilerInstance());
    Steps = &Started;
    Resume(*this);
    Steps = nullptr;
  }

  bool allErrors(function_ref<bool(const Diagnostic &)> Hold) const {
    return llvm::all_of(diagnosticsWith(errorsSoFar(getCompilerInstance())),
                        [&](const Diagnostic &E) { return E.Harmless || Hold(E); });
  }

  bool readAhead(ArrayRef<const GuardedHeader *> Headers, const Overlay &Files) override {
    std::vector<StringRef> Spellings;
    for (const GuardedHeader *Header : Headers) {
      if (!Header->Spelling.empty())
        Spellings.emplace_back(Header->Spelling);
      for (const SourceFile *File : Header->Reaches)
        if (auto It = Files.find(File->Path);
            It != Files.end() && !Steps->provide(It->first, It->second))
          return false;
    }
    // Hashing the inputs here spares each fork from doing so.
    return Steps->readAhead(Spellings) && allErrors([](const Diagnostic &) { return false; }) &&
           (!Setup.Recorder || Setup.Recorder->inputs());
  }

  std::optional<Evidence> finish(const FrontendSetup &Own) override {
    llvm::StringSet<> Early;
    for (const SourceFile *File : llvm::make_first_range(Recorded->Files))
      Early.insert(File->Path);
    for (const auto &[Path, Text] : Own.Files)
      if (!Steps->provide(Path, Text))
        return std::nullopt;
    for (StringRef Flag : llvm::drop_end(Own.Command))
      if (llvm::count(Own.Command, Flag) > llvm::count(Setup.Command, Flag) && !Steps->define(Flag))
        return std::nullopt;
    // A file that was not read ahead sees all that it would have seen, so its errors are its own.
    auto IsGenuine = [&](const Diagnostic &E) {
      return !E.InLibrary && !E.Trail.empty() && Own.Files.contains(E.Trail.front().Path) &&
             !Early.contains(E.Trail.front().Path);
    };
    if (!Steps->finish(Own.Command.back()) || !allErrors(IsGenuine))
      return std::nullopt;
    clang::CompilerInstance &Compiler = getCompilerInstance();
    Compiler.getASTConsumer().HandleTranslationUnit(Compiler.getASTContext());
    if (HarmlessHeaders != Setup.Precompiled.size() || !LateIncludes.empty())
      return std::nullopt;
    Own.forgetOwnFiles();
    return takeEvidence(errorsSoFar(Compiler));
  }

  function_ref<void(PausedParse &)> Resume;
  IncrementalParser *Steps = nullptr;
};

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

void beginParse(FrontendSetup Setup, const Query &Asked, function_ref<void(PausedParse &)> Resume) {
  // Among the program's own files, it is not taken for one of the project's.
  Setup.Command.back() = resourcePath("paused-parse");
  Setup.Files[Setup.Command.back()] = IncrementalParser::Pause;
  PausingAction Action(Setup, Asked, Resume);
  runFrontend(Setup, Action);
}

} // namespace tensorlift::codemod
