#include "evidence/Collect.h"

#include "evidence/Names.h"
#include "evidence/Probes.h"
#include "evidence/Sightings.h"
#include "evidence/Stepper.h"
#include "support/Files.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclBase.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"

#include <set>

namespace tensorlift::codemod {
namespace {

class CollectAction : public clang::ASTFrontendAction {
public:
  CollectAction(const Project &P, const RuleSet &Rules, std::optional<ArrayRef<Probe>> Probes)
      : P(P), Rules(Rules), Probes(Probes) {}

  /// Comes after the end of the parse.
  Evidence takeEvidence(ArrayRef<Problem> Errors, const FrontendSetup &Setup) {
    Result.Problems = problemsWith(Errors, Setup);
    if (Result.Files.empty())
      Result.Failure = Errors.empty() ? "Clang stopped before the end" : Errors.front().Message;
    Result.Full = !Setup.SkipBodies;
    return std::move(Result);
  }

protected:
  std::vector<Problem> problemsWith(ArrayRef<Problem> Errors, const FrontendSetup &Setup) const {
    std::vector<Problem> All = Script ? Script->MissingHeaders : std::vector<Problem>();
    if (Setup.ForgiveLibraries)
      llvm::erase_if(All, std::mem_fn(&Problem::InLibrary));
    llvm::append_range(All, Errors);
    return All;
  }

  std::optional<Transcript> Script;

private:
  struct Consumer : clang::ASTConsumer {
    explicit Consumer(CollectAction &Action) : Action(Action) {}

    bool shouldSkipFunctionBody(clang::Decl *D) override {
      return !Action.Script->isInProject(D->getLocation());
    }
    void HandleTranslationUnit(clang::ASTContext &Context) override { Action.collect(Context); }

    CollectAction &Action;
  };

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &Compiler,
                                                        StringRef) override {
    for (const Probe &NewName : Probes.value_or(ArrayRef<Probe>()))
      NewNames.insert(lastComponent(NewName.MustReach));
    Script.emplace(Compiler.getPreprocessor(), P, Rules, [this](StringRef Name) {
      return Probes ? NewNames.contains(Name) : !Rules.triggeredBy(Name).empty();
    });
    return std::make_unique<Consumer>(*this);
  }

  void collect(clang::ASTContext &Context) {
    Names Lookup(getCompilerInstance().getSema());
    if (Probes)
      Result.Probes = checkProbes(Context, *Script, Lookup, Rules, *Probes);
    else
      recordSightings(Context, *Script, Lookup, Rules);
    for (const Rule *R : Rules.active())
      if (!R->Builtin && R->Kind <= RuleKind::Macro && Lookup.isDeclared(R->Subject))
        Result.Declared.push_back(R->Id);
    for (auto &[File, Seen] : Script->Files)
      Result.Files.push_back(std::move(Seen));
  }

  const Project &P;
  const RuleSet &Rules;
  std::optional<ArrayRef<Probe>> Probes;
  llvm::StringSet<> NewNames;
  Evidence Result;
};

class PausingAction : public CollectAction, PausedParse {
public:
  PausingAction(const FrontendSetup &Setup, const Project &P, const RuleSet &Rules,
                std::optional<ArrayRef<Probe>> Probes, function_ref<void(PausedParse &)> Resume)
      : CollectAction(P, Rules, Probes), Setup(Setup), Resume(Resume) {}

private:
  void ExecuteAction() override {
    Stepper Started(getCompilerInstance());
    Steps = &Started;
    Resume(*this);
    Steps = nullptr;
  }

  bool allErrors(function_ref<bool(const Problem &)> Hold) const {
    return llvm::all_of(problemsWith(errorsSoFar(getCompilerInstance()), Setup),
                        [&](const Problem &E) { return E.Harmless || Hold(E); });
  }

  bool readAhead(ArrayRef<const GuardedHeader *> Headers, const Overlay &Files) override {
    std::vector<StringRef> Spellings;
    for (const GuardedHeader *Header : Headers) {
      Spellings.emplace_back(Header->Spelling);
      for (const SourceFile *File : Header->Reaches)
        if (auto It = Files.find(File->Path);
            It != Files.end() && !Steps->provide(It->first, It->second))
          return false;
    }
    // Hashing the inputs here spares each fork from doing so.
    return Steps->readAhead(Spellings) && allErrors([](const Problem &) { return false; }) &&
           (!Setup.Recorder || Setup.Recorder->inputs());
  }

  std::optional<Evidence> finish(const FrontendSetup &Own) override {
    llvm::StringSet<> Early;
    for (const SourceFile *File : llvm::make_first_range(Script->Files))
      Early.insert(File->Path);
    for (const auto &[Path, Text] : Own.Files)
      if (!Steps->provide(Path, Text))
        return std::nullopt;
    for (StringRef Flag : llvm::drop_end(Own.Command))
      if (llvm::count(Own.Command, Flag) > llvm::count(Setup.Command, Flag) && !Steps->define(Flag))
        return std::nullopt;
    // A file that was not read ahead sees all that it would have seen, so its errors are its own.
    auto IsGenuine = [&](const Problem &E) {
      return !E.InLibrary && !E.Trail.empty() && Own.Files.contains(E.Trail.front().Path) &&
             !Early.contains(E.Trail.front().Path);
    };
    if (!Steps->finish(Own.Command.back()) || !allErrors(IsGenuine))
      return std::nullopt;
    clang::CompilerInstance &Compiler = getCompilerInstance();
    Compiler.getASTConsumer().HandleTranslationUnit(Compiler.getASTContext());
    Own.forgetOwnFiles();
    return takeEvidence(errorsSoFar(Compiler), Setup);
  }

  const FrontendSetup &Setup;
  function_ref<void(PausedParse &)> Resume;
  Stepper *Steps = nullptr;
};

class PrecompileAction : public clang::GeneratePCHAction {
public:
  std::set<std::string> AngledNames, QuotedNames;
  std::string Vocabulary = "\n";
  bool MissesHeader = false;

private:
  struct Listener : clang::PPCallbacks {
    explicit Listener(PrecompileAction &Action) : Action(Action) {}

    bool FileNotFound(StringRef) override { return Action.MissesHeader = true; }

    void InclusionDirective(clang::SourceLocation Loc, const clang::Token &, StringRef Name,
                            bool Angled, clang::CharSourceRange, clang::OptionalFileEntryRef File,
                            StringRef, StringRef, const clang::Module *, bool,
                            clang::SrcMgr::CharacteristicKind Kind) override {
      HasInclude(Loc, Name, Angled, File, Kind);
    }

    void HasInclude(clang::SourceLocation Loc, StringRef Name, bool Angled,
                    clang::OptionalFileEntryRef, clang::SrcMgr::CharacteristicKind) override {
      const clang::SourceManager &SM = Action.getCompilerInstance().getSourceManager();
      if (Angled)
        Action.AngledNames.insert(Name.str());
      else if (!isFile(joinPath(parentPath(SM.getFilename(SM.getFileLoc(Loc))), Name)))
        Action.QuotedNames.insert(Name.str());
    }

    PrecompileAction &Action;
  };

  bool BeginSourceFileAction(clang::CompilerInstance &Compiler) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<Listener>(*this));
    return GeneratePCHAction::BeginSourceFileAction(Compiler);
  }

  void EndSourceFileAction() override {
    for (const auto &Entry : getCompilerInstance().getPreprocessor().getIdentifierTable())
      Vocabulary.append(Entry.getKey()).push_back('\n');
    GeneratePCHAction::EndSourceFileAction();
  }
};

} // namespace

Evidence collectEvidence(const FrontendSetup &Setup, const Project &P, const RuleSet &Rules,
                         std::optional<ArrayRef<Probe>> Probes) {
  CollectAction Action(P, Rules, Probes);
  return Action.takeEvidence(runFrontend(Setup, Action), Setup);
}

void beginParse(FrontendSetup Setup, const Project &P, const RuleSet &Rules,
                std::optional<ArrayRef<Probe>> Probes, function_ref<void(PausedParse &)> Resume) {
  // Among the program's own files, it is not taken for one of the project's.
  Setup.Command.back() = resourcePath("paused-parse");
  Setup.Files[Setup.Command.back()] = Stepper::Pause;
  PausingAction Action(Setup, P, Rules, Probes, Resume);
  runFrontend(Setup, Action);
}

std::optional<HeaderNames> precompile(const FrontendSetup &Setup) {
  PrecompileAction Action;
  if (!runFrontend(Setup, Action).empty() || (Action.MissesHeader && !Setup.ForgiveLibraries))
    return std::nullopt;
  return HeaderNames{{Action.AngledNames.begin(), Action.AngledNames.end()},
                     {Action.QuotedNames.begin(), Action.QuotedNames.end()},
                     std::move(Action.Vocabulary)};
}

} // namespace tensorlift::codemod
