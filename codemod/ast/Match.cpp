#include "ast/Match.h"

#include "ast/NameLookup.h"
#include "ast/ValueUse.h"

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
bool isTypeArgument(const TemplateArgument &Argument, StringRef Type, NameLookup &Lookup) {
  return Argument.getKind() == TemplateArgument::Type &&
         !Argument.getAsType()->getAs<SubstTemplateTypeParmType>() &&
         Lookup.isType(Type, Argument.getAsType());
}

bool hasTemplateArgs(const DeclMatcher &M, const Reference &Ref, const NamedDecl *Target,
                     NameLookup &Lookup) {
  if (M.TemplateArgs.empty())
    return true;
  const TemplateParameterList *Parameters = templateParametersOf(Target);
  if (!Parameters || Parameters->size() < M.TemplateArgs.size())
    return false;
  for (auto [I, Type] : llvm::enumerate(M.TemplateArgs)) {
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
  PatternMatcher(const Pattern &P, const RecordedPP &Recorded, NameLookup &Lookup)
      : Bound(P.Tokens.size()), P(P), Recorded(Recorded), Lookup(Lookup) {}

  bool match(const PatternNode &Node, const Expr *E, bool ThroughPointer = false) {
    if (Node.Kind == PatternNode::Metavariable)
      return matchMetavariable(Node.At, asWritten(E), ThroughPointer);
    E = withoutParens(E);
    switch (Node.Kind) {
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
             Recorded.text(Recorded.indexOf(E->getBeginLoc()).value_or(-1)) == textOf(Node.At);
    }
  }

  std::vector<BoundToken> Bound;

private:
  StringRef textOf(unsigned Index) const { return P.Tokens[Index].Text; }

  bool accepts(unsigned Index, QualType Type) {
    auto Wanted = P.Where.find(P.Tokens[Index].Text);
    return Wanted == P.Where.end() || (!Type.isNull() && Lookup.isType(Wanted->second, Type));
  }

  bool matchMetavariable(unsigned Index, const Expr *E, bool ThroughPointer) {
    Bound[Index] = {E->getSourceRange(), E};
    return accepts(Index, ThroughPointer ? E->getType()->getPointeeType() : E->getType());
  }

  bool matchTemplateArgs(const PatternNode &Node, ArrayRef<TemplateArgumentLoc> Written) {
    return llvm::equal(Node.TemplateArgs, Written, [&](unsigned Index, const auto &Argument) {
      Bound[Index].Range = Argument.getSourceRange();
      return P.Tokens[Index].Kind == PatternToken::Metavariable ||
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
    std::string Meant = P.declarationOf(P.Tokens, Node.At);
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
    if (!P.Tokens[Last.At].isVariadic() || Operands.size() <= Fixed)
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

  const Pattern &P;
  const RecordedPP &Recorded;
  NameLookup &Lookup;
};

} // namespace

bool matchesName(const Rule &R, const Reference &Ref, const NamedDecl *Target,
                 const RecordedPP &Recorded, NameLookup &Lookup) {
  const auto *M = R.matcher<DeclMatcher>();
  if (!M || !Lookup.denotes(M->Name, Target))
    return false;
  const FunctionDecl *Function = Target->getAsFunction();
  if (M->Args && M->Args != Ref.CallArgs && (!Function || Function->getNumParams() != *M->Args))
    return false;
  return hasTemplateArgs(*M, Ref, Target, Lookup) &&
         isUsedAs(M->Used, M->Kind == DeclMatcher::Constant ? Ref.Around : callOf(Ref), Recorded,
                  Lookup);
}

std::optional<PatternMatch> matchPattern(const Rule &R, const Reference &Ref,
                                         const RecordedPP &Recorded, NameLookup &Lookup) {
  const Pattern &P = *R.pattern();
  // Each token of the pattern accounts for at most one level of what is written.
  size_t Levels = P.Tokens.size();
  for (Ancestry Around = Ref.Around; const auto *E = lastAs<Expr>(Around);
       Around = Around.drop_back()) {
    if (withoutParens(E) != E)
      continue;
    if (Levels-- == 0)
      break;
    PatternMatcher Matcher(P, Recorded, Lookup);
    if (!Matcher.match(P.Root, E))
      continue;
    for (unsigned I = 0; I != P.Tokens.size(); ++I)
      if (P.Tokens[I].isNamed() && Matcher.Bound[I].Range.getEnd() == Ref.Loc &&
          (I == P.Anchor || llvm::is_contained(P.OldNames, I)) &&
          isUsedAs(R.usage(), Around, Recorded, Lookup))
        return PatternMatch{std::move(Matcher.Bound), I};
  }
  return std::nullopt;
}

Precedence precedenceOnceRewritten(const Expr *E, const RuleSet &Rules, const RecordedPP &Recorded,
                                   NameLookup &Lookup) {
  Precedence Loosest = Precedence::Postfix;
  for (const Rule *R : Rules.active()) {
    if (!R->matcher<ExprMatcher>() || !R->edits() || isa<ParenExpr>(E))
      continue;
    ArrayRef<PatternToken> New = R->action<Replace>()->Tokens;
    Precedence Level = New.size() == 1 && New[0].Kind == PatternToken::Metavariable
                           ? Precedence::Binary
                           : precedenceOf(New);
    if (Level < Loosest &&
        PatternMatcher(*R->pattern(), Recorded, Lookup).match(R->pattern()->Root, E))
      Loosest = Level;
  }
  return Loosest;
}

} // namespace tensorlift::codemod
