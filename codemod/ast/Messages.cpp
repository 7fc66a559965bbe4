#include "ast/Messages.h"

#include "ast/Sequencing.h"
#include "ast/ValueUse.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

bool neverReturns(const Stmt *S) {
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(S))
    return llvm::any_of(Block->body(), neverReturns);
  if (const auto *Loop = dyn_cast_or_null<DoStmt>(S))
    return neverReturns(Loop->getBody());
  const auto *E = dyn_cast_or_null<Expr>(S);
  if (!E)
    return false;
  const auto *Call = dyn_cast<CallExpr>(withoutParens(E));
  if (const auto *Candidates = Call ? dyn_cast<OverloadExpr>(Call->getCallee()) : nullptr)
    return Candidates->getNumDecls() != 0 &&
           llvm::all_of(Candidates->decls(), [](const NamedDecl *D) {
             return D->getAsFunction() && D->getAsFunction()->isNoReturn();
           });
  return isa<CXXThrowExpr>(withoutParens(E)) ||
         (Call && Call->getDirectCallee() && Call->getDirectCallee()->isNoReturn());
}

bool mentionsErrorStream(const Stmt *S) {
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(S);
  return S && ((Name && llvm::is_contained({"stderr", "cerr", "clog"},
                                           Name->getDecl()->getNameAsString())) ||
               llvm::any_of(S->children(), mentionsErrorStream));
}

bool prints(const Stmt &S) {
  if (const auto *Operation = dyn_cast<BinaryOperator>(&S))
    return Operation->getOpcode() == BO_Shl;
  const auto *Call = dyn_cast<CallExpr>(&S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee)
    return false;
  const CXXRecordDecl *Stream = Call->getType()->getAsCXXRecordDecl();
  return (Callee->getOverloadedOperator() == OO_LessLess && Stream && Stream->isInStdNamespace()) ||
         llvm::is_contained({"printf", "fprintf", "puts", "fputs", "perror"},
                            Callee->getNameAsString());
}

const Stmt *conditionOf(const Stmt &Branch) {
  return isa<IfStmt>(Branch) ? cast<IfStmt>(Branch).getCond() : *Branch.child_begin();
}

class MessageFinder : public Walker {
public:
  MessageFinder(const llvm::DenseSet<SourceLocation> &Calls, const ASTContext &Context,
                const RecordedPP &Recorded)
      : Walker(Recorded), Calls(Calls), Context(Context) {}

  bool VisitStringLiteral(StringLiteral *Literal) override {
    const SourceManager &SM = Recorded.sources();
    for (SourceLocation Loc : llvm::make_range(Literal->tokloc_begin(), Literal->tokloc_end())) {
      SourceLocation Made = Loc;
      while (SM.isMacroArgExpansion(Made))
        Made = SM.getImmediateSpellingLoc(Made);
      if (!Made.isMacroID() || !SM.isWrittenInScratchSpace(SM.getSpellingLoc(Made)))
        continue;
      SourceLocation Hash = SM.getImmediateExpansionRange(Made).getBegin();
      SourceLocation Call =
          Hash.isMacroID() ? SM.getImmediateExpansionRange(Hash).getBegin() : SourceLocation();
      // A template's own text may leave open what an instantiation shows.
      if (Calls.contains(Call))
        IsMessage[{Call, Loc}] |= isMessage(Stack, SM.getFileLoc(Loc));
    }
    return true;
  }

  /// By the macro call, and the string.
  std::map<std::pair<SourceLocation, SourceLocation>, bool> IsMessage;

private:
  /// A condition counts if it is part of the outermost macro call, at `Macro`. In a function that
  /// the string was passed to, `Macro` is invalid and any does.
  bool isMessage(Ancestry Around, SourceLocation Macro) {
    bool IsPrinted = false;
    for (Ancestry Outer = Around; Outer.size() > 1; Outer = Outer.drop_back()) {
      const auto *Parent = lastAs<Stmt>(Outer.drop_back());
      if (lastAs<StaticAssertDecl>(Outer.drop_back()))
        return true;
      if (!Parent)
        continue;
      if (Macro.isValid() && Recorded.sources().getFileLoc(Parent->getBeginLoc()) != Macro &&
          !isa<Expr>(Parent))
        break;
      IsPrinted |= prints(*Parent);
      bool IsBranch =
          !isa<LambdaExpr>(Parent) && evaluatesConditionally(*Parent, Outer.back(), Context);
      if ((isa<Expr>(Parent) && neverReturns(Parent)) ||
          (prints(*Parent) && mentionsErrorStream(Parent)) ||
          (IsBranch && isa<IfStmt, Expr>(Parent) &&
           ((IsPrinted && testsArgument(conditionOf(*Parent), Macro)) ||
            neverReturns(lastAs<Stmt>(Outer)))))
        return true;
    }
    return isOnlyPassedToMessages(useOfValue(Around));
  }

  /// A failure shows in what was passed in. A switch such as `verbose` comes from elsewhere.
  bool testsArgument(const Stmt *Condition, SourceLocation Macro) const {
    if (!Condition)
      return false;
    const SourceManager &SM = Recorded.sources();
    if (const auto *Name = dyn_cast<DeclRefExpr>(Condition);
        Name && isa<VarDecl>(Name->getDecl()) &&
        (Macro.isValid() ? SM.getFileLoc(Name->getDecl()->getLocation()) == Macro
                         : cast<VarDecl>(Name->getDecl())->hasLocalStorage()))
      return true;
    return (Macro.isValid() && SM.getFileLoc(Condition->getBeginLoc()) != Macro) ||
           llvm::any_of(Condition->children(), [&](const Stmt *Child) {
             return Child && Child->getBeginLoc().isValid() && testsArgument(Child, Macro);
           });
  }

  bool isOnlyPassedToMessages(const ValueUse &Use) {
    std::optional<Argument> Passed = asArgument(Use);
    const FunctionDecl *Definition = nullptr;
    if (!Passed || !Passed->Parameter || !Recorded.isInProject(Passed->Callee->getLocation()) ||
        !Passed->Callee->hasBody(Definition))
      return false;
    const ParmVarDecl &Parameter =
        *Definition->getParamDecl(Passed->Parameter->getFunctionScopeIndex());
    if (auto [It, IsNew] = Parameters.try_emplace(&Parameter, false); !IsNew)
      return It->second;
    bool Holds =
        llvm::all_of(usesOf(Parameter, {}), [&](Ancestry Inner) { return isMessage(Inner, {}); });
    return Parameters[&Parameter] = Holds;
  }

  const llvm::DenseSet<SourceLocation> &Calls;
  const ASTContext &Context;
  llvm::DenseMap<const ParmVarDecl *, bool> Parameters;
};

} // namespace

llvm::DenseSet<SourceLocation> findMessageMacros(const llvm::DenseSet<SourceLocation> &Calls,
                                                 ASTContext &Context, const RecordedPP &Recorded) {
  if (Calls.empty())
    return {};
  MessageFinder Finder(Calls, Context, Recorded);
  Finder.walk(Context);
  llvm::DenseSet<SourceLocation> Found;
  for (const auto &[Key, Holds] : Finder.IsMessage)
    Found.insert(Key.first);
  for (const auto &[Key, Holds] : Finder.IsMessage)
    if (!Holds)
      Found.erase(Key.first);
  return Found;
}

} // namespace tensorlift::codemod
