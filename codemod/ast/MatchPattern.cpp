#include "ast/Match.h"
#include "ast/NameLookup.h"
#include "ast/Sites.h"
#include "ast/Temporaries.h"
#include "ast/ValueUse.h"
#include "support/Text.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

class PatternMatcher {
public:
  PatternMatcher(const Pattern &P, const RecordedPP &Recorded, NameLookup &Lookup,
                 bool Explains = false)
      : Bound(P.Tokens.size()), P(P), Recorded(Recorded), Lookup(Lookup), Explains(Explains) {}

  bool match(const PatternNode &Node, const Expr *E, bool ThroughPointer = false) {
    if (Node.Kind == PatternNode::Metavariable)
      return matchMetavariable(Node.At, E, ThroughPointer);
    E = withoutParens(E);
    switch (Node.Kind) {
    case PatternNode::Name:
      return matchName(Node, dyn_cast<DeclRefExpr>(E));
    case PatternNode::Member:
      if (std::optional<MissingMember> Missing = asMissingMember(E, Recorded, Lookup))
        return matchMissingMember(Node, *Missing);
      return matchMember(Node, dyn_cast<MemberExpr>(E));
    case PatternNode::Call:
      return matchCall(Node, E);
    case PatternNode::Operator:
      return matchOperator(Node, E);
    default:
      Bound[Node.At] = {E->getSourceRange(), E};
      return (E->getBeginLoc() == E->getEndLoc() &&
              Recorded.text(Recorded.indexOf(E->getBeginLoc()).value_or(-1)) == textOf(Node.At)) ||
             lacks("the literal " + textOf(Node.At));
    }
  }

  std::vector<BoundToken> Bound;
  /// The first part that failed, if the matcher explains.
  std::string Why;

private:
  const std::string &textOf(unsigned Index) const { return P.Tokens[Index].Text; }

  bool fail(function_ref<std::string()> Explain) {
    if (Explains && Why.empty())
      Why = Explain();
    return false;
  }

  bool lacks(const Twine &Part) {
    return fail(
        [&] { return ("the code has something else where the pattern has " + Part).str(); });
  }

  bool meansOther(unsigned Index, StringRef Found, StringRef Meant) {
    return fail([&] {
      return ("'" + lastComponent(textOf(Index)) + "' means '" + Found + "', not '" + Meant + "'")
          .str();
    });
  }

  bool matchMetavariable(unsigned Index, const Expr *Received, bool ThroughPointer) {
    const Expr *E = asWritten(Received);
    Bound[Index] = {E->getSourceRange(), E};
    auto Wanted = P.Where.find(textOf(Index));
    if (Wanted == P.Where.end())
      return true;
    QualType Type = ThroughPointer ? E->getType()->getPointeeType() : E->getType();
    if (Type.isNull())
      return false;
    if (Lookup.isType(Wanted->second, Type) ||
        (Type->canDecayToPointerType() && Lookup.isType(Wanted->second, Lookup.decayed(Type))))
      return true;
    Bound[Index].IsConverted =
        !ThroughPointer && Lookup.isType(Wanted->second, Received->getType());
    return Bound[Index].IsConverted || fail([&] {
             return "$" + textOf(Index) + " has the type '" + Lookup.print(Type) +
                    "', and 'where' asks for '" + Wanted->second + "'";
           });
  }

  /// Clang keeps no place for a `const` at either end of a type.
  SourceRange withQualifiers(SourceRange Type) const {
    std::optional<TokenRun> Run = tokensOf(Type, Recorded);
    if (!Run)
      return Type;
    auto IsQualifier = [&](int I) {
      return llvm::is_contained({"const", "volatile"}, Recorded.text(I));
    };
    while (IsQualifier(Run->First - 1))
      --Run->First;
    while (IsQualifier(Run->Last + 1))
      ++Run->Last;
    return {Recorded.Tokens[Run->First].getLocation(), Recorded.Tokens[Run->Last].getLocation()};
  }

  bool matchTemplateArgs(const PatternNode &Node, ArrayRef<TemplateArgumentLoc> Written) {
    auto Fits = [&](unsigned Index, const TemplateArgumentLoc &Argument) {
      Bound[Index].Range = withQualifiers(Argument.getSourceRange());
      return P.Tokens[Index].Kind == PatternToken::Metavariable ||
             isTypeArgument(Argument.getArgument(), textOf(Index), Lookup);
    };
    return llvm::equal(Node.TemplateArgs, Written, Fits) || fail([&] {
             return "the template arguments of '" + textOf(Node.At) + "' are not the pattern's";
           });
  }

  bool matchName(const PatternNode &Node, const DeclRefExpr *E) {
    if (!E)
      return lacks("'" + textOf(Node.At) + "'");
    if (!Lookup.denotes(textOf(Node.At), E->getDecl()))
      return Explains &&
             meansOther(Node.At, E->getDecl()->getQualifiedNameAsString(), textOf(Node.At));
    Bound[Node.At] = {{E->getBeginLoc(), E->getLocation()}, nullptr, E->getDecl()};
    return matchTemplateArgs(Node, E->template_arguments());
  }

  bool matchMember(const PatternNode &Node, const MemberExpr *E) {
    const ValueDecl *Member = E ? E->getMemberDecl() : nullptr;
    if (!Member || !Member->getIdentifier() || Member->getName() != textOf(Node.At))
      return lacks("the member '" + textOf(Node.At) + "'");
    Bound[Node.At] = {E->getMemberLoc(), nullptr, Member};
    bool ThroughPointer = E->isArrow() && textOf(Node.At - 1) == ".";
    // A qualifier would have to move with the member, and the edit does not see to that.
    if (ThroughPointer && !E->hasQualifier())
      Bound[Node.At - 1].Spelled = "->";
    if (!matchTemplateArgs(Node, E->template_arguments()) ||
        !match(Node.Operands[0], E->getBase(), ThroughPointer))
      return false;
    // A subclass may hide the member that the rule means.
    std::string Meant = P.declarationOf(P.Tokens, Node.At);
    return Meant.empty() || Lookup.denotes(Meant, Member) ||
           (Explains && meansOther(Node.At, Member->getQualifiedNameAsString(), Meant));
  }

  bool matchMissingMember(const PatternNode &Node, const MissingMember &Missing) {
    const PatternNode &Object = Node.Operands.front();
    if (Recorded.text(Missing.Index) != textOf(Node.At) || !Node.TemplateArgs.empty() ||
        Object.Kind != PatternNode::Metavariable || !P.Where.contains(textOf(Object.At)) ||
        !Lookup.isType(P.Where.at(textOf(Object.At)), Missing.Class))
      return false;
    Bound[Object.At] = {asWritten(Missing.Object)->getSourceRange(), asWritten(Missing.Object)};
    Bound[Node.At].Range = Recorded.Tokens[Missing.Index].getLocation();
    if (Recorded.text(Missing.Index - 1) == "->" && textOf(Node.At - 1) == ".")
      Bound[Node.At - 1].Spelled = "->";
    return true;
  }

  bool matchAll(ArrayRef<PatternNode> Nodes, ArrayRef<const Expr *> Values) {
    return llvm::equal(Nodes, Values,
                       [&](const PatternNode &Node, const Expr *E) { return match(Node, E); });
  }

  bool matchArguments(const PatternNode &Call, ArrayRef<const Expr *> Arguments) {
    ArrayRef<PatternNode> Nodes = ArrayRef(Call.Operands).drop_front();
    bool IsVariadic = !Nodes.empty() && P.Tokens[Nodes.back().At].isVariadic();
    if (IsVariadic ? Arguments.size() < Nodes.size() : Arguments.size() != Nodes.size())
      return fail([&] {
        return "'" + textOf(Call.Operands.front().At) + "' has " +
               counted(Arguments.size(), "argument") + " here, and " +
               (IsVariadic ? "at least " : "") + std::to_string(Nodes.size()) + " in the pattern";
      });
    if (IsVariadic) {
      Bound[Nodes.back().At].Range = {Arguments[Nodes.size() - 1]->getBeginLoc(),
                                      Arguments.back()->getEndLoc()};
      Nodes = Nodes.drop_back();
    }
    return matchAll(Nodes, Arguments.take_front(Nodes.size()));
  }

  bool matchCall(const PatternNode &Node, const Expr *E) {
    const PatternNode &Callee = Node.Operands.front();
    if (std::optional<Temporary> Made = asTemporary(E); Made && Callee.Kind == PatternNode::Name)
      return matchTemporary(Node, *Made);
    const auto *Call = dyn_cast<CallExpr>(E);
    if (!Call || isa<CXXOperatorCallExpr>(Call) || textOf(Node.At) != "(")
      return lacks("'" + textOf(Callee.At) + textOf(Node.At) + "'");
    return match(Callee, Call->getCallee()) &&
           matchArguments(Node, writtenArguments(Call->arguments()));
  }

  bool matchTemporary(const PatternNode &Node, const Temporary &Made) {
    const PatternNode &Name = Node.Operands.front();
    if (!Lookup.isExactType(textOf(Name.At), Made.Type.getType()))
      return Explains && meansOther(Name.At, Lookup.print(Made.Type.getType()), textOf(Name.At));
    std::vector<TemplateArgumentLoc> Arguments;
    SourceLocation End = Made.Type.getEndLoc();
    if (auto Instance = Made.Type.getAs<TemplateSpecializationTypeLoc>()) {
      End = Instance.getTemplateNameLoc();
      for (unsigned I = 0; I != Instance.getNumArgs(); ++I)
        Arguments.push_back(Instance.getArgLoc(I));
    }
    Bound[Name.At] = {{Made.Type.getBeginLoc(), End}, nullptr, Made.Constructor};
    Bound[Node.At].Spelled = Made.HasBraces ? "{" : "(";
    return matchTemplateArgs(Name, Arguments) && matchArguments(Node, Made.Arguments);
  }

  bool matchOperator(const PatternNode &Node, const Expr *E) {
    StringRef Found;
    std::vector<const Expr *> Values;
    if (const auto *Op = dyn_cast<BinaryOperator>(E)) {
      Found = Op->getOpcodeStr();
      Values = {Op->getLHS(), Op->getRHS()};
    } else if (const auto *Op = dyn_cast<CXXRewrittenBinaryOperator>(E)) {
      Found = Op->getOpcodeStr();
      Values = {Op->getLHS(), Op->getRHS()};
    } else if (const auto *Op = dyn_cast<UnaryOperator>(E)) {
      Found = UnaryOperator::getOpcodeStr(Op->getOpcode());
      Values = {Op->getSubExpr()};
    } else if (const auto *Op = dyn_cast<ArraySubscriptExpr>(E)) {
      Found = "[";
      Values = {Op->getLHS(), Op->getRHS()};
    } else if (const auto *Op = dyn_cast<CXXOperatorCallExpr>(E)) {
      Found = StringRef(getOperatorSpelling(Op->getOperator())).rtrim(']');
      Values = writtenArguments(Op->arguments());
    }
    if (Found != textOf(Node.At) || Values.size() != Node.Operands.size())
      return lacks("the operator '" + textOf(Node.At) + "'");
    return matchAll(Node.Operands, Values);
  }

  const Pattern &P;
  const RecordedPP &Recorded;
  NameLookup &Lookup;
  bool Explains;
};

/// The pattern's anchor, unless the code has an alias for that: then the next old name.
unsigned anchorOf(const Pattern &P, ArrayRef<BoundToken> Bound, const RecordedPP &Recorded) {
  for (unsigned I : P.OldNames)
    if (Recorded.isWatched(Bound[I].Range.getEnd(), lastComponent(P.Tokens[I].Text)))
      return I;
  return P.Anchor;
}

} // namespace

std::optional<PatternMatch> matchPattern(const Rule &R, const Reference &Ref,
                                         const RecordedPP &Recorded, NameLookup &Lookup,
                                         std::string *Why) {
  const Pattern &P = *R.pattern();
  // Each token of the pattern accounts for at most one level of what is written.
  size_t Levels = P.Tokens.size();
  // The attempt that came furthest explains most.
  std::ptrdiff_t Furthest = -1;
  for (Ancestry Around = Ref.Around; const auto *E = lastAs<Expr>(Around);
       Around = Around.drop_back()) {
    if (withoutParens(E) != E)
      continue;
    if (Levels-- == 0)
      break;
    PatternMatcher Matcher(P, Recorded, Lookup, /*Explains=*/Why != nullptr);
    bool Fits = Matcher.match(P.Root, E);
    ArrayRef<BoundToken> Bound = Matcher.Bound;
    std::ptrdiff_t Progress = llvm::count_if(Bound, [](auto &B) { return B.Range.isValid(); });
    if (Why && !Fits && std::exchange(Furthest, std::max(Furthest, Progress)) < Progress)
      *Why = Matcher.Why;
    for (unsigned I = 0; Fits && I != P.Tokens.size(); ++I) {
      if (!P.Tokens[I].isNamed() || Bound[I].Range.getEnd() != Ref.Loc ||
          (I != P.Anchor && !llvm::is_contained(P.OldNames, I)))
        continue;
      Furthest = std::ssize(Bound);
      const NamedDecl *Anchored = Bound[P.Anchor].Named;
      if (!Anchored && !Ref.Targets.empty())
        Anchored = Ref.Targets.front();
      // What is gone has no overloads to choose from.
      if ((!Anchored || isChosenOverload(R, Anchored, Lookup, Why)) &&
          isUsedAsRuleSays(R, Around, Recorded, Lookup, Why))
        return PatternMatch{Bound, I, I == anchorOf(P, Bound, Recorded)};
    }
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
