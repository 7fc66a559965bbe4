#include "parse/PausedParse.h"

#include "frontend/IncrementalParser.h"
#include "parse/CollectAction.h"
#include "support/Files.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"

namespace tensorlift::codemod {
namespace {

class PausingAction : public CollectAction, PausedParse {
public:
  PausingAction(const FrontendSetup &Setup, const Query &Asked,
                function_ref<void(PausedParse &)> Resume)
      : CollectAction(Setup, Asked), Resume(Resume) {}

private:
  void ExecuteAction() override {
    IncrementalParser Started(getCompilerInstance());
    Parser = &Started;
    Resume(*this);
    Parser = nullptr;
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
            It != Files.end() && !Parser->provide(It->first, It->second))
          return false;
    }
    // Hashing the inputs here spares each fork from doing so.
    return Parser->readAhead(Spellings) && allErrors([](const Diagnostic &) { return false; }) &&
           (!Setup.Recorder || Setup.Recorder->inputs());
  }

  std::optional<Evidence> finish(const FrontendSetup &Own) override {
    llvm::StringSet<> Early;
    for (const SourceFile *File : llvm::make_first_range(Recorded->Files))
      Early.insert(File->Path);
    for (const auto &[Path, Text] : Own.Files)
      if (!Parser->provide(Path, Text))
        return std::nullopt;
    for (StringRef Flag : llvm::drop_end(Own.Command))
      if (llvm::count(Own.Command, Flag) > llvm::count(Setup.Command, Flag) &&
          !Parser->define(Flag))
        return std::nullopt;
    // A file that was not read ahead sees all that it would have seen, so its errors are its own.
    auto IsGenuine = [&](const Diagnostic &E) {
      return !E.InLibrary && !E.Trail.empty() && Own.Files.contains(E.Trail.front().Path) &&
             !Early.contains(E.Trail.front().Path);
    };
    if (!Parser->finish(Own.Command.back()) || !allErrors(IsGenuine))
      return std::nullopt;
    clang::CompilerInstance &Compiler = getCompilerInstance();
    Compiler.getASTConsumer().HandleTranslationUnit(Compiler.getASTContext());
    if (HarmlessHeaders != Setup.Precompiled.size() || !LateIncludes.empty())
      return std::nullopt;
    Own.forgetOwnFiles();
    return takeEvidence(errorsSoFar(Compiler));
  }

  function_ref<void(PausedParse &)> Resume;
  IncrementalParser *Parser = nullptr;
};

} // namespace

void beginParse(FrontendSetup Setup, const Query &Asked, function_ref<void(PausedParse &)> Resume) {
  // Among the program's own files, it is not taken for one of the project's.
  Setup.Command.back() = resourcePath("paused-parse");
  Setup.Files[Setup.Command.back()] = IncrementalParser::Pause;
  PausingAction Action(Setup, Asked, Resume);
  runFrontend(Setup, Action);
}

} // namespace tensorlift::codemod
