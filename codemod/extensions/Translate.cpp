#include "extensions/Translate.h"

#include "extensions/Source.h"
#include "frontend/CommandLine.h"
#include "frontend/Frontend.h"
#include "plan/Conditions.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace tensorlift::codemod::extensions {
namespace {

/// Whether C++ would read `extern "C"` before the declaration, or around it.
bool isSpelledWithCLinkage(Span First) {
  auto IsAfterC = [&](const Token *T) {
    for (int Skipped = 0; T != First.File->outline().Tokens.data() && Skipped != 4; ++Skipped)
      if (--T; T->Role == Token::Code)
        return First.File->text(*T) == "\"C\"";
    return false;
  };
  const Token *Open = First.File->enclosingBracket(First.tokens().front());
  return IsAfterC(First.tokens().begin()) || (Open && IsAfterC(Open));
}

/// Whether Python can pass it: a number, a handle, a string or an opaque pointer.
bool isBindable(QualType Type, const Source &S) {
  if (!Type->isPointerType())
    return Type->isVoidType() || (Type->isArithmeticType() && !Type->isEnumeralType());
  const QualType Pointee = Type->getPointeeType();
  return !S.handleOf(Type).empty() || Pointee->isVoidType() ||
         (Pointee.isConstQualified() &&
          S.Context.hasSameUnqualifiedType(Pointee, S.Context.CharTy));
}

std::vector<Function> listFunctions(const Source &S) {
  std::vector<Function> Functions;
  const SourceManager &SM = S.Context.getSourceManager();
  for (const Decl *D : S.Declarations) {
    const auto *F = dyn_cast<FunctionDecl>(D);
    if (!F || !F->isExternallyVisible() || !F->getIdentifier() || F->isTemplated() ||
        !F->getDeclContext()->getRedeclContext()->isTranslationUnit())
      continue;
    const Span First = S.Edits.tokenAt(SM.getExpansionLoc(F->getBeginLoc()));
    if (!First)
      continue;
    Function Found{F->getName().str(), nameInCxx(F->getName()), First.File->Path, First.Begin};
    for (const ParmVarDecl *Parameter : F->parameters()) {
      const QualType Type = Parameter->getType();
      Found.Parameters.push_back(spell(Type.getCanonicalType(), S.Context));
      if (!S.handleOf(Type).empty())
        Found.Handles.emplace_back(S.handleOf(Type));
      if (!isBindable(Type, S))
        Found.Unbindable = spell(Type, S.Context);
    }
    if (!isBindable(F->getReturnType(), S) || F->isVariadic())
      Found.Unbindable = F->isVariadic() ? "..." : spell(F->getReturnType(), S.Context);
    Found.IsDefinition = F->isThisDeclarationADefinition();
    Found.IsCalled = F->isReferenced();
    // A declaration takes the linkage of an earlier one.
    Found.HasCLinkage =
        S.Context.getLangOpts().CPlusPlus
            ? F->isExternC()
            : llvm::any_of(F->redecls(), [&](const FunctionDecl *Other) {
                const Span At = S.Edits.tokenAt(SM.getExpansionLoc(Other->getBeginLoc()));
                return At && isSpelledWithCLinkage(At) &&
                       !SM.isBeforeInTranslationUnit(F->getLocation(), Other->getLocation());
              });
    Functions.push_back(std::move(Found));
  }
  return Functions;
}

void listSymbols(const Source &S, TranslatedUnit &Result) {
  auto Lose = [&](const NamedDecl &D, StringRef Why) {
    const Span At = S.Edits.tokenAt(S.Context.getSourceManager().getExpansionLoc(D.getLocation()));
    if (At && Result.IsC)
      Result.Lost.push_back(
          {D.getNameAsString(),
           {At.File->Path, At.Begin,
            ("another file needs '" + D.getName() + "', and C++ does not export " + Why).str()}});
  };
  for (const Decl *D : S.Declarations) {
    if (const auto *F = dyn_cast<FunctionDecl>(D);
        F && F->isExternallyVisible() && F->isInlined() && F->doesThisDeclarationHaveABody())
      Lose(*F, "an inline function");
    const auto *V = dyn_cast<VarDecl>(D);
    if (!V || !V->hasGlobalStorage() || !V->isExternallyVisible())
      continue;
    if (!V->hasDefinition() && V->isReferenced())
      Result.Imports.push_back(V->getNameAsString());
    else if (V->getType().isConstant(S.Context) && !V->getFirstDecl()->hasExternalStorage())
      Lose(*V, "a constant without 'extern'");
  }
}

/// Every old name has to be gone afterwards, in whichever branch or macro it stands.
void findOldNames(Source &S, ArrayRef<const SourceFile *> Files) {
  llvm::StringSet<> Own;
  for (const Decl *D : S.Declarations)
    if (const auto *Named = dyn_cast<NamedDecl>(D);
        Named && Named->getIdentifier() && !S.Api.Handles.contains(Named->getName()))
      Own.insert(Named->getName());
  for (const SourceFile *File : Files)
    for (const Directive &D : File->outline().Directives)
      if (D.Kind == Directive::Define)
        Own.insert(D.Name);
  for (const SourceFile *File : Files)
    for (const Token &T : File->outline().Tokens)
      if (const StringRef Name = File->text(T);
          T.Kind == Token::Identifier && (T.Role == Token::Code || T.Role == Token::MacroBody) &&
          S.isOldName(Name) && !Own.contains(Name) && !isDisabled(*File, T.Offset))
        S.Edits.mustGo(
            {File, T.Offset, T.end()},
            "'" + Name + "' has no exact form" +
                (S.Api.Translations.contains(Name) || S.Api.Handles.contains(Name) ? " here" : ""));
}

/// Whatever went wrong inside one of the old API's macros, its user sees only the name.
void blameMacros(std::vector<Obstacle> &Obstacles, const Source &S, const Project &P) {
  for (Obstacle &O : Obstacles) {
    const SourceFile &File = P.file(O.Path);
    const Token *T = File.outline().tokenAt(O.Offset);
    if (T && S.isOldName(File.text(*T)) && S.Context.Idents.get(File.text(*T)).hadMacroDefinition())
      O.Why = ("the macro '" + File.text(*T) + "' has no exact form").str();
  }
}

/// What the old names in a function become, for a person who ports it.
std::string listReplacements(const Source &S, const FunctionDecl &F) {
  Strings Pairs;
  const Span Whole = S.Edits.spanOf(*F.getBody());
  for (const Token &T : Whole ? Whole.tokens() : ArrayRef<Token>())
    if (auto It = S.Api.Translations.find(Whole.File->text(T)); It != S.Api.Translations.end()) {
      const Translation &New = It->second;
      std::string Pair = It->first().str() + "(" + llvm::join(New.Parameters, ", ") + ") " +
                         (New.New.empty() ? "goes" : "is " + New.New);
      std::erase(Pair, '$');
      appendUnique(Pairs, Pair);
    }
  return Pairs.empty() ? "" : ". In it, " + llvm::join(Pairs, "; ");
}

/// Keeps the first obstacle of each function, which then stands for all of it.
void groupByFunction(std::vector<Obstacle> &Obstacles, const Source &S) {
  std::ranges::stable_sort(Obstacles, {},
                           [](const Obstacle &O) { return std::tie(O.Path, O.Offset); });
  const SourceManager &SM = S.Context.getSourceManager();
  for (const Decl *D : S.Declarations) {
    const auto *F = dyn_cast<FunctionDecl>(D);
    if (!F || !F->doesThisDeclarationHaveABody() || !F->getBody())
      continue;
    const Span First = S.Edits.tokenAt(SM.getExpansionLoc(F->getBeginLoc()));
    const Span Last = S.Edits.tokenAt(SM.getExpansionLoc(F->getEndLoc()));
    auto IsInside = [&](const Obstacle &O) {
      return First && O.Path == First.File->Path && First.Begin <= O.Offset && O.Offset < Last.End;
    };
    if (auto It = llvm::find_if(Obstacles, IsInside); It != Obstacles.end()) {
      It->Function = F->getNameAsString();
      It->Why += listReplacements(S, *F);
      Obstacles.erase(std::remove_if(It + 1, Obstacles.end(), IsInside), Obstacles.end());
    }
  }
}

class Action : public ASTFrontendAction {
public:
  using Callback = function_ref<void(ASTContext &, ArrayRef<SourceRange> Skipped)>;

  explicit Action(Callback Use) : Use(Use) {}

private:
  struct Consumer : ASTConsumer {
    Consumer(Action &Owner, CompilerInstance &Compiler) : Owner(Owner), Compiler(Compiler) {}
    void HandleTranslationUnit(ASTContext &Context) override {
      if (llvm::all_of(errorsSoFar(Compiler), std::mem_fn(&Diagnostic::Harmless)))
        Owner.Use(Context, Owner.Skipped);
    }
    Action &Owner;
    CompilerInstance &Compiler;
  };

  struct SkipRecorder : PPCallbacks {
    explicit SkipRecorder(Action &Owner) : Owner(Owner) {}
    void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
      Owner.Skipped.push_back(Range);
    }
    Action &Owner;
  };

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<SkipRecorder>(*this));
    return std::make_unique<Consumer>(*this, Compiler);
  }

  Callback Use;
  std::vector<SourceRange> Skipped;
};

} // namespace

TranslatedUnit translate(const Unit &U, const CApi &Api, const Project &P, const Toolchain &Tools,
                         const RuleSet &Rules) {
  TranslatedUnit Result;
  Result.IsC = U.Lang == Language::C;
  FrontendSetup Setup{parseCommand(U, Tools, /*WithoutShim=*/{})};
  Setup.ForgiveLibraries = !Tools.Cuda;
  Setup.Files[U.Main->Path] = U.Main->Text;
  std::vector<const SourceFile *> Files;
  for (const SourceFile *File : U.Reaches)
    if (File->Owner != Ownership::Foreign) {
      Setup.Files[File->Path] = File->Text;
      Files.push_back(File);
    }
  auto Port = [&](ASTContext &Context, ArrayRef<SourceRange> Skipped) {
    Source S(Context, Api, P, Rules);
    portHandles(S);
    portLifetimes(S);
    portCalls(S);
    if (Result.IsC) {
      portKeywords(S, Files);
      portDialect(S);
      checkSkipped(S, Files, Skipped);
    }
    listSymbols(S, Result);
    findOldNames(S, Files);
    Result.Functions = listFunctions(S);
    S.Edits.finish(Result);
    blameMacros(Result.Obstacles, S, P);
    groupByFunction(Result.Obstacles, S);
  };
  Action Run(Port);
  for (const Diagnostic &Error : runFrontend(Setup, Run))
    if (!Error.Harmless && Result.Error.empty())
      Result.Error = Error.Where + ": " + Error.Message;
  return Result;
}

} // namespace tensorlift::codemod::extensions
