#include "ast/Constructs.h"

#include "ast/Walker.h"
#include "frontend/ErrorKinds.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Analysis/Analyses/ReachableCode.h"
#include "clang/Analysis/CFG.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/BitVector.h"

#include <set>

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// Whether the statement may return, or holds something whose effect is not known.
bool mayReturn(const Stmt *S) {
  if (!S || isa<LambdaExpr>(S))
    return false;
  return isa<ReturnStmt, RecoveryExpr, AsmStmt, CoroutineBodyStmt>(S) ||
         llvm::any_of(S->children(), mayReturn);
}

bool reachesEnd(const FunctionDecl &Function, ASTContext &Context) {
  std::unique_ptr<CFG> Graph = CFG::buildCFG(&Function, Function.getBody(), &Context, {});
  if (!Graph)
    return false;
  llvm::BitVector Reached(Graph->getNumBlockIDs());
  reachable_code::ScanReachableFromBlock(&Graph->getEntry(), Reached);
  return llvm::any_of(Graph->getExit().preds(), [&](const CFGBlock *Block) {
    if (!Block || !Reached[Block->getBlockID()] || Block->hasNoReturnElement() ||
        isa_and_present<CXXTryStmt>(Block->getTerminatorStmt()))
      return false;
    std::optional<CFGStmt> Last = Block->empty() ? std::nullopt : Block->back().getAs<CFGStmt>();
    return !Last || !isa<CXXThrowExpr>(Last->getStmt());
  });
}

/// Reads templates as they are written, since all of these constructs show there.
class ConstructFinder : public DynamicRecursiveASTVisitor {
public:
  ConstructFinder(ASTContext &Context, RecordedPP &Recorded, const RuleSet &Rules)
      : Context(Context), Recorded(Recorded), Rules(Rules) {
    ShouldWalkTypesOfTypeLocs = false;
    // A launch in a template has a kernel only once it is instantiated.
    ShouldVisitTemplateInstantiations = Context.getLangOpts().CUDA;
  }

  bool VisitFunctionDecl(FunctionDecl *D) override {
    if (D->isInvalidDecl() || D->isImplicit())
      return true;
    if (D->getExceptionSpecType() == EST_Dynamic && Context.getLangOpts().CPlusPlus17)
      add(ConstructMatcher::DynamicExceptionSpec, D->getExceptionSpecSourceRange().getBegin());
    if (lacksReturn(*D))
      add(ConstructMatcher::MissingReturn, D->getLocation());
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(D) && !D->getQualifier() &&
        D->getFriendObjectKind() == Decl::FOK_None && Context.getLangOpts().CPlusPlus20)
      checkForTemplateId(*D);
    return true;
  }

  bool VisitUnaryOperator(UnaryOperator *E) override {
    if (E->isIncrementOp() && E->getType()->isBooleanType() && Context.getLangOpts().CPlusPlus17)
      add(ConstructMatcher::BoolIncrement, E->getOperatorLoc());
    return true;
  }

  bool VisitCUDAKernelCallExpr(CUDAKernelCallExpr *E) override {
    const FunctionDecl *Kernel = E->getDirectCallee();
    const FunctionDecl *Pattern = Kernel ? Kernel->getTemplateInstantiationPattern() : nullptr;
    if (Pattern && (!Pattern->isDefined() || Kernel->getTemplateSpecializationKind() ==
                                                 TSK_ExplicitInstantiationDeclaration))
      add(ConstructMatcher::UndefinedKernelTemplate,
          E->getCallee()->IgnoreImplicit()->getExprLoc());
    return true;
  }

  bool VisitCallExpr(CallExpr *E) override {
    const Rule *R =
        Context.getLangOpts().CUDA ? Rules.ruleFor(ConstructMatcher::DeviceLambda) : nullptr;
    if (!R || !E->getDirectCallee())
      return true;
    for (const Expr *Argument : E->arguments()) {
      const CXXRecordDecl *Closure = Argument->getType()->getAsCXXRecordDecl();
      if (Closure && Closure->isLambda() &&
          hidesResultFromHost(*Closure->getLambdaCallOperator()) &&
          llvm::is_contained(R->matcher<ConstructMatcher>()->ArgumentOf,
                             spelledNameOf(*E->getDirectCallee())))
        add(ConstructMatcher::DeviceLambda, Closure->getLocation());
    }
    return true;
  }

private:
  static bool hidesResultFromHost(const CXXMethodDecl &Lambda) {
    const auto *Device = Lambda.getAttr<CUDADeviceAttr>();
    return Device && !Device->isImplicit() && !Lambda.hasAttr<CUDAHostAttr>() &&
           Lambda.getDeclaredReturnType()->getContainedAutoType();
  }

  /// g++ takes the end of such a function as unreachable. C and device code only return garbage.
  bool lacksReturn(const FunctionDecl &D) const {
    QualType Result = D.getReturnType();
    return Context.getLangOpts().CPlusPlus && D.doesThisDeclarationHaveABody() && D.getBody() &&
           !D.isTemplated() && !D.isDefaulted() && !D.hasImplicitReturnZero() &&
           !Result->isVoidType() && !Result->isUndeducedType() && !D.isNoReturn() &&
           !D.hasAttr<CUDADeviceAttr>() && !mayReturn(D.getBody()) && !mayHaveLostReturn(D) &&
           reachesEnd(D, Context);
  }

  /// An error drops a statement from the tree, and a skipped branch never gets there.
  bool mayHaveLostReturn(const FunctionDecl &D) const {
    const SourceManager &SM = Recorded.sources();
    Spelling Begin = Recorded.spellingOf(SM.getExpansionLoc(D.getBody()->getBeginLoc())),
             End = Recorded.spellingOf(SM.getExpansionLoc(D.getEndLoc()));
    if (!Begin.File || Begin.File != End.File || !Recorded.MissingHeaders.empty())
      return true;
    bool HasErrors = Context.getDiagnostics().hasErrorOccurred();
    return llvm::any_of(Begin.File->outline().tokensIn(Begin.Offset, End.Offset),
                        [&](const Token &T) {
                          return Begin.File->text(T) == "return" &&
                                 (HasErrors || !Recorded.Files[Begin.File].isActive(T.Offset));
                        });
  }

  void checkForTemplateId(const FunctionDecl &D) {
    Spelling At = Recorded.spellingOf(D.getLocation());
    if (!At.File)
      return;
    ArrayRef<Token> Rest = At.File->outline().tokensIn(At.Offset, At.File->Text.size());
    Rest = Rest.drop_front(isa<CXXDestructorDecl>(D) && !Rest.empty());
    if (Rest.size() < 2 || At.File->text(Rest[1]) != "<")
      return;
    if (const Token *Close = At.File->closingAngle(Rest[1]))
      add(ConstructMatcher::TemplateIdConstructor, D.getLocation(),
          {{Rest[0].end(), Close->end() - Rest[0].end()}});
  }

  void add(ConstructMatcher::KindTy Kind, SourceLocation Loc, std::vector<Edit> Edits = {}) {
    const Rule *R = Rules.ruleFor(Kind);
    Spelling At = Recorded.spellingOf(Edits.empty() ? Recorded.sources().getFileLoc(Loc) : Loc);
    if (!R || !At.File || At.File->Owner == Ownership::Foreign ||
        !Seen.emplace(At.File, At.Offset, Kind).second)
      return;
    // Under a name of its own, since the token may be an old name too.
    Occurrence &Occ = Recorded.Files[At.File].Occurrences.emplace_back();
    Occ.Offset = At.Offset;
    Occ.Name = Occ.Rule = R->Id;
    Occ.Kind = OccurrenceKind::Legacy;
    Occ.Edits = std::move(Edits);
  }

  ASTContext &Context;
  RecordedPP &Recorded;
  const RuleSet &Rules;
  std::set<std::tuple<const SourceFile *, unsigned, ConstructMatcher::KindTy>> Seen;
};

} // namespace

void recordConstructs(ASTContext &Context, RecordedPP &Recorded, const RuleSet &Rules) {
  ConstructFinder Finder(Context, Recorded, Rules);
  for (Decl *D : projectDecls(Context, Recorded))
    Finder.TraverseDecl(D);
}

} // namespace tensorlift::codemod
