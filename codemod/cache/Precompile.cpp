#include "cache/Precompile.h"

#include "support/Files.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"

#include <set>

namespace tensorlift::codemod {
namespace {

class PrecompileAction : public clang::GeneratePCHAction {
public:
  std::set<std::string> AngledNames, QuotedNames;
  std::string Vocabulary = "\n";
  bool MissesHeader = false;
  std::shared_ptr<clang::PCHBuffer> Output = std::make_shared<clang::PCHBuffer>();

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

  /// Writes to memory, since Clang ends the process if its own output does not fit on the disk.
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &Compiler,
                                                        StringRef) override {
    const clang::FrontendOptions &Options = Compiler.getFrontendOpts();
    return std::make_unique<clang::PCHGenerator>(
        Compiler.getPreprocessor(), Compiler.getModuleCache(), Options.OutputFile, /*isysroot=*/"",
        Output, Compiler.getCodeGenOpts(), Options.ModuleFileExtensions,
        Compiler.getPreprocessorOpts().AllowPCHWithCompilerErrors, Options.IncludeTimestamps);
  }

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

std::optional<HeaderNames> precompile(const FrontendSetup &Setup) {
  PrecompileAction Action;
  if (!runFrontend(Setup, Action).empty() || (Action.MissesHeader && !Setup.ForgiveLibraries))
    return std::nullopt;
  ArrayRef<char> Bytes = Action.Output->Data;
  if (!Action.Output->IsComplete ||
      llvm::errorToBool(writeFile(Setup.WriteHeader, StringRef(Bytes.data(), Bytes.size()))))
    return std::nullopt;
  return HeaderNames{{Action.AngledNames.begin(), Action.AngledNames.end()},
                     {Action.QuotedNames.begin(), Action.QuotedNames.end()},
                     std::move(Action.Vocabulary)};
}

} // namespace tensorlift::codemod
