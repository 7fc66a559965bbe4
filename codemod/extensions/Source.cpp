#include "extensions/Source.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace tensorlift::codemod::extensions {

static StringRef pointeeName(QualType Type) {
  const RecordDecl *Record =
      !Type.isNull() && Type->isPointerType() ? Type->getPointeeType()->getAsRecordDecl() : nullptr;
  return Record && Record->getIdentifier() ? Record->getName() : "";
}

/// A rule that renames a function or a macro, or rewrites any call of one.
static std::optional<Translation> translationBy(const Rule &R, const CApi &Api) {
  if (R.Unsafe || R.usage() != Usage() || R.matchesMember())
    return std::nullopt;
  Translation T;
  T.Helper = R.Helper;
  T.Includes = R.Includes;
  if (const auto *A = R.action<Rename>(); A && !R.matchesDecl(DeclMatcher::Type)) {
    T.New = R.newSpelling() + "($arguments...)";
    T.Parameters = {"arguments..."};
    T.IsStatement = A->IsStatement;
    return T;
  }
  const auto *A = R.action<Replace>();
  if (!A || R.pattern()->Root.Kind != PatternNode::Call || !R.pattern()->Where.empty())
    return std::nullopt;
  for (const PatternNode &Argument : llvm::drop_begin(R.pattern()->Root.Operands)) {
    if (Argument.Kind != PatternNode::Metavariable)
      return std::nullopt;
    // A hole is for the context if the context's name ends in its own.
    if (StringRef Name = R.pattern()->Tokens[Argument.At].Text;
        !StringRef(Api.Context).ends_with_insensitive(Name))
      T.Parameters.emplace_back(Name);
  }
  T.New = A->Text;
  T.Format = A->Format;
  T.IsStatement = A->IsStatement;
  return T;
}

Source::Source(ASTContext &Context, const CApi &Api, const Project &P, const RuleSet &Rules)
    : Context(Context), Api(Api), Edits(Context, P), Rules(Rules), OldNames(Api.Names) {
  const SourceManager &SM = Context.getSourceManager();
  for (const Decl *D : Context.getTranslationUnitDecl()->decls())
    if (!D->isImplicit() && !SM.isInSystemHeader(SM.getExpansionLoc(D->getLocation())))
      collect(*D);
}

void Source::collect(const Decl &D) {
  if (const auto *Template = dyn_cast<TemplateDecl>(&D); Template && Template->getTemplatedDecl())
    return collect(*Template->getTemplatedDecl());
  Declarations.push_back(&D);
  if (const auto *F = dyn_cast<FunctionDecl>(&D)) {
    llvm::append_range(Declarations, F->parameters());
    if (F->doesThisDeclarationHaveABody() && F->getBody())
      collect(*F->getBody(), nullptr);
  } else if (const auto *Scope = dyn_cast<DeclContext>(&D)) {
    for (const Decl *Member : Scope->decls())
      if (!Member->isImplicit())
        collect(*Member);
  } else if (const auto *V = dyn_cast<VarDecl>(&D); V && V->hasInit() && !V->isLocalVarDecl()) {
    collect(*V->getInit(), nullptr);
  }
}

void Source::collect(const Stmt &S, const Stmt *Parent) {
  if (!Parents.try_emplace(&S, Parent).second)
    return;
  Statements.push_back(&S);
  if (const auto *Group = dyn_cast<DeclStmt>(&S))
    for (const Decl *D : Group->decls())
      collect(*D);
  for (const Stmt *Child : S.children())
    if (Child)
      collect(*Child, &S);
}

StringRef Source::handleOf(QualType Type) const {
  const StringRef Name = pointeeName(Type);
  return Api.Handles.contains(Name) ? Name : "";
}

bool Source::isContext(QualType Type) const {
  return !Api.Context.empty() && pointeeName(Type) == Api.Context;
}

bool Source::isNull(const Expr &E) const {
  return E.IgnoreParenImpCasts()->isNullPointerConstant(Context, Expr::NPC_ValueDependentIsNotNull);
}

const Translation *Source::translationOf(const Stmt *S) const {
  auto Find = [&](const std::string &Name) {
    auto It = Api.Translations.find(Name);
    return It == Api.Translations.end() ? nullptr : &It->second;
  };
  if (const auto *Field = dyn_cast_or_null<MemberExpr>(S); Field && Field->isArrow())
    return Find(handleOf(Field->getBase()->getType()).str() + "." +
                Field->getMemberDecl()->getNameAsString());
  const auto *Call = dyn_cast_or_null<CallExpr>(S);
  const FunctionDecl *F = Call ? Call->getDirectCallee() : nullptr;
  if (!F || !F->getIdentifier() || isa<CXXMethodDecl>(F) ||
      !(F->isImplicit() || Context.getSourceManager().isInSystemHeader(F->getLocation())))
    return nullptr;
  if (const Translation *Own = Find(F->getName().str()))
    return Own;
  // A name that is still declared is left to the other steps, which know what changes with it.
  if (!F->isImplicit() && !isOldName(F->getName()))
    return nullptr;
  auto [It, IsNew] = Borrowed.try_emplace(F->getName());
  for (const Rule *R : Rules.triggeredBy(F->getName()))
    if (IsNew && !It->second && !R->subject().contains("::"))
      It->second = translationBy(*R, Api);
  return It->second ? &*It->second : nullptr;
}

std::vector<const Expr *> Source::operandsOf(const CallExpr &Call) const {
  std::vector<const Expr *> Operands;
  for (const Expr *Argument : Call.arguments())
    if (!isContext(Argument->getType()))
      Operands.push_back(Argument);
  return Operands;
}

bool Source::isPure(const Stmt &S) const {
  if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    const Translation *T = translationOf(Call);
    if (!T || T->Effect != Translation::None || Call->getType()->isVoidType() ||
        !Api.Translations.contains(Call->getDirectCallee()->getName()))
      return Call->getBuiltinCallee() && !Call->HasSideEffects(Context);
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(&S)) {
    if (Binary->isAssignmentOp())
      return false;
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(&S)) {
    if (Unary->isIncrementDecrementOp())
      return false;
  }
  return llvm::all_of(S.children(), [&](const Stmt *Child) { return !Child || isPure(*Child); });
}

const Stmt *Source::userOf(const Stmt &S) const {
  const Stmt *User = parentOf(S);
  while (llvm::isa_and_nonnull<ImplicitCastExpr, ParenExpr>(User))
    User = parentOf(*User);
  return User;
}

bool Source::isStatement(const Stmt &S) const {
  const Stmt *Parent = parentOf(S);
  if (const auto *If = dyn_cast_or_null<IfStmt>(Parent))
    return If->getThen() == &S || If->getElse() == &S;
  if (llvm::isa_and_nonnull<ForStmt, WhileStmt, SwitchCase, LabelStmt>(Parent))
    return llvm::to_vector(Parent->children()).back() == &S;
  if (const auto *Do = dyn_cast_or_null<DoStmt>(Parent))
    return Do->getBody() == &S;
  return llvm::isa_and_nonnull<CompoundStmt>(Parent);
}

const VarDecl *variableOf(const Expr *E) {
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(E ? E->IgnoreParenImpCasts() : nullptr);
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

std::string spell(QualType Type, const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.adjustForCPlusPlus();
  Policy.Restrict = false;
  return Type.getUnqualifiedType().getAsString(Policy);
}

} // namespace tensorlift::codemod::extensions
