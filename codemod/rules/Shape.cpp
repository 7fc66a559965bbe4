#include "rules/Shape.h"

#include "source/Tokens.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {

/// Where the name is whose template arguments end at `Last`. That is `Last` if none seem to.
static int skipTemplateArguments(Neighbours At, int Last) {
  int Depth = 0;
  for (int I = Last; !llvm::is_contained({"", ";", "{", "}"}, At(I)); --I) {
    Depth += At(I) == ">" ? 1 : At(I) == ">>" ? 2 : At(I) == "<" ? -1 : 0;
    if (Depth <= 0)
      return I == Last ? Last : I - 1;
  }
  return Last;
}

/// Whether the token ends `&a::b<T>::name` or `using a::b::name`.
static bool isNamedWithoutCall(Neighbours At) {
  int I = -1;
  while (At(I) == "::" && isIdentifier(At(skipTemplateArguments(At, I - 1))))
    I = skipTemplateArguments(At, I - 1) - 1;
  return At(-1) == "::" && (At(I) == "&" || At(I) == "using" || At(I) == "::");
}

static bool looksLikeMethod(Neighbours At, std::optional<unsigned> Args, bool IsTemplate) {
  if (At(1) == "(") {
    bool Empty = At(2) == ")";
    // With no argument to deduce them from, template arguments have to be written.
    return !(Empty && IsTemplate) && (!Args || (*Args == 0) == Empty);
  }
  bool Accessed = llvm::is_contained({".", "->", "::", "template"}, At(-1));
  return (At(1) == "<" && Accessed) || isNamedWithoutCall(At);
}

static bool looksLike(const Pattern &P, Neighbours At) {
  ArrayRef<PatternToken> Rest = ArrayRef(P.Tokens).drop_front(P.Anchor);
  if (Rest[0].Kind == PatternToken::Member)
    return Rest.size() <= 2 || Rest[1].Text != "(" ||
           looksLikeMethod(At, Rest[2].Text != ")", /*IsTemplate=*/false);
  // A free function is not a member, and a typed argument is not a list in braces.
  bool StartsTyped = Rest.size() > 2 && Rest[1].Text == "(" && P.Where.contains(Rest[2].Text);
  return At(-1) != "." && At(-1) != "->" &&
         !(StartsTyped && (At(1) != "(" || At(2) == "{" || At(2) == ")"));
}

/// Whether the qualifier is a class, or a namespace that cannot have the name at `Scope`. A single
/// unknown one may be an alias.
static bool isInOtherScope(StringRef Scope, Neighbours At) {
  StringRef Inner = At(-2);
  if (At(-1) != "::" || !isIdentifier(Inner) || isKeyword(Inner) || Inner == lastComponent(Scope))
    return false;
  return Inner == "std" || llvm::isUpper(Inner.front()) ||
         (At(-3) == "::" && At(-4) == lastComponent(Scope));
}

static bool looksLike(const DeclMatcher &M, bool IsExternal, Neighbours At) {
  if (IsExternal && !M.isMember() && isInOtherScope(scopeOf(M.Name), At))
    return false;
  switch (M.Kind) {
  case DeclMatcher::Method:
    return looksLikeMethod(At, M.Args, !M.TemplateArgs.empty());
  case DeclMatcher::Field:
    return !IsExternal || llvm::is_contained({".", "->", "::"}, At(-1));
  case DeclMatcher::Function:
    return !IsExternal ||
           (At(-1) != "." && At(-1) != "->" && (At(1) == "(" || At(1) == "<" || At(-1) == "::"));
  case DeclMatcher::Constant:
    // The constant itself is valid, and only a parse can tell where it ends up.
    return M.Used.Parameter.empty();
  case DeclMatcher::Type:
  case DeclMatcher::Namespace:
    return true;
  }
  llvm_unreachable("unknown kind of declaration");
}

static bool looksLikeUse(const Rule &R, Neighbours At) {
  // The names of these are valid, and only a parse can tell when one is at fault.
  if (R.action<AddSemicolon>() || R.action<AddIncludes>())
    return false;
  return std::visit(
      makeVisitor([&](const DeclMatcher &M) { return looksLike(M, R.Parent->External, At); },
                  [&](const MacroMatcher &M) { return !M.Call || looksLike(*M.Call, At); },
                  [&](const ExprMatcher &M) { return looksLike(M.Expression, At); },
                  [](const PrefixMatcher &) { return true; },
                  // These are not about identifiers.
                  []<typename T>(const T &)
                    requires llvm::is_one_of<T, HeaderMatcher, ErrorMatcher, UndeclaredMatcher,
                                             ConstructMatcher, BuildMatcher, PythonMatcher,
                                             InlineSourceMatcher, ExtensionMatcher>::value
                  { return false; }),
                  R.Matches);
}

const Rule *plausibleRule(ArrayRef<const Rule *> Rules, Neighbours At) {
  // The most general rule comes last, and presumes the least.
  for (const Rule *R : llvm::reverse(Rules))
    if (looksLikeUse(*R, At))
      return R;
  return nullptr;
}

} // namespace tensorlift::codemod
