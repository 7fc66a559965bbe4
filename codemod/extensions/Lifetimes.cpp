// The new class counts references by itself, so retaining and releasing go. An object then lives
// until its variable is overwritten or ends. That is later than a release, but earlier than a leak,
// on which a pointer to its elements may have counted.
#include "extensions/Source.h"

#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace tensorlift::codemod::extensions {
namespace {

/// What a function does with one variable.
struct Life {
  std::vector<const DeclRefExpr *> Uses;
  /// The calls that give it a reference, and those that take one away.
  std::vector<const CallExpr *> Gains, Losses;
};

class LifetimePorter {
public:
  explicit LifetimePorter(Source &S) : S(S) {}

  void run() && {
    for (const Stmt *Node : S.Statements) {
      if (const auto *Name = dyn_cast<DeclRefExpr>(Node);
          Name && S.isHandle(*Name) && variableOf(Name) && S.userOf(*Name))
        Lives[variableOf(Name)].Uses.push_back(Name);
      if (const auto *Call = dyn_cast<CallExpr>(Node); Call && S.isHandle(*Call) && creates(*Call))
        noteOwner(*Call);
      if (onlyCounts(*Node) && S.isStatement(*Node) && !goesWithParent(*Node))
        remove(*Node);
    }
    for (const auto &[Variable, L] : Lives) {
      if (mayDangle(*Variable, L))
        S.Edits.refuse(L.Gains.front()->getExprLoc(),
                       "'" + Variable->getName() +
                           (L.Losses.empty() ? "' is never" : "' is not always") +
                           " released, and a pointer into it may outlive the variable");
      findRebinding(*Variable, L);
    }
  }

private:
  Translation::EffectTy effectOf(const Stmt *Node) const {
    const Translation *T = S.translationOf(Node);
    return T ? T->Effect : Translation::None;
  }

  /// The project's own function is taken to hand over what it returns.
  bool creates(const CallExpr &Call) const {
    return S.translationOf(&Call)
               ? llvm::is_contained({Translation::Creates, Translation::CreatesBlank},
                                    effectOf(&Call))
               : Call.getDirectCallee() && S.Edits.tokenAt(Call.getDirectCallee()->getLocation());
  }

  void noteOwner(const CallExpr &Call) {
    const Stmt *Value = &Call, *User = S.userOf(Call);
    for (; llvm::isa_and_nonnull<ConditionalOperator>(User); User = S.userOf(*User))
      Value = User;
    const VarDecl *Owner = nullptr;
    if (const auto *Assignment = dyn_cast_or_null<BinaryOperator>(User))
      Owner = Assignment->isAssignmentOp() ? variableOf(Assignment->getLHS()) : nullptr;
    if (const auto *Group = dyn_cast_or_null<DeclStmt>(User))
      for (const Decl *D : Group->decls())
        if (const auto *V = dyn_cast<VarDecl>(D);
            V && V->hasInit() && V->getInit()->IgnoreParenImpCasts() == Value)
          Owner = V;
    if (Owner)
      Lives[Owner].Gains.push_back(&Call);
    else if (!llvm::isa_and_nonnull<ReturnStmt>(User) && !S.isStatement(Call))
      S.Edits.refuse(Call.getExprLoc(),
                     "no variable holds this result, so it would end with the statement");
  }

  /// Whether the statement does nothing but retain and release variables.
  bool onlyCounts(const Stmt &Node) const {
    if (isa<CompoundStmt, IfStmt>(Node) && holdsDirective(Node))
      return false;
    if (const auto *Block = dyn_cast<CompoundStmt>(&Node))
      return !Block->body_empty() &&
             llvm::all_of(Block->body(), [&](const Stmt *Part) { return onlyCounts(*Part); });
    if (const auto *If = dyn_cast<IfStmt>(&Node))
      return !If->getElse() && S.isPure(*If->getCond()) && onlyCounts(*If->getThen());
    const auto *Call = dyn_cast<CallExpr>(&Node);
    return llvm::is_contained({Translation::Retains, Translation::Releases}, effectOf(Call)) &&
           variableOf(S.operandsOf(*Call).front());
  }

  bool holdsDirective(const Stmt &Node) const {
    const Span Text = S.Edits.spanOf(Node);
    return Text && llvm::any_of(Text.File->outline().Directives, [&](const Directive &D) {
             return Text.Begin <= D.Begin && D.Begin < Text.End;
           });
  }

  bool goesWithParent(const Stmt &Node) const {
    const Stmt &Parent = *S.parentOf(Node);
    return onlyCounts(Parent) && S.isStatement(Parent);
  }

  void remove(const Stmt &Node) {
    const Stmt *Parent = S.parentOf(Node);
    S.Edits.removeStatement(S.Edits.spanOf(Node, Parent), Node.getBeginLoc(),
                            isa<CompoundStmt>(Parent) ? "" : "{}");
    noteCounts(Node);
  }

  void noteCounts(const Stmt &Node) {
    if (const auto *Call = dyn_cast<CallExpr>(&Node)) {
      S.Gone.insert(Call);
      if (effectOf(Call) == Translation::Retains)
        Lives[variableOf(S.operandsOf(*Call).front())].Gains.push_back(Call);
      if (effectOf(Call) == Translation::Releases)
        Lives[variableOf(S.operandsOf(*Call).front())].Losses.push_back(Call);
    }
    for (const Stmt *Child : Node.children())
      if (Child)
        noteCounts(*Child);
  }

  /// Whether some path leaks an object that a pointer may count on.
  bool mayDangle(const VarDecl &V, const Life &L) const {
    if (L.Gains.empty() ||
        llvm::any_of(L.Uses, [&](const Expr *E) { return isa<ReturnStmt>(S.userOf(*E)); }))
      return false;
    auto AreEnough = [&](function_ref<bool(const CallExpr *)> Counts) {
      return static_cast<size_t>(llvm::count_if(L.Losses, Counts)) >= L.Gains.size();
    };
    if (!AreEnough([&](const CallExpr *Loss) { return !isOnEarlyExit(*Loss, *L.Gains.front()); }))
      return !leakIsHarmless(V, L);
    if (AreEnough([&](const CallExpr *Loss) { return alwaysFollows(*Loss, *L.Gains.front(), V); }))
      return false;
    const auto *F = dyn_cast<FunctionDecl>(V.getDeclContext());
    if (!F || mayKeepPointer(*F->getBody(), nullptr))
      return true;
    const Stmt *Scope = scopeOf(V, *F);
    return Scope != F->getBody() && mayKeepPointer(*Scope, Scope);
  }

  /// Whether `Loss` is in a block that `Gain` is not in, and that ends in a jump.
  bool isOnEarlyExit(const Stmt &Loss, const Stmt &Gain) const {
    for (const Stmt *Node = &Loss; Node && !isInside(Gain, *Node); Node = S.parentOf(*Node))
      if (const auto *Block = dyn_cast<CompoundStmt>(Node);
          Block && isa<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt>(Block->body_back()))
        return true;
    return false;
  }

  /// Whether no jump passes over `Loss`, and no condition guards it but that `V` is not null.
  bool alwaysFollows(const Stmt &Loss, const Stmt &Gain, const VarDecl &V) const {
    for (const Stmt *Node = &Loss; Node && !isInside(Gain, *Node); Node = S.parentOf(*Node))
      if (const auto *If = dyn_cast<IfStmt>(Node);
          If ? variableOf(If->getCond()) != &V : isa<ForStmt, WhileStmt, SwitchStmt>(Node))
        return false;
    const auto Last = llvm::find(S.Statements, &Loss);
    return std::none_of(std::find(S.Statements.begin(), Last, &Gain), Last, [&](const Stmt *Node) {
      if (!isa<BreakStmt, ContinueStmt>(Node))
        return isa<ReturnStmt, GotoStmt>(Node);
      const bool IsBreak = isa<BreakStmt>(Node);
      while (!isa<ForStmt, WhileStmt, DoStmt>(Node) && !(IsBreak && isa<SwitchStmt>(Node)))
        Node = S.parentOf(*Node);
      return isInside(Loss, *Node);
    });
  }

  const Stmt *scopeOf(const VarDecl &V, const FunctionDecl &F) const {
    return isa<ParmVarDecl>(V) ? F.getBody() : S.parentOf(*declarationOf(V));
  }

  /// Whether the one object that the variable gains lasts as long as every pointer that the
  /// function makes.
  bool leakIsHarmless(const VarDecl &V, const Life &L) const {
    const auto *F = dyn_cast<FunctionDecl>(V.getDeclContext());
    if (!F || L.Gains.size() != 1 || mayKeepPointer(*F->getBody(), nullptr))
      return false;
    auto Overwrites = [&](const Expr *Name) {
      const auto *Store = dyn_cast<BinaryOperator>(S.userOf(*Name));
      return Store && Store->isAssignmentOp() && Store->getLHS()->IgnoreParens() == Name &&
             !isInside(*L.Gains.front(), *Store);
    };
    if (llvm::any_of(L.Uses, Overwrites))
      return false;
    bool IsInLoop = false;
    for (const Stmt *Node = L.Gains.front(); Node; Node = S.parentOf(*Node))
      IsInLoop |= isa<ForStmt, WhileStmt, DoStmt>(Node);
    const Stmt *Scope = scopeOf(V, *F);
    return Scope == F->getBody() ? !IsInLoop : !mayKeepPointer(*Scope, Scope);
  }

  const Stmt *declarationOf(const VarDecl &V) const {
    return *llvm::find_if(S.Statements, [&](const Stmt *Node) {
      return isa<DeclStmt>(Node) && llvm::is_contained(cast<DeclStmt>(Node)->decls(), &V);
    });
  }

  /// Whether a pointer is returned, or stored anywhere but in a local variable of `Scope`, which is
  /// the whole function if it is null. Calls are followed into the bodies that this unit has.
  bool mayKeepPointer(const Stmt &Node, const Stmt *Scope) const {
    llvm::DenseSet<const Stmt *> Entered;
    return mayKeepPointer(Node, Scope, Entered);
  }

  bool mayKeepPointer(const Stmt &Node, const Stmt *Scope,
                      llvm::DenseSet<const Stmt *> &Entered) const {
    auto IsRaw = [&](const Expr *E) {
      return E && E->getType()->isPointerType() && !S.isHandle(*E);
    };
    if (const auto *Return = dyn_cast<ReturnStmt>(&Node); Return && IsRaw(Return->getRetValue()))
      return true;
    if (const auto *Call = dyn_cast<CallExpr>(&Node);
        Call && llvm::any_of(Call->arguments(), IsRaw)) {
      const FunctionDecl *F = Call->getDirectCallee();
      if (!F ||
          (F->hasBody() && S.Edits.tokenAt(F->getBody()->getBeginLoc()) &&
           Entered.insert(F->getBody()).second && mayKeepPointer(*F->getBody(), nullptr, Entered)))
        return true;
    }
    if (const auto *Store = dyn_cast<BinaryOperator>(&Node);
        Store && Store->getOpcode() == BO_Assign && IsRaw(Store)) {
      const VarDecl *To = variableOf(Store->getLHS());
      if (!To || !To->hasLocalStorage() ||
          (Scope && (isa<ParmVarDecl>(To) || !isInside(*declarationOf(*To), *Scope))))
        return true;
    }
    return llvm::any_of(Node.children(), [&](const Stmt *Child) {
      return Child && mayKeepPointer(*Child, Scope, Entered);
    });
  }

  bool isInside(const Stmt &Node, const Stmt &Outer) const {
    return &Node == &Outer || (S.parentOf(Node) && isInside(*S.parentOf(Node), Outer));
  }

  /// A blank object that nothing else can see need not be changed into a view. Its variable can be
  /// assigned the view, and needs no first value if that always comes before it is read.
  void findRebinding(const VarDecl &V, const Life &L) {
    if (L.Gains.size() != 1 || effectOf(L.Gains.front()) != Translation::CreatesBlank ||
        !V.hasInit() || V.getInit()->IgnoreParenImpCasts() != L.Gains.front())
      return;
    std::vector<const CallExpr *> Views;
    bool IsAlwaysAssigned = true;
    for (const DeclRefExpr *Name : L.Uses) {
      const Stmt *User = S.userOf(*Name);
      const Translation *T = S.translationOf(User);
      const auto *Call = dyn_cast<CallExpr>(User);
      if (!T || T->Effect == Translation::Creates || T->Effect == Translation::Retains)
        return;
      if (Call && !T->View.empty() && S.operandsOf(*Call).front()->IgnoreParenImpCasts() == Name &&
          isa<CompoundStmt>(S.parentOf(*Call))) {
        IsAlwaysAssigned &= !S.isNull(*S.operandsOf(*Call)[1]);
        Views.push_back(Call);
      } else if (T->Effect != Translation::Releases) {
        IsAlwaysAssigned &= llvm::any_of(Views, [&](const CallExpr *View) {
          return View != User && isInside(*Name, *S.parentOf(*View));
        });
      }
    }
    S.Rebinding.insert_range(Views);
    const Span Name = S.Edits.tokenAt(V.getLocation()), Value = S.Edits.spanOf(*V.getInit());
    if (!Views.empty() && IsAlwaysAssigned && V.getLocation().isFileID() && Value) {
      S.Edits.replace({Name.File, Name.End, Value.End}, {}, V.getLocation());
      S.Gone.insert(L.Gains.front());
    }
  }

  Source &S;
  llvm::MapVector<const VarDecl *, Life> Lives;
};

} // namespace

void portLifetimes(Source &S) { LifetimePorter(S).run(); }

} // namespace tensorlift::codemod::extensions
