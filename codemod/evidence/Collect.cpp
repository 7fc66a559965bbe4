#include "evidence/Collect.h"

#include "evidence/Names.h"
#include "evidence/Probes.h"
#include "evidence/Sightings.h"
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

  Evidence Result;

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
    Result.Problems = std::move(Script->MissingHeaders);
  }

  const Project &P;
  const RuleSet &Rules;
  std::optional<ArrayRef<Probe>> Probes;
  llvm::StringSet<> NewNames;
  std::optional<Transcript> Script;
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
  std::vector<Problem> Errors = runFrontend(Setup, Action);
  Evidence Result = std::move(Action.Result);
  if (Setup.ForgiveLibraries)
    llvm::erase_if(Result.Problems, std::mem_fn(&Problem::InLibrary));
  llvm::append_range(Result.Problems, Errors);
  if (Result.Files.empty())
    Result.Failure = Errors.empty() ? "Clang stopped before the end" : Errors.front().Message;
  Result.Full = !Setup.SkipBodies;
  return Result;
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
