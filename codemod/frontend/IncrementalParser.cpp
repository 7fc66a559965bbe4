#include "frontend/IncrementalParser.h"

#include "frontend/MacroTestListener.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Parse/Parser.h"

using namespace clang;

namespace tensorlift::codemod {

/// Watches for the ways in which reading ahead can differ from the order that the code gives.
class IncrementalParser::OrderChecker : public MacroTestListener {
public:
  explicit OrderChecker(Preprocessor &PP) : MacroTestListener(PP), SM(PP.getSourceManager()) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!File)
      return;
    // The folder counts too: through a link, a header has other neighbours.
    std::pair Key(&File->getFileEntry(), &File->getDir().getDirEntry());
    if (SM.getFileID(Hash) == Ahead)
      Unclaimed.insert(Key);
    else
      Unclaimed.erase(Key);
  }

  void macroTested(const IdentifierInfo &Name, SourceLocation Loc) override {
    if (!Name.hasMacroDefinition() && Ahead.isValid() && !SM.isInSystemHeader(Loc))
      Absent.emplace_back(&Name, SM.getFileID(Loc));
  }

  bool passed() const {
    return Unclaimed.empty() && llvm::none_of(Absent, [&](const auto &Test) {
             const MacroInfo *Macro = PP.getMacroInfo(Test.first);
             // These two kinds would have come earlier.
             return Macro && SM.getFileID(Macro->getDefinitionLoc()) != Test.second &&
                    (Macro->isUsedForHeaderGuard() ||
                     SM.isInSystemHeader(Macro->getDefinitionLoc()));
           });
  }

  /// The includes that are being read ahead, if any.
  FileID Ahead;

private:
  const SourceManager &SM;
  /// The headers that were read ahead, and that the code has not included since.
  llvm::DenseSet<std::pair<const FileEntry *, const DirectoryEntry *>> Unclaimed;
  /// The macros that the project's headers found undefined meanwhile, and where.
  std::vector<std::pair<const IdentifierInfo *, FileID>> Absent;
};

IncrementalParser::IncrementalParser(CompilerInstance &Compiler) : Compiler(Compiler) {
  Preprocessor &PP = Compiler.getPreprocessor();
  auto Callbacks = std::make_unique<OrderChecker>(PP);
  Checker = Callbacks.get();
  PP.addPPCallbacks(std::move(Callbacks));
  Compiler.createSema(TU_Complete, /*CompletionConsumer=*/nullptr);
  Parser = std::make_unique<clang::Parser>(PP, Compiler.getSema(),
                                           Compiler.getFrontendOpts().SkipFunctionBodies != 0);
  PP.EnterMainSourceFile();
  Parser->Initialize();
  Compiler.getSema().ActOnStartOfTranslationUnit();
  const SourceManager &SM = Compiler.getSourceManager();
  IsPaused = parseUpToPause(SM.getLocForStartOfFile(SM.getMainFileID()));
}

IncrementalParser::~IncrementalParser() = default;

bool IncrementalParser::parseUpToPause(SourceLocation First) {
  while (Parser->getCurToken().getLocation() != First)
    if (Parser->ParseTopLevelDecl())
      return false;
  return !Parser->ParseTopLevelDecl();
}

SourceLocation IncrementalParser::enter(const std::string &Text) {
  SourceManager &SM = Compiler.getSourceManager();
  SourceLocation Here = Parser->getCurToken().getLocation();
  FileID Id =
      SM.createFileID(llvm::MemoryBuffer::getMemBufferCopy(Text), SrcMgr::C_User, 0, 0, Here);
  Compiler.getPreprocessor().EnterSourceFile(Id, nullptr, Here);
  return SM.getLocForStartOfFile(Id);
}

bool IncrementalParser::provide(StringRef Path, StringRef Text) {
  SourceManager &SM = Compiler.getSourceManager();
  FileEntryRef File = Compiler.getFileManager().getVirtualFileRef(Path, Text.size(), 0);
  if (SM.hasFileInfo(File))
    return SM.isFileOverridden(File);
  SM.overrideFileContents(File, llvm::MemoryBuffer::getMemBufferCopy(Text, Path));
  return true;
}

bool IncrementalParser::readAhead(ArrayRef<StringRef> Spellings) {
  if (!IsPaused)
    return false;
  std::string Includes;
  for (StringRef Spelling : Spellings)
    Includes += ("#include " + Spelling + "\n").str();
  SourceLocation Start = enter(Includes + Pause.str());
  Checker->Ahead = Compiler.getSourceManager().getFileID(Start);
  IsPaused = parseUpToPause(Start.getLocWithOffset(Includes.size()));
  Checker->Ahead = {};
  if (IsPaused)
    Compiler.getSema().PerformPendingInstantiations(/*LocalOnly=*/false, /*AtEndOfTU=*/false);
  return IsPaused;
}

bool IncrementalParser::define(StringRef Flag) {
  auto [Macro, Value] = Flag.drop_front(2).split('=');
  Definitions += ("#define " + Macro + " " + (Flag.contains('=') ? Value : "1") + "\n").str();
  const IdentifierTable &Identifiers = Compiler.getPreprocessor().getIdentifierTable();
  return Identifiers.find(Macro) == Identifiers.end();
}

bool IncrementalParser::finish(StringRef Path) {
  enter((Definitions + "#include \"" + Path + "\"\n").str());
  for (bool AtEnd = false; !AtEnd;)
    AtEnd = Parser->ParseTopLevelDecl();
  return Checker->passed();
}

} // namespace tensorlift::codemod
