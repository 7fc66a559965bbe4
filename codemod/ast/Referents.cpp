#include "ast/Referents.h"

#include "ast/Facts.h"
#include "ast/ValueUse.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

class ReferentFinder : public Walker {
public:
  ReferentFinder(ArrayRef<TokenRun> Sites, RecordedPP &Out) : Walker(Out), Sites(Sites), Out(Out) {}

  bool VisitCallExpr(CallExpr *Call) override {
    const FunctionDecl *Callee = Call->getDirectCallee();
    const Expr *Name = Call->getCallee()->IgnoreParenImpCasts();
    Spelling At = Recorded.spellingOf(
        isa<DeclRefExpr>(Name) ? cast<DeclRefExpr>(Name)->getLocation() : Name->getExprLoc());
    std::optional<TokenRun> Tokens = tokensOf(Call->getSourceRange(), Recorded);
    if (!Callee || !At.File || !Tokens || isa<CXXConversionDecl>(Callee) || Callee->isImplicit() ||
        Call->containsErrors())
      return true;
    if (const TokenRun *Next = std::ranges::lower_bound(Sites, Tokens->First, {}, &TokenRun::First);
        Next != Sites.end() && Next->First <= Tokens->Last)
      return true;
    Spelling Declared = Recorded.spellingOf(patternOf(Callee)->getLocation());
    auto [It, IsNew] = Descriptions.try_emplace(Callee);
    if (IsNew)
      It->second = describeDecl(*Callee, /*WithParameters=*/!Declared.File);
    Out.Files[At.File].Referents.push_back(
        {At.Offset, It->second, Declared.File ? Declared.File->Path : "", Declared.Offset});
    return true;
  }

private:
  ArrayRef<TokenRun> Sites;
  RecordedPP &Out;
  llvm::DenseMap<const FunctionDecl *, std::string> Descriptions;
};

class StructureHasher : public DynamicRecursiveASTVisitor {
public:
  explicit StructureHasher(const SourceManager &SM) : SM(SM) {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  /// A sum, since instances come in the order in which they happened to be needed.
  uint64_t Sum = 0;

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->doesThisDeclarationHaveABody() && !Function->isTemplated())
      Sum += llvm::stable_hash_combine(identityOf(Function), hashOf(Function->getBody()));
    return true;
  }
  bool VisitClassTemplateSpecializationDecl(ClassTemplateSpecializationDecl *Instance) override {
    if (const CXXRecordDecl *Written = Instance->getTemplateInstantiationPattern();
        Written && Instance->hasDefinition())
      Sum += identityOf(Written);
    return true;
  }
  bool VisitVarTemplateSpecializationDecl(VarTemplateSpecializationDecl *Instance) override {
    Sum += llvm::stable_hash_combine(identityOf(Instance), hashOf(Instance->getInit()));
    return true;
  }

private:
  /// By its line and its position in its class, which a rename does not change.
  uint64_t identityOf(const Decl *D) {
    if (auto It = Identities.find(D); It != Identities.end())
      return It->second;
    const Decl *Written = isa<FunctionDecl>(D) ? patternOf(cast<FunctionDecl>(D)) : D;
    SourceLocation Loc = SM.getExpansionLoc(Written->getLocation());
    uint64_t Hash =
        llvm::stable_hash_combine(llvm::xxh3_64bits(llvm::sys::path::filename(SM.getFilename(Loc))),
                                  SM.getExpansionLineNumber(Loc));
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Written->getDeclContext());
        Class && !Written->isImplicit())
      for (const Decl *Member : Class->decls()) {
        if (Member->getLocation() == Written->getLocation())
          break;
        Hash += !Member->isImplicit();
      }
    return Identities[D] = Hash;
  }

  uint64_t hashOf(const Stmt *S) {
    if (!S)
      return 0;
    llvm::SmallVector<uint64_t> Parts = {S->getStmtClass()};
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      Parts.push_back(identityOf(Name->getDecl()));
    else if (const auto *Member = dyn_cast<MemberExpr>(S))
      Parts.push_back(identityOf(Member->getMemberDecl()));
    else if (const auto *Test = dyn_cast<ConceptSpecializationExpr>(S);
             Test && !Test->isValueDependent())
      Parts.push_back(Test->isSatisfied());
    else if (const auto *Test = dyn_cast<RequiresExpr>(S); Test && !Test->isValueDependent())
      Parts.push_back(Test->isSatisfied());
    for (const Stmt *Child : S->children())
      Parts.push_back(hashOf(Child));
    return llvm::stable_hash_combine(Parts);
  }

  const SourceManager &SM;
  llvm::DenseMap<const Decl *, uint64_t> Identities;
};

} // namespace

void recordReferents(ArrayRef<TokenRun> Sites, ASTContext &Context, RecordedPP &Recorded) {
  ReferentFinder(Sites, Recorded).walk(Context);
  for (auto &[File, Learned] : Recorded.Files)
    sortUnique(Learned.Referents);
}

uint64_t hashStructure(ASTContext &Context) {
  StructureHasher Hasher(Context.getSourceManager());
  Hasher.TraverseAST(Context);
  return Hasher.Sum;
}

} // namespace tensorlift::codemod
