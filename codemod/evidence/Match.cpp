#include "evidence/Match.h"

#include "evidence/Consumers.h"
#include "evidence/Names.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

const TemplateParameterList *templateParametersOf(const NamedDecl *D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(D); Function && Function->getPrimaryTemplate())
    D = Function->getPrimaryTemplate();
  if (const auto *Template = dyn_cast<TemplateDecl>(D))
    return Template->getTemplateParameters();
  return D->getDescribedTemplateParams();
}

/// A type that comes from a template parameter does not count: the text would not say it.
bool isTypeArgument(const TemplateArgument &Argument, StringRef Type, Names &Lookup) {
  return Argument.getKind() == TemplateArgument::Type &&
         !Argument.getAsType()->getAs<SubstTemplateTypeParmType>() &&
         Lookup.isType(Type, Argument.getAsType());
}

bool hasTemplateArgs(const Rule &R, const Reference &Ref, const NamedDecl *Target, Names &Lookup) {
  if (R.TemplateArgs.empty())
    return true;
  const TemplateParameterList *Parameters = templateParametersOf(Target);
  if (!Parameters || Parameters->size() < R.TemplateArgs.size())
    return false;
  for (auto [I, Type] : llvm::enumerate(R.TemplateArgs)) {
    if (Type == "_")
      continue;
    TemplateArgument Argument;
    const auto *Parameter = dyn_cast<TemplateTypeParmDecl>(Parameters->getParam(I));
    if (I < Ref.TemplateArgs.size())
      Argument = Ref.TemplateArgs[I].getArgument();
    else if (!Ref.TemplateArgs.empty() && Parameter && Parameter->hasDefaultArgument())
      Argument = Parameter->getDefaultArgument().getArgument();
    if (!isTypeArgument(Argument, Type, Lookup))
      return false;
  }
  return true;
}

class PatternMatcher {
public:
  PatternMatcher(const ExpressionPattern &Pattern, const Transcript &Script, Names &Lookup)
      : Bound(Pattern.Match.size()), Pattern(Pattern), Script(Script), Lookup(Lookup) {}

  bool match(const PatternNode &Node, const Expr *E, bool ThroughPointer = false) {
    if (Node.Is == PatternNode::Hole)
      return matchHole(Node.At, asWritten(E), ThroughPointer);
    E = withoutParens(E);
    switch (Node.Is) {
    case PatternNode::Name:
      return matchName(Node, dyn_cast<DeclRefExpr>(E));
    case PatternNode::Member:
      return matchMember(Node, dyn_cast<MemberExpr>(E));
    case PatternNode::Call:
      return matchCall(Node, dyn_cast<CallExpr>(E));
    case PatternNode::Operator:
      return matchOperator(Node, E);
    default:
      Bound[Node.At] = {E->getSourceRange(), E};
      return E->getBeginLoc() == E->getEndLoc() &&
             Script.text(Script.indexOf(E->getBeginLoc()).value_or(-1)) == textOf(Node.At);
    }
  }

  std::vector<BoundAtom> Bound;

private:
  StringRef textOf(unsigned Index) const { return Pattern.Match[Index].Text; }

  bool holeAccepts(unsigned Index, QualType Type) {
    auto Wanted = Pattern.Where.find(Pattern.Match[Index].Text);
    return Wanted == Pattern.Where.end() || (!Type.isNull() && Lookup.isType(Wanted->second, Type));
  }

  bool matchHole(unsigned Index, const Expr *E, bool ThroughPointer) {
    Bound[Index] = {E->getSourceRange(), E};
    return holeAccepts(Index, ThroughPointer ? E->getType()->getPointeeType() : E->getType());
  }

  bool matchTemplateArgs(const PatternNode &Node, ArrayRef<TemplateArgumentLoc> Written) {
    return llvm::equal(Node.TemplateArgs, Written, [&](unsigned Index, const auto &Argument) {
      Bound[Index].Range = Argument.getSourceRange();
      return Pattern.Match[Index].Is == Atom::Hole ||
             isTypeArgument(Argument.getArgument(), textOf(Index), Lookup);
    });
  }

  bool matchName(const PatternNode &Node, const DeclRefExpr *E) {
    if (!E || !Lookup.denotes(textOf(Node.At), E->getDecl()))
      return false;
    Bound[Node.At].Range = {E->getBeginLoc(), E->getLocation()};
    return matchTemplateArgs(Node, E->template_arguments());
  }

  bool matchMember(const PatternNode &Node, const MemberExpr *E) {
    if (!E || !E->getMemberDecl()->getIdentifier() ||
        E->getMemberDecl()->getName() != textOf(Node.At))
      return false;
    // A subclass may hide the member that the rule means.
    std::string Meant = Pattern.declarationOf(Pattern.Match, Node.At);
    if (!Meant.empty() && !Lookup.denotes(Meant, E->getMemberDecl()))
      return false;
    Bound[Node.At].Range = E->getMemberLoc();
    return matchTemplateArgs(Node, E->template_arguments()) &&
           match(Node.Operands[0], E->getBase(), E->isArrow() && textOf(Node.At - 1) == ".");
  }

  bool matchAll(ArrayRef<PatternNode> Nodes, ArrayRef<const Expr *> Operands) {
    return llvm::equal(Nodes, Operands,
                       [&](const PatternNode &Node, const Expr *E) { return match(Node, E); });
  }

  bool matchCall(const PatternNode &Node, const CallExpr *E) {
    if (!E || isa<CXXOperatorCallExpr>(E))
      return false;
    std::vector<const Expr *> Operands = {E->getCallee()};
    llvm::copy_if(E->arguments(), std::back_inserter(Operands),
                  [](const Expr *Argument) { return !Argument->isDefaultArgument(); });
    const PatternNode &Last = Node.Operands.back();
    size_t Fixed = Node.Operands.size() - 1;
    if (!Pattern.Match[Last.At].isVariadic() || Operands.size() <= Fixed)
      return matchAll(Node.Operands, Operands);
    Bound[Last.At].Range = {Operands[Fixed]->getBeginLoc(), Operands.back()->getEndLoc()};
    return matchAll(ArrayRef(Node.Operands).drop_back(), ArrayRef(Operands).take_front(Fixed));
  }

  bool matchOperator(const PatternNode &Node, const Expr *E) {
    StringRef Wanted = textOf(Node.At);
    if (const auto *Op = dyn_cast<BinaryOperator>(E))
      return Op->getOpcodeStr() == Wanted && matchAll(Node.Operands, {Op->getLHS(), Op->getRHS()});
    if (const auto *Op = dyn_cast<CXXRewrittenBinaryOperator>(E))
      return Op->getOpcodeStr() == Wanted && matchAll(Node.Operands, {Op->getLHS(), Op->getRHS()});
    if (const auto *Op = dyn_cast<UnaryOperator>(E))
      return UnaryOperator::getOpcodeStr(Op->getOpcode()) == Wanted &&
             matchAll(Node.Operands, {Op->getSubExpr()});
    if (const auto *Op = dyn_cast<ArraySubscriptExpr>(E))
      return Wanted == "[" && matchAll(Node.Operands, {Op->getLHS(), Op->getRHS()});
    const auto *Op = dyn_cast<CXXOperatorCallExpr>(E);
    return Op && StringRef(getOperatorSpelling(Op->getOperator())).rtrim(']') == Wanted &&
           matchAll(Node.Operands, ArrayRef(Op->getArgs(), Op->getNumArgs()));
  }

  const ExpressionPattern &Pattern;
  const Transcript &Script;
  Names &Lookup;
};

} // namespace

bool matchesName(const Rule &R, const Reference &Ref, const NamedDecl *Target,
                 const Transcript &Script, Names &Lookup) {
  if (R.Kind > RuleKind::Namespace || !Lookup.denotes(R.Subject, Target))
    return false;
  const FunctionDecl *Function = Target->getAsFunction();
  if (R.Args && R.Args != Ref.CallArgs && (!Function || Function->getNumParams() != *R.Args))
    return false;
  return hasTemplateArgs(R, Ref, Target, Lookup) &&
         isUsedAs(R.Used, R.Kind == RuleKind::Constant ? Ref.Around : callOf(Ref), Script, Lookup);
}

std::optional<PatternMatch> matchPattern(const Rule &R, const Reference &Ref,
                                         const Transcript &Script, Names &Lookup) {
  const ExpressionPattern &Pattern = *R.Pattern;
  // Each atom accounts for at most one level of what is written.
  size_t Levels = Pattern.Match.size();
  for (Ancestry Around = Ref.Around; const auto *E = lastAs<Expr>(Around);
       Around = Around.drop_back()) {
    if (withoutParens(E) != E)
      continue;
    if (Levels-- == 0)
      break;
    PatternMatcher Matcher(Pattern, Script, Lookup);
    if (!Matcher.match(Pattern.Root, E))
      continue;
    for (unsigned I = 0; I != Pattern.Match.size(); ++I)
      if (Pattern.Match[I].isNamed() && Matcher.Bound[I].Range.getEnd() == Ref.Loc &&
          (I == Pattern.Anchor || Pattern.retires(I)) && isUsedAs(R.Used, Around, Script, Lookup))
        return PatternMatch{std::move(Matcher.Bound), I};
  }
  return std::nullopt;
}

Binding bindingOnceRewritten(const Expr *E, const RuleSet &Rules, const Transcript &Script,
                             Names &Lookup) {
  Binding Loosest = Binding::Postfix;
  for (const Rule *R : Rules.active()) {
    if (R->Kind != RuleKind::Expression || !R->Result || isa<ParenExpr>(E))
      continue;
    ArrayRef<Atom> New = R->Pattern->Replace;
    Binding Binds = New.size() == 1 && New[0].Is == Atom::Hole ? Binding::Binary : bindingOf(New);
    if (Binds < Loosest && PatternMatcher(*R->Pattern, Script, Lookup).match(R->Pattern->Root, E))
      Loosest = Binds;
  }
  return Loosest;
}

} // namespace tensorlift::codemod
