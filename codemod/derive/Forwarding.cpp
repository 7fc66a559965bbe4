#include "derive/Forwarding.h"

#include "derive/ForwardPrinter.h"
#include "derive/Hazards.h"
#include "rules/Pattern.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// How many deprecated functions may forward to each other in a row.
constexpr unsigned MaxChain = 4;

bool hasSameValueType(QualType A, QualType B, const ASTContext &Context) {
  return Context.hasSameUnqualifiedType(A.getNonReferenceType(), B.getNonReferenceType());
}

/// Whether the statement does nothing, or comes from a macro such as ACME_WARN_DEPRECATED.
bool onlyAnnounces(const Stmt &S, const ASTContext &Context) {
  if (const auto *Declared = dyn_cast<DeclStmt>(&S);
      Declared && isa<StaticAssertDecl>(*Declared->decl_begin()))
    return true;
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&S))
    return !Cast->HasSideEffects(Context);
  const SourceManager &SM = Context.getSourceManager();
  for (SourceLocation Loc = S.getBeginLoc(); Loc.isMacroID();
       Loc = SM.getImmediateMacroCallerLoc(Loc))
    if (StringRef Macro = Lexer::getImmediateMacroName(Loc, SM, Context.getLangOpts());
        Macro.contains("DEPRECAT") && Macro.contains("WARN"))
      return true;
  return isa<NullStmt>(S);
}

} // namespace

std::optional<Forwarding> ForwardPrinter::run(unsigned Arguments) && {
  for (const ParmVarDecl *Parameter : Old.getDefinition()->parameters()) {
    unsigned Index = Parameter->getFunctionScopeIndex();
    const ParmVarDecl &Declared = *Old.getMostRecentDecl()->getParamDecl(Index);
    if (Index < Arguments || Parameter->isParameterPack())
      Values[Parameter] = {"$" + holeOf(*Old.getParamDecl(Index)), /*IsHole=*/true};
    else
      bindDefault(*Parameter, Declared);
  }
  Object = "$" + ObjectHole.str();
  Result.Text = body(Old);
  Result.TemplateArgs = TemplateArgs;
  for (const std::string &Default : DefaultsWithEffects)
    Failed |= StringRef(Result.Text).count(Default) != 1;
  return Failed ? std::nullopt : std::optional(std::move(Result));
}

void ForwardPrinter::bindDefault(const ParmVarDecl &Parameter, const ParmVarDecl &Declared) {
  if (!Declared.hasDefaultArg() || Declared.hasUninstantiatedDefaultArg())
    return void(fail());
  const Expr *Default = Declared.getDefaultArg();
  std::string Text = operand(Default);
  if (const Expr *Written = Default->IgnoreUnlessSpelledInSource();
      !isa<CXXConstructExpr, CXXFunctionalCastExpr, InitListExpr>(Written) &&
      Written->HasSideEffects(Context))
    DefaultsWithEffects.push_back(Text);
  if (Text.starts_with("{"))
    Values[&Parameter] = {type(Declared.getType().getNonReferenceType().getUnqualifiedType()) +
                          Text};
  else
    Values[&Parameter] = {Text, /*IsHole=*/false,
                          !hasSameValueType(Default->IgnoreUnlessSpelledInSource()->getType(),
                                            Declared.getType(), Context)};
}

std::string ForwardPrinter::body(const FunctionDecl &Function) {
  const Expr *E = onlyExpressionOf(Function);
  if (!E)
    return fail();
  std::string Text = operand(E);
  if (dependsOnConfiguration(*Function.getDefinition(), Text, L))
    return fail();
  QualType To = Function.getReturnType(), From = E->IgnoreUnlessSpelledInSource()->getType();
  if (Text.starts_with("{"))
    return type(To) + Text;
  // Verification sees to a result that differs only in `const`, or in being a reference.
  if (To->isVoidType() || To->isDependentType() || From->isDependentType() ||
      Context.hasSimilarType(To.getNonReferenceType(), From))
    return Text;
  return To->isReferenceType() ? fail() : converted(To, Text);
}

std::string ForwardPrinter::inlineCall(const CallExpr &E, const FunctionDecl &Callee) {
  const FunctionDecl *Definition = Callee.getDefinition();
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (!Definition || Depth == MaxChain || Callee.isVariadic() ||
      (Method && (Method->isVirtual() ||
                  (Method->isInstance() &&
                   !isa<CXXThisExpr>(
                       cast<CXXMemberCallExpr>(E).getImplicitObjectArgument()->IgnoreImplicit())))))
    return fail();
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  for (auto [Parameter, Argument] : llvm::zip(Definition->parameters(), E.arguments())) {
    if (Argument->isDefaultArgument()) {
      bindDefault(*Parameter, *Callee.getParamDecl(Parameter->getFunctionScopeIndex()));
      continue;
    }
    const Expr *Written = Argument->IgnoreUnlessSpelledInSource();
    Value Passed{arguments(Argument, &Callee), /*IsHole=*/false,
                 !hasSameValueType(Written->getType(), Parameter->getType(), Context)};
    Passed.IsHole =
        !Passed.IsConverted && Passed.Text.starts_with("$") && isa<DeclRefExpr>(Written);
    if (!isa<DeclRefExpr>(Written) && Written->HasSideEffects(Context))
      return fail();
    Values[Parameter] = std::move(Passed);
  }
  return body(*Definition);
}

std::string ForwardPrinter::parameter(const ParmVarDecl &Parameter) {
  auto It = Values.find(&Parameter);
  QualType Type = Parameter.getType();
  // Code that changes the function's copy would come to change the client's variable.
  if (It == Values.end() || !(IsOnlyRead || Type->isReferenceType() || Type.isConstQualified()))
    return fail();
  const Value &V = It->second;
  if (V.IsHole && !IsArgument && !Type->isDependentType())
    appendUnique(Result.Where, std::pair(V.Text.substr(1),
                                         type(Type.getNonReferenceType().getUnqualifiedType())));
  if (V.IsConverted &&
      !(IsArgument && !Receiver.isNull() && hasSameValueType(Receiver, Type, Context)))
    return converted(Type, V.Text);
  return IsArgument || precedenceOf(tokenizePattern(V.Text)) == Precedence::Postfix
             ? V.Text
             : "(" + V.Text + ")";
}

std::string holeOf(const ParmVarDecl &Parameter) {
  std::string Name = Parameter.getName().trim('_').str();
  if (!isIdentifier(Name))
    Name = "arg" + std::to_string(Parameter.getFunctionScopeIndex() + 1);
  return Name + (Parameter.isParameterPack() ? "..." : "");
}

const Expr *onlyExpressionOf(const FunctionDecl &Function) {
  const auto *Body = dyn_cast_or_null<CompoundStmt>(Function.getBody());
  if (!Body)
    return nullptr;
  auto Statements = llvm::filter_to_vector(
      Body->body(), [&](const Stmt *S) { return !onlyAnnounces(*S, Function.getASTContext()); });
  if (Statements.size() != 1)
    return nullptr;
  if (const auto *Return = dyn_cast<ReturnStmt>(Statements.front()))
    return Return->getRetValue();
  return Function.getReturnType()->isVoidType() ? dyn_cast<Expr>(Statements.front()) : nullptr;
}

std::optional<Forwarding> findForwarding(const FunctionDecl &Function, unsigned Arguments,
                                         StringRef Message, const Library &L) {
  if (!Function.getDefinition() || Function.isVariadic())
    return std::nullopt;
  std::optional<Forwarding> Found = ForwardPrinter(Function, Message, L).run(Arguments);
  // A function that gives a bare literal has nothing to forward to.
  if (Found && llvm::none_of(tokenizePattern(Found->Text), std::mem_fn(&PatternToken::isNamed)))
    return std::nullopt;
  return Found;
}

} // namespace tensorlift::codemod
