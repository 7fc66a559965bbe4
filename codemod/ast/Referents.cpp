#include "ast/Referents.h"

#include "ast/Facts.h"
#include "ast/Functions.h"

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
  ReferentFinder(ArrayRef<TokenRun> Sites, const ASTContext &Context, RecordedPP &Out)
      : Walker(Out), Sites(Sites), Context(Context), Out(Out) {}

  bool VisitCallExpr(CallExpr *Call) override {
    const FunctionDecl *Callee = Call->getDirectCallee();
    const Expr *Name = Call->getCallee()->IgnoreParenImpCasts();
    if (!Callee || isa<CXXConversionDecl>(Callee))
      return true;
    addCall(*Call,
            isa<DeclRefExpr>(Name) ? cast<DeclRefExpr>(Name)->getLocation() : Name->getExprLoc(),
            *Callee);
    // What `...` takes is read with the type that the caller's format gives.
    if (Callee->isVariadic() && !isa<CXXOperatorCallExpr>(Call))
      for (const Expr *Argument : llvm::drop_begin(
               Call->arguments(), std::min(Callee->getNumParams(), Call->getNumArgs())))
        addNumber(*Argument, Argument->getEndLoc(), "an argument of type ", Argument->getType());
    return true;
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    if (E->getNumArgs() != 0 && !E->getConstructor()->isCopyOrMoveConstructor())
      addCall(*E, E->getLocation(), *E->getConstructor());
    return true;
  }

  // These tell one type of number from another without any call.
  bool VisitBinaryOperator(BinaryOperator *E) override {
    const auto *Assignment = dyn_cast<CompoundAssignOperator>(E);
    QualType Type = Assignment ? Assignment->getComputationLHSType() : E->getLHS()->getType();
    if ((Assignment || E->isRelationalOp() || E->isMultiplicativeOp() || E->isAdditiveOp() ||
         E->isShiftOp()) &&
        Type->isArithmeticType()) {
      if (Type->isSignedIntegerType() && !E->isShiftOp())
        add(*E, E->getOperatorLoc(), {0, "signed arithmetic", "", 0});
      else
        addNumber(*E, E->getOperatorLoc(), "arithmetic in ", Type);
    }
    return true;
  }
  bool VisitUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr *E) override {
    // A class may hold a number whose type changes.
    if (QualType Type = E->getTypeOfArgument();
        !E->isValueDependent() && !Type->isIncompleteType() && Type->isConstantSizeType())
      add(*E, E->getOperatorLoc(),
          {0,
           "a '" + describeType(Type, Context).Name + "' of " +
               std::to_string(Context.getTypeSizeInChars(Type).getQuantity()) + " bytes",
           "", 0});
    return true;
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    if (E->getType()->getBaseElementTypeUnsafe()->isRealFloatingType())
      addNumber(*E, E->getLocation(), "a value of type ", E->getType());
    return true;
  }
  bool VisitExplicitCastExpr(ExplicitCastExpr *E) override {
    QualType From = E->getSubExprAsWritten()->getType();
    if (E->getType()->isPointerType() && !E->getType()->isVoidPointerType() &&
        (From->isPointerType() || From->isArrayType()))
      addNumber(*E, E->getBeginLoc(), "the bytes of ",
                QualType(From->getPointeeOrArrayElementType(), 0));
    return true;
  }

private:
  void addNumber(const Expr &E, SourceLocation Loc, StringRef Role, QualType Type) {
    if (const auto *Number = Type->getBaseElementTypeUnsafe()->getAs<BuiltinType>();
        Number && Number->isArithmeticType())
      add(E, Loc, {0, (Role + Number->getName(Context.getPrintingPolicy())).str(), "", 0});
  }

  void addCall(const Expr &E, SourceLocation Loc, const FunctionDecl &Callee) {
    if (Callee.isImplicit())
      return;
    Spelling Declared = Recorded.spellingOf(patternOf(&Callee)->getLocation());
    auto [It, IsNew] = Descriptions.try_emplace(&Callee);
    if (IsNew)
      It->second = describeDecl(Callee, /*WithParameters=*/!Declared.File);
    add(E, Loc, {0, It->second, Declared.File ? Declared.File->Path : "", Declared.Offset});
  }

  void add(const Expr &E, SourceLocation Loc, Referent Found) {
    Spelling At = Recorded.spellingOf(Loc);
    std::optional<TokenRun> Tokens = tokensOf(E.getSourceRange(), Recorded);
    if (!At.File || !Tokens || E.containsErrors())
      return;
    if (const TokenRun *Next = std::ranges::lower_bound(Sites, Tokens->First, {}, &TokenRun::First);
        Next != Sites.end() && Next->First <= Tokens->Last)
      return;
    Found.Offset = At.Offset;
    Out.Files[At.File].Referents.push_back(std::move(Found));
  }

  ArrayRef<TokenRun> Sites;
  const ASTContext &Context;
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
  /// By its line, its kind and its position in its class, which a rename does not change.
  uint64_t identityOf(const Decl *D) {
    if (auto It = Identities.find(D); It != Identities.end())
      return It->second;
    const Decl *Written = isa<FunctionDecl>(D) ? patternOf(cast<FunctionDecl>(D)) : D;
    SourceLocation Loc = SM.getExpansionLoc(Written->getLocation());
    uint64_t Hash =
        llvm::stable_hash_combine(llvm::xxh3_64bits(llvm::sys::path::filename(SM.getFilename(Loc))),
                                  SM.getExpansionLineNumber(Loc), Written->getKind());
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
  ReferentFinder(Sites, Context, Recorded).walk(Context);
  for (auto &[File, Learned] : Recorded.Files)
    sortUnique(Learned.Referents);
}

uint64_t hashStructure(ASTContext &Context) {
  StructureHasher Hasher(Context.getSourceManager());
  Hasher.TraverseAST(Context);
  return Hasher.Sum;
}

} // namespace tensorlift::codemod
