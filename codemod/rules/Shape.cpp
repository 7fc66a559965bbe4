#include "rules/Shape.h"

#include "source/Tokens.h"

namespace tensorlift::codemod {

/// Whether the token ends `&a::b::name` or `using a::b::name`.
static bool isNamedWithoutCall(Neighbours At) {
  int I = -1;
  while (At(I) == "::" && isIdentifier(At(I - 1)))
    I -= 2;
  return At(-1) == "::" && (At(I) == "&" || At(I) == "using" || At(I) == "::");
}

static bool looksLikeUse(const Rule &R, Neighbours At) {
  // The names of these are valid, and only a parse can tell when one is at fault.
  if (R.NeedsSemicolon || (R.OnlyIfRemoved && R.Result == Strings()) || !R.Used.Parameter.empty() ||
      R.Kind == RuleKind::Header)
    return false;
  bool IsMethod = R.Kind == RuleKind::Method;
  std::optional<unsigned> Args = R.Args;
  if (R.Pattern) {
    ArrayRef<Atom> Rest = ArrayRef(R.Pattern->Match).drop_front(R.Pattern->Anchor);
    IsMethod = Rest[0].Is == Atom::Member && Rest.size() > 2 && Rest[1].Text == "(";
    if (IsMethod)
      Args = Rest[2].Text != ")";
    // A free function is not a member, and a typed hole is not a list in braces.
    bool StartsTyped = Rest.size() > 2 && R.Pattern->Where.contains(Rest[2].Text);
    if (Rest[0].Is == Atom::Name &&
        (At(-1) == "." || At(-1) == "->" ||
         (StartsTyped && (At(1) != "(" || At(2) == "{" || At(2) == ")"))))
      return false;
  }
  if (R.Kind == RuleKind::Field)
    return llvm::is_contained({".", "->", "::"}, At(-1)) || !R.External;
  if (R.Kind == RuleKind::Function && R.External)
    return At(-1) != "." && At(-1) != "->" && (At(1) == "(" || At(1) == "<" || At(-1) == "::");
  if (!IsMethod)
    return true;
  if (At(1) == "(") {
    bool Empty = At(2) == ")";
    // With no argument to deduce them from, template arguments have to be written.
    return !(Empty && !R.TemplateArgs.empty()) && (!Args || (*Args == 0) == Empty);
  }
  bool Accessed = llvm::is_contained({".", "->", "::", "template"}, At(-1));
  return (At(1) == "<" && Accessed) || isNamedWithoutCall(At);
}

const Rule *plausibleRule(ArrayRef<const Rule *> Rules, Neighbours At) {
  // The most general rule comes last, and presumes the least.
  for (const Rule *R : llvm::reverse(Rules))
    if (looksLikeUse(*R, At))
      return R;
  return nullptr;
}

} // namespace tensorlift::codemod
