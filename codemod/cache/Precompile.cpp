#include "cache/Precompile.h"

#include "ast/IncludedFiles.h"
#include "frontend/MacroTestListener.h"
#include "support/Files.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"

#include <set>

namespace tensorlift::codemod {
namespace {

class PrecompileAction : public clang::GeneratePCHAction {
public:
  explicit PrecompileAction(PrecompiledHeader &Header) : Header(Header) {}

  std::set<std::string> AngledNames, QuotedNames;
  bool MissesHeader = false;
  std::shared_ptr<clang::PCHBuffer> Output = std::make_shared<clang::PCHBuffer>();

private:
  struct Listener : MacroTestListener {
    explicit Listener(PrecompileAction &Action)
        : MacroTestListener(Action.getCompilerInstance().getPreprocessor()), Action(Action),
          SM(PP.getSourceManager()) {}

    bool FileNotFound(StringRef) override { return Action.MissesHeader = true; }

    void InclusionDirective(clang::SourceLocation Loc, const clang::Token &, StringRef Name,
                            bool Angled, clang::CharSourceRange, clang::OptionalFileEntryRef File,
                            StringRef, StringRef, const clang::Module *, bool,
                            clang::SrcMgr::CharacteristicKind Kind) override {
      HasInclude(Loc, Name, Angled, File, Kind);
      if (!File)
        return;
      unsigned To = Action.indexOf(*File);
      clang::OptionalFileEntryRef From = SM.getFileEntryRefForID(SM.getFileID(Loc));
      if (SM.getFileID(Loc) == SM.getMainFileID())
        Action.Header.Headers.push_back(To);
      else if (!From)
        Action.Header.Forced.push_back(To);
      else if (unsigned Index = Action.indexOf(*From); Index != To)
        Action.Header.Includes[Index].push_back(To);
    }

    void HasInclude(clang::SourceLocation Loc, StringRef Name, bool Angled,
                    clang::OptionalFileEntryRef, clang::SrcMgr::CharacteristicKind) override {
      if (Angled)
        Action.AngledNames.insert(Name.str());
      else if (!isFile(joinPath(parentPath(SM.getFilename(SM.getFileLoc(Loc))), Name)))
        Action.QuotedNames.insert(Name.str());
    }

    void macroTested(const clang::IdentifierInfo &Name, clang::SourceLocation Loc) override {
      if (clang::OptionalFileEntryRef File = SM.getFileEntryRefForID(SM.getFileID(Loc)))
        Action.Header.TestedMacros.push_back({Action.indexOf(*File), Name.getName().str()});
    }

    PrecompileAction &Action;
    const clang::SourceManager &SM;
  };

  struct Generator : clang::PCHGenerator {
    Generator(clang::CompilerInstance &Compiler, PrecompileAction &Action)
        : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(),
                       Compiler.getFrontendOpts().OutputFile, /*isysroot=*/"", Action.Output,
                       Compiler.getCodeGenOpts(), /*Extensions=*/{},
                       Compiler.getPreprocessorOpts().AllowPCHWithCompilerErrors,
                       // With them, a header whose time has changed would lose its `#pragma once`.
                       /*IncludeTimestamps=*/false),
          Compiler(Compiler), Header(Action.Header) {}

    bool shouldSkipFunctionBody(clang::Decl *D) override {
      return Header.Bodies == KeptBodies::None || !D->isTemplated();
    }

    void HandleTranslationUnit(clang::ASTContext &Context) override {
      for (const auto &Entry : Compiler.getPreprocessor().getIdentifierTable())
        Header.Vocabulary.append(Entry.getKey()).push_back('\n');
      // Each CUDA parse would load all these functions, though their diagnostics are not stored.
      Compiler.getSema().DeclsToCheckForDeferredDiags.clear();
      // Each parse would load these classes whole. One that uses such a vtable marks it again.
      Compiler.getSema().VTableUses.clear();
      PCHGenerator::HandleTranslationUnit(Context);
    }

    clang::CompilerInstance &Compiler;
    PrecompiledHeader &Header;
  };

  unsigned indexOf(clang::FileEntryRef File) {
    auto [It, IsNew] = Indices.try_emplace(&File.getMapEntry(), Header.Files.size());
    if (IsNew) {
      Header.Files.push_back(graphNameOf(File));
      Header.Includes.emplace_back();
    }
    return It->second;
  }

  /// Writes to memory, since Clang ends the process if its own output does not fit on the disk.
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &Compiler,
                                                        StringRef) override {
    return std::make_unique<Generator>(Compiler, *this);
  }

  bool BeginSourceFileAction(clang::CompilerInstance &Compiler) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<Listener>(*this));
    return GeneratePCHAction::BeginSourceFileAction(Compiler);
  }

  PrecompiledHeader &Header;
  llvm::DenseMap<const clang::FileEntryRef::MapEntry *, unsigned> Indices;
};

} // namespace

void precompile(const FrontendSetup &Setup, PrecompiledHeader &Header,
                function_ref<void(StringRef)> Write) {
  PrecompileAction Action(Header);
  bool IsClean = runFrontend(Setup, Action).empty();
  sortUnique(Header.TestedMacros);
  Header.AngledNames.assign(Action.AngledNames.begin(), Action.AngledNames.end());
  Header.QuotedNames.assign(Action.QuotedNames.begin(), Action.QuotedNames.end());
  if (IsClean && Action.Output->IsComplete && (!Action.MissesHeader || Setup.ForgiveLibraries))
    Write({Action.Output->Data.data(), Action.Output->Data.size()});
}

} // namespace tensorlift::codemod
