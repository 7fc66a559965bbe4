// A pointer to one of the old API's objects becomes an object of the new class, which is itself a
// counted pointer. So copies share, as they did. Only the uses that are listed here have a form.
#include "extensions/Source.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace tensorlift::codemod::extensions {
namespace {

class HandlePorter {
public:
  explicit HandlePorter(Source &S) : S(S), Edits(S.Edits) {}

  void visit(const Decl &D) {
    if (const auto *F = dyn_cast<FunctionDecl>(&D)) {
      if (FunctionTypeLoc Type = F->getFunctionTypeLoc())
        portType(Type.getReturnLoc(), *F);
      dropContexts(F->getLocation(), F->getNumParams(),
                   [&](size_t I) { return S.isContext(F->getParamDecl(I)->getType()); });
    } else if (const auto *V = dyn_cast<VarDecl>(&D); V && S.isContext(V->getType())) {
      if (V->isFileVarDecl() || V->isLocalExternDecl())
        dropDeclaration(*V);
    } else if (V && V->hasLocalStorage() && V->getTypeSourceInfo()) {
      portType(V->getTypeSourceInfo()->getTypeLoc(), *V);
    } else if (isa<VarDecl, FieldDecl>(D) && !S.handleOf(cast<ValueDecl>(D).getType()).empty()) {
      Edits.refuse(D.getBeginLoc(), "'" + cast<ValueDecl>(D).getName() +
                                        "' outlives a call, so its references are counted by hand");
    }
  }

  void visit(const Expr &E) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&E); Name && S.isContext(E.getType()))
      Edits.mustGo(Name->getLocation(), "the " + S.Api.Context + " is used for more than calls");
    if (const auto *Call = dyn_cast<CallExpr>(&E); Call && isOwnFunction(*Call)) {
      dropContexts(Call->getCallee()->getExprLoc(), Call->getNumArgs(),
                   [&](size_t I) { return S.isContext(Call->getArg(I)->getType()); });
      keepCallee(*Call);
    }
    if (!S.isHandle(E))
      return;
    if (!portValue(E))
      Edits.refuse(E.getExprLoc(), "a " + S.handleOf(E.getType()) +
                                       " * comes from a cast, from memory or from another type");
    else if (!portUse(E))
      Edits.refuse(E.getExprLoc(), "a " + S.handleOf(E.getType()) +
                                       " * is used as an address, or in a way that " + S.Api.Class +
                                       " has no form for");
  }

private:
  /// Leaves any other spelling of the type, which is then reported as an old name.
  void portType(TypeLoc Type, const Decl &Owner) {
    const StringRef Handle = S.handleOf(Type.getType());
    const auto Pointer = Type.getUnqualifiedLoc().getAs<PointerTypeLoc>();
    if (Handle.empty() || !Pointer || !S.Api.Handles.at(Handle).IsStorable)
      return;
    const Span Name = Edits.tokenAt(Pointer.getPointeeLoc().getEndLoc());
    Span Star = Edits.tokenAt(Pointer.getStarLoc());
    if (!Name || Name.text() != Handle || Star.File != Name.File)
      return;
    Edits.replace(Name, {{S.Api.Class}}, Owner.getLocation());
    Edits.need(*Name.File, {.Parameters = {}, .New = "", .Includes = {S.Api.ClassHeader}});
    // One blank stays between the type and the name.
    const StringRef Text = Star.File->Text;
    const bool IsLast = StringRef(" \t\r\n,)").contains(Text[Star.End]);
    const bool HasBlank = StringRef(" \t\n").contains(Text[Star.Begin - 1]);
    Star.Begin -= IsLast && Text[Star.Begin - 1] == ' ';
    Edits.replace(Star, {{IsLast || HasBlank ? "" : " "}}, Owner.getLocation());
  }

  void dropDeclaration(const VarDecl &V) {
    const Span First = Edits.tokenAt(V.getBeginLoc()), Last = Edits.tokenAt(V.getEndLoc());
    if (!V.hasInit() && V.getBeginLoc().isFileID() && V.getEndLoc().isFileID())
      Edits.removeStatement({First.File, First.Begin, Last.End}, V.getLocation());
  }

  void dropContexts(SourceLocation Name, size_t Count, function_ref<bool(size_t)> IsContext) {
    if (llvm::none_of(llvm::seq(Count), IsContext))
      return;
    if (std::optional<WrittenCall> Call = Edits.callAt(Name, Count))
      Edits.removeArguments(*Call, IsContext, Name);
    else
      Edits.refuse(Name, "a macro hides the arguments");
  }

  bool isOwnFunction(const CallExpr &Call) const {
    const FunctionDecl *F = Call.getDirectCallee();
    return F && !F->isImplicit() && !F->isVariadic() && !isa<CXXMethodDecl>(F) &&
           F->getNumParams() == Call.getNumArgs() && Edits.tokenAt(F->getLocation());
  }

  /// Argument-dependent lookup now searches the new class's namespaces too. A function there can
  /// only win if an argument has to be converted, and a tie does not compile.
  void keepCallee(const CallExpr &Call) {
    auto IsHandle = [&](const Expr *E) { return S.isHandle(*E); };
    auto IsConverted = [&](const Expr *E) {
      const Expr *Written = E->IgnoreParenImpCasts();
      return !S.isHandle(*E) && !S.isContext(E->getType()) &&
             (!S.Context.hasSameUnqualifiedType(Written->getType(), E->getType()) ||
              Written->isKnownToHaveBooleanValue());
    };
    const auto *Name = dyn_cast<DeclRefExpr>(Call.getCallee()->IgnoreImpCasts());
    if (!Name || Name->hasQualifier() || llvm::none_of(Call.arguments(), IsHandle) ||
        llvm::none_of(Call.arguments(), IsConverted))
      return;
    const bool IsGlobal = Name->getDecl()->getLexicalDeclContext()->isTranslationUnit();
    Edits.wrap(Edits.tokenAt(Name->getLocation()), IsGlobal ? "::" : "(", IsGlobal ? "" : ")",
               Name->getLocation());
  }

  /// Whether the handle comes from somewhere that has a form.
  bool portValue(const Expr &E) {
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&E)) {
      const Stmt *User = S.userOf(E);
      if (S.isNull(E)) {
        const auto *Test = dyn_cast_or_null<BinaryOperator>(User);
        if (!S.isHandle(*Cast->getSubExpr()) && !(Test && Test->isEqualityOp()) &&
            !S.translationOf(User))
          Edits.replace(Edits.spanOf(E, User), {{S.Api.Null}}, E.getExprLoc());
        return true;
      }
      const Translation *T = S.translationOf(User);
      return S.handleOf(Cast->getSubExpr()->getType()) == S.handleOf(E.getType()) ||
             (S.isHandle(*Cast->getSubExpr()) && T && T->TakesAnyType);
    }
    if (const auto *Call = dyn_cast<CallExpr>(&E); Call && isOwnFunction(*Call))
      return true;
    const auto *Binary = dyn_cast<BinaryOperator>(&E);
    // A call with no translation is reported by its name.
    return isa<DeclRefExpr, ParenExpr, ConditionalOperator>(E) || S.translationOf(&E) ||
           (Binary && Binary->getOpcode() == BO_Assign) || isUnknownCall(&E);
  }

  bool isUnknownCall(const Stmt *User) const {
    const auto *Call = dyn_cast_or_null<CallExpr>(User);
    const FunctionDecl *F = Call ? Call->getDirectCallee() : nullptr;
    return F && F->getIdentifier() && !S.translationOf(Call) && S.isOldName(F->getName());
  }

  /// Whether what takes the handle has a form.
  bool portUse(const Expr &E) {
    const Stmt *Parent = S.parentOf(E);
    if (const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(Parent))
      return S.isHandle(*Cast) || (Cast->getCastKind() == CK_PointerToBoolean && portTest(E));
    if (S.translationOf(Parent) || isUnknownCall(Parent) || S.isStatement(E) ||
        llvm::isa_and_nonnull<ParenExpr>(Parent))
      return true;
    if (!Parent || !S.Api.Handles.at(S.handleOf(E.getType())).IsStorable)
      return false;
    if (const auto *Call = dyn_cast<CallExpr>(Parent))
      return isOwnFunction(*Call);
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Parent))
      return Choice->getCond() != &E || portTest(E);
    if (const auto *Unary = dyn_cast<UnaryOperator>(Parent))
      return Unary->getOpcode() == UO_LNot && portTest(E);
    if (const auto *Binary = dyn_cast<BinaryOperator>(Parent))
      return Binary->isEqualityOp()  ? portComparison(*Binary)
             : Binary->isLogicalOp() ? portTest(E)
                                     : Binary->getOpcode() == BO_Assign;
    if (isa<IfStmt, WhileStmt, DoStmt>(Parent))
      return portTest(E);
    const auto *Loop = dyn_cast<ForStmt>(Parent);
    return Loop ? Loop->getCond() != &E || portTest(E) : isa<DeclStmt, ReturnStmt>(Parent);
  }

  bool portTest(const Expr &E) {
    auto [Before, After] = StringRef(S.Api.Test).split("$t");
    Edits.wrap(Edits.spanOf(E, S.userOf(E)), Before.str(), After.str(), E.getExprLoc());
    return isa<DeclRefExpr, ParenExpr, CallExpr>(E.IgnoreImpCasts());
  }

  bool portComparison(const BinaryOperator &Test) {
    const Span Operator = Edits.tokenAt(Test.getOperatorLoc());
    const Span Whole = Edits.spanAround(Test, Operator);
    if (!Whole)
      return false;
    Span Left{Whole.File, Whole.Begin, Operator.tokens().begin()[-1].end()};
    Span Right{Whole.File, Operator.tokens().end()->Offset, Whole.End};
    if (S.isNull(*Test.getLHS()))
      std::swap(Left, Right);
    const bool HasNull = S.isNull(*Test.getLHS()) || S.isNull(*Test.getRHS());
    std::vector<Piece> New = {{(Test.getOpcode() == BO_EQ) == HasNull ? "!" : ""}};
    splitTemplate(
        HasNull ? S.Api.Test : S.Api.Same, [&](StringRef Text) { New.push_back({Text.str()}); },
        [&](StringRef Name, StringRef) { New.push_back((Name == "t" ? Left : Right).copy()); });
    Edits.replace(Whole, std::move(New), Test.getOperatorLoc());
    return true;
  }

  Source &S;
  Editor &Edits;
};

} // namespace

void portHandles(Source &S) {
  HandlePorter Porter(S);
  for (const Decl *D : S.Declarations)
    Porter.visit(*D);
  for (const Stmt *Node : S.Statements)
    if (const auto *E = dyn_cast<Expr>(Node))
      Porter.visit(*E);
}

} // namespace tensorlift::codemod::extensions
