// From C to C++. What this misses and C++ refuses is found by parsing the result, so the care here
// is for what both accept and compute differently.
#include "extensions/Source.h"

#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace tensorlift::codemod::extensions {
namespace {

void castTo(Source &S, const ImplicitCastExpr &Cast, StringRef Kind) {
  S.Edits.wrap(S.Edits.spanOf(Cast, S.userOf(Cast)),
               (Kind + "<" + spell(Cast.getType(), S.Context) + ">(").str(), ")",
               Cast.getExprLoc());
}

void portConversion(Source &S, const ImplicitCastExpr &Cast) {
  const QualType From = Cast.getSubExpr()->getType(), To = Cast.getType();
  if (S.isHandle(Cast) || S.isContext(To) || S.isNull(Cast))
    return;
  if (From->isPointerType() && To->isPointerType()) {
    const QualType Old = From->getPointeeType(), New = To->getPointeeType();
    if (S.Context.hasSameUnqualifiedType(Old, New)) {
      if (!New.isAtLeastAsQualifiedAs(Old, S.Context))
        castTo(S, Cast, "const_cast");
    } else if (!New->isVoidType() && !New->isFunctionType()) {
      castTo(S, Cast, Old->isVoidType() ? "static_cast" : "reinterpret_cast");
    }
    return;
  }
  if (!From->isArithmeticType() || S.Context.hasSameUnqualifiedType(From, To))
    return;
  // In C an enumerator is an `int`, and in C++ it needs no cast.
  const auto *Name = dyn_cast<DeclRefExpr>(Cast.getSubExpr()->IgnoreParens());
  const bool Narrows =
      llvm::isa_and_nonnull<InitListExpr>(S.parentOf(Cast)) &&
      (!Cast.isEvaluatable(S.Context) || (From->isFloatingType() && To->isIntegerType()));
  if (Narrows || (To->isEnumeralType() && !(Name && isa<EnumConstantDecl>(Name->getDecl()))))
    castTo(S, Cast, "static_cast");
}

/// C's `exp` and `abs` convert their arguments, where C++ has an overload for each type.
void portMathCall(Source &S, const CallExpr &Call) {
  const unsigned Id = Call.getBuiltinCallee();
  if (!Id || !S.Context.BuiltinInfo.isPredefinedLibFunction(Id))
    return;
  const FunctionDecl &F = *Call.getDirectCallee();
  const bool IsAbs = F.getName() == "abs";
  // These give the same number either way, which is enough if nothing is computed with it.
  const auto *Result = dyn_cast_or_null<CastExpr>(S.userOf(Call));
  for (const Stmt *Node = S.parentOf(Call); Node != S.userOf(Call); Node = S.parentOf(*Node))
    Result = isa<CastExpr>(Node) ? cast<CastExpr>(Node) : Result;
  if (Result &&
      (Result->getType()->isIntegerType() ||
       S.Context.hasSameType(Result->getType(), S.Context.FloatTy)) &&
      llvm::is_contained({"floor", "ceil", "round", "trunc", "rint", "fabs", "fmin", "fmax"},
                         F.getName()))
    return;
  const std::optional<WrittenCall> Written =
      S.Edits.callAt(Call.getCallee()->getExprLoc(), Call.getNumArgs());
  for (unsigned I = 0; I != std::min(Call.getNumArgs(), F.getNumParams()); ++I) {
    const QualType From = Call.getArg(I)->IgnoreImpCasts()->getType();
    const QualType To = F.getParamDecl(I)->getType();
    const bool Differs = IsAbs ? From->isFloatingType() || S.Context.getTypeSize(From) > 32
                               : From->isFloatingType() &&
                                     S.Context.hasSameType(To, S.Context.DoubleTy) &&
                                     !S.Context.hasSameUnqualifiedType(From, To);
    if (Differs)
      S.Edits.wrap(Written ? Written->Arguments[I] : Span(),
                   "static_cast<" + spell(To, S.Context) + ">(", ")", Call.getExprLoc());
  }
}

void checkSize(Source &S, const UnaryExprOrTypeTraitExpr &Size) {
  const Expr *E = Size.isArgumentType() ? nullptr : Size.getArgumentExpr()->IgnoreParens();
  if (E && (isa<CharacterLiteral>(E) || (E->isKnownToHaveBooleanValue() && !E->isLValue())))
    S.Edits.refuse(Size.getExprLoc(), "this has another size in C++");
}

void portKeywords(Source &S, ArrayRef<const SourceFile *> Files) {
  llvm::StringMap<std::string> Words = {
      {"restrict", "__restrict"}, {"_Bool", "bool"}, {"_Static_assert", "static_assert"},
      {"register", ""},           {"auto", ""},
  };
  for (const Decl *D : S.Declarations)
    if (const auto *Named = dyn_cast<NamedDecl>(D);
        Named && Named->getIdentifier() && nameInCxx(Named->getName()) != Named->getName())
      Words[Named->getName()] = nameInCxx(Named->getName());
  for (const SourceFile *File : Files)
    for (const Token &T : File->outline().Tokens) {
      auto It = Words.find(File->text(T));
      if (It == Words.end() || (T.Role != Token::Code && T.Role != Token::MacroBody))
        continue;
      const Outline &O = File->outline();
      if (llvm::is_contained(O.Branches[O.branchAt(T.Offset)].Condition, "__cplusplus"))
        continue;
      const bool TakesBlank = It->second.empty() && File->Text[T.end()] == ' ';
      S.Edits.replace({File, T.Offset, T.end() + TakesBlank}, {{It->second}}, {});
    }
}

} // namespace

std::string nameInCxx(StringRef Name) {
  const bool IsOperator = llvm::is_contained({"and", "or", "not", "xor", "bitand", "bitor", "compl",
                                              "and_eq", "or_eq", "xor_eq", "not_eq"},
                                             Name);
  return Name.str() + (isKeyword(Name) || IsOperator ? "_" : "");
}

void portDialect(Source &S, ArrayRef<const SourceFile *> Files) {
  portKeywords(S, Files);
  for (const Stmt *Node : S.Statements) {
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Node))
      portConversion(S, *Cast);
    if (const auto *Call = dyn_cast<CallExpr>(Node))
      portMathCall(S, *Call);
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Node))
      checkSize(S, *Size);
    if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Node);
        Literal && (Literal->getType()->isArrayType() ||
                    llvm::isa_and_nonnull<UnaryOperator>(S.userOf(*Literal))))
      S.Edits.refuse(Literal->getExprLoc(), "in C++ this literal would end with its statement");
  }
}

} // namespace tensorlift::codemod::extensions
