#include "ast/RecordedPP.h"

#include "frontend/DeprecationMarks.h"
#include "frontend/Frontend.h"
#include "support/Files.h"

#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/xxhash.h"

namespace tensorlift::codemod {

using clang::FileID;
using clang::SourceLocation;
namespace tok = clang::tok;

class RecordedPP::Listener : public clang::PPCallbacks {
public:
  explicit Listener(RecordedPP &Out) : Out(Out), SM(Out.sources()), Rules(Out.Rules) {}

  void LexedFileChanged(FileID Id, LexedFileChangeReason Reason, clang::SrcMgr::CharacteristicKind,
                        FileID, SourceLocation) override {
    const SourceFile *File = Out.fileOf(Id);
    Out.LexingProject = File != nullptr;
    if (!File || Reason != LexedFileChangeReason::EnterFile)
      return;
    FileEvidence &InFile = Out.Files[File];
    InFile.Path = File->Path;
    if (InFile.TimesEntered++ == 0)
      InFile.ContentHash = llvm::xxh3_64bits(SM.getBufferData(Id));
  }

  void SourceRangeSkipped(clang::SourceRange Range, SourceLocation LastDirective) override {
    if (const SourceFile *File = Out.fileOf(SM.getFileID(Range.getBegin())))
      Out.Files[File].Skipped.push_back(
          {SM.getFileOffset(Range.getBegin()), SM.getFileOffset(LastDirective)});
  }

  /// Clang's own error is fatal, and would silently stop all template instantiation.
  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation, const clang::Token &, StringRef Name, bool,
                          clang::CharSourceRange NameRange, clang::OptionalFileEntryRef File,
                          StringRef, StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind Kind) override {
    const Rule *Retired = Out.LexingProject ? ruleForHeader(Name) : nullptr;
    // A neighbour may include it by a shorter or a relative path.
    if (Out.LexingProject && File && !Retired)
      for (StringRef Path = File->getName(); !Retired && Path.contains('/');)
        if (Path = Path.split('/').second; Path.contains('/'))
          Retired = ruleForHeader(Path);
    if (Retired) {
      bool Own = File && !clang::SrcMgr::isSystem(Kind);
      Out.Inclusions.push_back({NameRange.getBegin(), Name.str(), Retired,
                                Own ? &Out.P.file(File->getName()) : nullptr,
                                !File || Rules.targetOf(*Retired).Compat.holds(File->getName())});
    } else if (!File) {
      Out.MissingHeaders.push_back(
          diagnosticAt(NameRange.getBegin(), SM, "'" + Name.str() + "' file not found"));
      Out.MissingHeaders.back().MissingHeader = Name;
    }
  }

  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &Definition,
                    clang::SourceRange Call, const clang::MacroArgs *Arguments) override {
    const clang::MacroInfo *Macro = Definition.getMacroInfo();
    if (!Out.LexingProject || !Macro)
      return;
    noteIfDeprecated(Name, *Macro);
    if (Out.isWatched(Name)) {
      Out.MacroUses.push_back({Name, Macro->getDefinitionLoc(), Call.getEnd()});
      WatchedMacros[Name.getLocation()] = Name;
    }
    if (Arguments)
      noteQuotations(Name, *Macro, *Arguments);
  }

  void Defined(const clang::Token &Name, const clang::MacroDefinition &Definition,
               clang::SourceRange) override {
    const clang::MacroInfo *Macro = Definition.getMacroInfo();
    if (Macro && Out.LexingProject && Name.getLocation().isFileID())
      noteIfDeprecated(Name, *Macro);
    if (!Macro || !Out.isWatched(Name))
      return;
    StringRef Spelled = Name.getIdentifierInfo()->getName();
    SourceLocation Test = SM.getFileLoc(Name.getLocation());
    auto HasFallback = [&] {
      return llvm::any_of(
          outline(SM.getBufferData(SM.getFileID(Test)).str()).Directives,
          [&](const Directive &D) { return D.Kind == Directive::Define && D.Name == Spelled; });
    };
    // findings/OwnCopies looks for a fallback in the project's own files.
    const SourceFile *File = Out.fileOf(SM.getFileID(Test));
    for (const Rule *R : Rules.triggeredBy(Spelled))
      if ((!File || File->Owner == Ownership::Foreign) &&
          Out.isInShim(Macro->getDefinitionLoc(), *R) && !Out.isInShim(Test, *R) && HasFallback())
        Out.Preempted.insert(Spelled);
  }
  void Ifdef(SourceLocation, const clang::Token &Name,
             const clang::MacroDefinition &Definition) override {
    Defined(Name, Definition, {});
  }
  void Ifndef(SourceLocation, const clang::Token &Name,
              const clang::MacroDefinition &Definition) override {
    Defined(Name, Definition, {});
  }

private:
  void noteIfDeprecated(const clang::Token &Name, const clang::MacroInfo &Macro) {
    auto [Message, IsNew] = Deprecations.try_emplace(&Macro);
    if (IsNew)
      Message->second = deprecationOfMacro(*Name.getIdentifierInfo(), Out.PP);
    if (Message->second)
      Out.DeprecatedMacroUses.push_back({Name, Macro.getDefinitionLoc(), *Message->second});
  }

  const Rule *ruleForHeader(StringRef Name) const {
    ArrayRef<const Rule *> Candidates = Rules.triggeredBy(Name);
    const auto *It = llvm::find_if(Candidates, std::mem_fn(&Rule::matcher<HeaderMatcher>));
    return It == Candidates.end() ? nullptr : *It;
  }

  /// The names of the watched macros whose bodies `Loc` comes through.
  llvm::SmallVector<clang::Token> watchedMacrosAround(SourceLocation Loc) const {
    llvm::SmallVector<clang::Token> Names;
    while (Loc.isMacroID() && !WatchedMacros.empty()) {
      Loc = SM.getImmediateMacroCallerLoc(Loc);
      if (auto It = WatchedMacros.find(Loc); It != WatchedMacros.end())
        Names.push_back(It->second);
    }
    return Names;
  }

  void noteQuotations(const clang::Token &Name, const clang::MacroInfo &Macro,
                      const clang::MacroArgs &Arguments) {
    ArrayRef<clang::Token> Body = Macro.tokens();
    auto HasKind = [&](size_t I, tok::TokenKind Kind) {
      return I < Body.size() && Body[I].is(Kind);
    };
    for (size_t I = 0; I != Body.size(); ++I) {
      bool Stringified = HasKind(I - 1, tok::hash);
      // `, ## __VA_ARGS__` only swallows a comma.
      bool PastedLeft = HasKind(I - 1, tok::hashhash) && !HasKind(I - 2, tok::comma);
      bool PastedRight = HasKind(I + 1, tok::hashhash);
      if (!Stringified && !PastedLeft && !PastedRight)
        continue;
      ArrayRef<clang::Token> Argument = Body[I];
      if (int Parameter = Macro.getParameterNum(Body[I].getIdentifierInfo()); Parameter >= 0) {
        const clang::Token *First = Arguments.getUnexpArgument(Parameter);
        Argument = {First, clang::MacroArgs::getArgLength(First)};
      }
      for (const clang::Token &T : Argument) {
        bool Pasted =
            (PastedLeft && &T == Argument.begin()) || (PastedRight && &T == &Argument.back());
        // A message quotes an expression. A lone name may be a key, whatever the macro is called.
        if (!Pasted && !Stringified)
          continue;
        // An argument that was expanded first shows the text of the macros in it.
        llvm::SmallVector<clang::Token> Shown = watchedMacrosAround(T.getLocation());
        for (const clang::Token &Outer : watchedMacrosAround(Name.getLocation()))
          llvm::erase_if(
              Shown, [&](const clang::Token &M) { return M.getLocation() == Outer.getLocation(); });
        llvm::erase_if(
            Shown, [&](const clang::Token &M) { return M.getLocation() == Name.getLocation(); });
        if (Out.isWatched(T))
          Shown.push_back(T);
        for (const clang::Token &Watched : Shown)
          Out.Quotations.push_back(
              {Watched, Name.getIdentifierInfo()->getName().str(), Name.getLocation(),
               Pasted || Argument.size() == 1 ? Strings() : receiversOf(Name, Body, I)});
      }
    }
  }

  /// The macro that makes a string at `Body[Index]`, those that called it, and those that it hands
  /// the string to.
  Strings receiversOf(const clang::Token &Name, ArrayRef<clang::Token> Body, int Index) const {
    Strings Macros = Out.enclosingMacros(Name.getLocation());
    Macros.push_back(Name.getIdentifierInfo()->getName().str());
    Brackets Pairs(Body.size(), [&](int I) -> StringRef {
      return Body[I].is(tok::l_paren) ? "(" : Body[I].is(tok::r_paren) ? ")" : "";
    });
    while ((Index = Pairs.enclosing(Index)) > 0)
      if (Body[Index - 1].is(tok::identifier))
        Macros.push_back(Body[Index - 1].getIdentifierInfo()->getName().str());
    return Macros;
  }

  RecordedPP &Out;
  const clang::SourceManager &SM;
  const RuleSet &Rules;
  llvm::DenseMap<SourceLocation, clang::Token> WatchedMacros;
  llvm::DenseMap<const clang::MacroInfo *, std::optional<std::string>> Deprecations;
};

RecordedPP::RecordedPP(clang::Preprocessor &PP, const Project &P, const RuleSet &Rules,
                       std::function<bool(StringRef)> Watched)
    : PP(PP), P(P), Rules(Rules), Watched(std::move(Watched)) {
  PP.addPPCallbacks(std::make_unique<Listener>(*this));
  PP.setTokenWatcher([this](const clang::Token &T) {
    if (!LexingProject || T.isAnnotation() || T.is(tok::eof))
      return;
    Indices[T.getLocation()] = Tokens.size();
    Tokens.push_back(T);
  });
}

const clang::SourceManager &RecordedPP::sources() const { return PP.getSourceManager(); }

std::optional<unsigned> RecordedPP::indexOf(SourceLocation Loc) const {
  // The parser splits `>>` into tokens of its own, which point back at the original.
  if (Loc.isMacroID() && !Indices.contains(Loc) &&
      !sources().getImmediateExpansionRange(Loc).isTokenRange())
    Loc = sources().getImmediateExpansionRange(Loc).getBegin();
  auto It = Loc.isValid() ? Indices.find(Loc) : Indices.end();
  return It == Indices.end() ? std::nullopt : std::optional(It->second);
}

std::string RecordedPP::text(int Index) const {
  return static_cast<size_t>(Index) < Tokens.size() ? PP.getSpelling(Tokens[Index]) : "";
}

std::string RecordedPP::qualifiedNameAt(int Index) const {
  std::string Name = text(Index);
  for (; text(Index - 1) == "::"; Index -= 2) {
    if (Index < 2 || Tokens[Index - 2].isNot(tok::identifier))
      return "::" + Name;
    Name.insert(0, text(Index - 2) + "::");
  }
  return Name;
}

bool RecordedPP::isWatched(SourceLocation Loc, StringRef Name) const {
  if (!Watched(Name))
    return false;
  std::optional<unsigned> Index = indexOf(Loc);
  return Index && Tokens[*Index].is(tok::identifier) &&
         Tokens[*Index].getIdentifierInfo()->getName() == Name;
}

bool RecordedPP::isWatched(const clang::Token &T) const {
  return T.is(tok::identifier) && Watched(T.getIdentifierInfo()->getName());
}

const SourceFile *RecordedPP::fileOf(FileID Id) const {
  if (Id.isInvalid())
    return nullptr;
  auto [It, IsNew] = FilesById.try_emplace(Id);
  if (!IsNew)
    return It->second;
  const clang::SourceManager &SM = sources();
  clang::OptionalFileEntryRef Entry = SM.getFileEntryRefForID(Id);
  // `#pragma system_header`, as in CMake's precompiled headers, spreads to the project's own files.
  if (Entry && !isUnder(Entry->getName(), resourcePath("")) &&
      llvm::none_of(Rules.targets(),
                    [&](const Target &T) { return T.Compat.holds(Entry->getName()); }) &&
      (!SM.isInSystemHeader(SM.getLocForStartOfFile(Id)) ||
       P.ownershipOf(realPath(Entry->getName())) != Ownership::Foreign))
    It->second = &P.file(Entry->getName());
  return It->second;
}

bool RecordedPP::isInProject(SourceLocation Loc) const {
  return Loc.isValid() && fileOf(sources().getFileID(sources().getExpansionLoc(Loc)));
}

bool RecordedPP::isInShim(SourceLocation Loc, const Rule &R) const {
  return Rules.targetOf(R).Compat.holds(sources().getFilename(sources().getExpansionLoc(Loc)));
}

Spelling RecordedPP::spellingOf(SourceLocation Loc) const {
  if (Loc.isInvalid())
    return {};
  auto [Id, Offset] = sources().getDecomposedSpellingLoc(Loc);
  const SourceFile *File = fileOf(Id);
  if (!File)
    return {};
  return {File, Offset + leadingSplices(sources().getBufferData(Id).substr(Offset))};
}

llvm::SmallVector<Spelling> RecordedPP::originsOf(SourceLocation Loc) const {
  const clang::SourceManager &SM = sources();
  llvm::SmallVector<Spelling> Origins;
  auto Add = [&](Spelling At) {
    if (At.File && !llvm::is_contained(Origins, At))
      Origins.push_back(At);
  };
  for (; Loc.isMacroID(); Loc = SM.getImmediateSpellingLoc(Loc)) {
    FileID Expansion = SM.getFileID(Loc);
    if (!ExpansionOrigins.contains(Expansion)) {
      llvm::SmallVector<Spelling> Outer = originsOf(SM.getImmediateExpansionRange(Loc).getBegin());
      ExpansionOrigins[Expansion] = std::move(Outer);
    }
    llvm::for_each(ExpansionOrigins[Expansion], Add);
  }
  Add(spellingOf(Loc));
  return Origins;
}

Strings RecordedPP::enclosingMacros(SourceLocation Loc) const {
  const clang::SourceManager &SM = sources();
  Strings Macros;
  for (; Loc.isMacroID(); Loc = SM.getImmediateMacroCallerLoc(Loc))
    if (SM.isMacroBodyExpansion(Loc))
      appendUnique(Macros, clang::Lexer::getImmediateMacroName(Loc, SM, PP.getLangOpts()).str());
  return Macros;
}

} // namespace tensorlift::codemod
