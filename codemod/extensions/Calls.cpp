// A call or a field of the old API becomes its translation, with the operands in the holes.
#include "extensions/Source.h"

#include "replace/Printf.h"

#include "llvm/ADT/APSInt.h"

using namespace clang;

namespace tensorlift::codemod::extensions {
namespace {

struct Operand {
  const Expr *Value;
  Span Text;
};

/// The operands of each hole.
using Bound = llvm::StringMap<ArrayRef<Operand>>;

class CallPorter {
public:
  CallPorter(Source &S, const Expr &Old, const Translation &T)
      : S(S), Edits(S.Edits), Old(Old), T(T) {}

  void portCall(const CallExpr &Call) {
    std::optional<WrittenCall> Written =
        Edits.callAt(Call.getCallee()->getExprLoc(), Call.getNumArgs());
    if (!Written ||
        Edits.tokenAt(Call.getCallee()->getExprLoc()).text() != Call.getDirectCallee()->getName())
      return refuse("a macro hides part of this call");
    if (T.Effect == Translation::Retains || T.Effect == Translation::Releases)
      return refuse("this counts the references to something other than a variable");
    for (auto [Value, Text] : llvm::zip_equal(Call.arguments(), Written->Arguments))
      if (!S.isContext(Value->getType()))
        Operands.push_back({Value, Text});
      else if (!S.isPure(*Value))
        return refuse("the " + S.Api.Context + " that is passed comes from a call");
    ConvertsOperands = S.Api.Translations.contains(Call.getDirectCallee()->getName());

    StringRef New = choose(Call);
    std::string Assignment;
    if (!T.View.empty() && Operands.size() > 1) {
      if (S.isNull(*Operands[1].Value))
        Operands[1] = Operands[0];
      if (S.Rebinding.contains(&Call))
        New = Assignment = "$" + T.Parameters.front() + " = " + T.View;
    }
    replace(Written->Whole, New);
  }

  void portField(const MemberExpr &Field) {
    const Expr *Whole = &Field;
    const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(S.userOf(Field));
    if (T.Parameters.size() == 2)
      Whole = Element && Element->getLHS()->IgnoreImpCasts() == &Field ? Element : nullptr;
    const Stmt *Parent = Whole ? S.parentOf(*Whole) : nullptr;
    while (llvm::isa_and_nonnull<ParenExpr>(Parent))
      Parent = S.parentOf(*Parent);
    const auto *Read = dyn_cast_or_null<ImplicitCastExpr>(Parent);
    if (!Read || Read->getCastKind() != CK_LValueToRValue)
      return refuse("'" + Field.getMemberDecl()->getName() +
                    "' is written to, or used as a pointer");

    const Span Name = Edits.tokenAt(Field.getMemberLoc()), Text = Edits.spanAround(*Whole, Name);
    if (!Text)
      return refuse("a macro hides part of this field");
    const Token *At = Name.tokens().begin();
    Operands.push_back({Field.getBase(), {Text.File, Text.Begin, At[-2].end()}});
    if (Whole != &Field)
      Operands.push_back(
          {Element->getIdx(), {Text.File, At[2].Offset, Text.tokens().end()[-2].end()}});
    replace(Text, choose(*Whole));
  }

private:
  void refuse(const Twine &Why) { Edits.refuse(Old.getExprLoc(), Why); }

  std::optional<llvm::APSInt> constantOf(const Expr &E) const {
    return E.isValueDependent() ? std::nullopt : E.getIntegerConstantExpr(S.Context);
  }

  StringRef choose(const Expr &Whole) {
    const auto *Test = dyn_cast_or_null<BinaryOperator>(S.userOf(Whole));
    if (!T.Compared.empty() && Test && Test->isEqualityOp())
      for (const Expr *Side : {Test->getLHS(), Test->getRHS()})
        if (std::optional<llvm::APSInt> Number = constantOf(*Side); Number && *Number > 1) {
          NeedsHelper = false;
          return T.Compared;
        }
    return T.New;
  }

  std::optional<Bound> bind() const {
    Bound Result;
    ArrayRef<Operand> Rest = Operands;
    for (StringRef Name : T.Parameters) {
      if (Rest.empty() && !Name.ends_with("..."))
        return std::nullopt;
      Result[Name] = Rest.take_front(Name.ends_with("...") ? Rest.size() : 1);
      Rest = Rest.drop_front(Result[Name].size());
    }
    if (!T.Count.empty()) {
      ArrayRef<Operand> &Counted = Result[T.Parameters.back()];
      std::optional<llvm::APSInt> Count = constantOf(*Result[T.Count].front().Value);
      if (!Count || *Count < 1 || *Count > static_cast<int64_t>(Counted.size()))
        return std::nullopt;
      Counted = Counted.take_front(Count->getExtValue());
    }
    return Rest.empty() ? std::optional(Result) : std::nullopt;
  }

  void replace(Span Whole, StringRef Template) {
    const std::optional<Bound> Holes = bind();
    if (!Holes)
      return refuse("these arguments have no exact form");
    llvm::DenseMap<const Expr *, unsigned> Times;
    std::vector<Piece> New;
    splitTemplate(
        Template, [&](StringRef Text) { New.push_back({Text.str()}); },
        [&](StringRef Name, StringRef Rest) {
          const ArrayRef<Operand> Filling = Holes->lookup(Name);
          for (const Operand &O : Filling) {
            Times[O.Value] += Name == T.Format ? 2 : 1;
            if (Rest.starts_with("}") && valueOf(*O.Value).value_or(0) < 0)
              refuse("a negative size or index has another meaning now");
          }
          if (!Filling.empty())
            fill(New, Filling, Name == T.Format, Rest.starts_with("."));
        });
    for (const Operand &O : Operands) {
      if (Times[O.Value] != 1 && !S.isPure(*O.Value))
        return refuse("'" + O.Text.text() + "' would not be evaluated exactly once");
      if (S.isHandle(*O.Value) && S.isNull(*O.Value))
        return refuse("a null " + S.handleOf(O.Value->getType()) + " * is passed");
      if (ConvertsOperands && Times[O.Value] != 0)
        convert(O);
    }
    if (T.IsStatement && !makeStatement(Whole, New))
      return refuse("this has to become a statement, and is part of an expression");
    Edits.replace(Whole, std::move(New), Old.getExprLoc());
    if (NeedsHelper)
      Edits.need(*Whole.File, T);
  }

  void fill(std::vector<Piece> &New, ArrayRef<Operand> Filling, bool IsFormat, bool IsObject) {
    const Span Text{Filling.front().Text.File, Filling.front().Text.Begin, Filling.back().Text.End};
    if (IsFormat && !unformatMessage(Filling)) {
      auto [Before, After] = StringRef(S.Api.Printf.New).split("$message...");
      Edits.wrap(Text, Before.str(), After.str(), Old.getExprLoc());
      Edits.need(*Text.File, S.Api.Printf);
    }
    if (IsObject &&
        !isa<DeclRefExpr, ParenExpr, CallExpr, MemberExpr>(Filling.front().Value->IgnoreImpCasts()))
      New.insert(New.end(), {{"("}, Text.copy(), {")"}});
    else
      New.push_back(Text.copy());
  }

  bool unformatMessage(ArrayRef<Operand> Message) {
    std::vector<FormatArgument> Arguments;
    for (const Operand &O : Message) {
      const QualType Type = O.Value->IgnoreParenImpCasts()->getType().getCanonicalType();
      Arguments.push_back({O.Text.tokens(),
                           {{Type->isFloatingType() ? TypeFacts::Floating : TypeFacts::Other,
                             spell(Type, S.Context)}}});
    }
    const SourceFile &File = *Message.front().Text.File;
    std::optional<std::vector<Edit>> Changes = llvm::expectedToOptional(unformat(File, Arguments));
    for (Edit &E : Changes.value_or(std::vector<Edit>()))
      Edits.replace({&File, E.Offset, E.end()}, std::move(E.Pieces), Old.getExprLoc());
    return Changes.has_value();
  }

  /// The new function takes numbers of any type, so a conversion that can matter is written out.
  void convert(const Operand &O) {
    const Expr &Written = *O.Value->IgnoreImpCasts();
    const QualType From = Written.getType(), To = O.Value->getType();
    if (!To->isArithmeticType())
      return;
    auto Cast = [&] {
      Edits.wrap(O.Text, "static_cast<" + spell(To, S.Context) + ">(", ")", Old.getExprLoc());
    };
    // These are an `int` in C and a `bool` in C++.
    if (Written.isKnownToHaveBooleanValue() ||
        llvm::any_of(O.Text.tokens(), [&](const Token &Word) {
          return llvm::is_contained({"true", "false"}, O.Text.File->text(Word));
        }))
      return Cast();
    if (S.Context.hasSameUnqualifiedType(From, To))
      return;
    if (From->isIntegerType() && To->isIntegerType() &&
        (S.Context.getIntWidth(From) < S.Context.getIntWidth(To)
             ? From->isUnsignedIntegerType() || To->isSignedIntegerType()
             // Dimensions are small.
             : From->isSignedIntegerType() && S.Context.hasSameType(To, S.Context.IntTy)))
      return;
    if (From->isFloatingType() && To->isFloatingType() &&
        S.Context.getFloatingTypeOrder(From, To) < 0)
      return;
    if (const std::optional<double> Before = valueOf(Written);
        Before && Before == valueOf(*O.Value) && (From->isIntegerType() || To->isFloatingType()))
      return;
    Cast();
  }

  std::optional<double> valueOf(const Expr &E) const {
    Expr::EvalResult Result;
    if (E.isValueDependent() || !E.EvaluateAsRValue(Result, S.Context))
      return std::nullopt;
    if (Result.Val.isInt() && Result.Val.getInt().getSignificantBits() <= 53)
      return Result.Val.getInt().getExtValue();
    if (Result.Val.isFloat() && S.Context.getTypeSize(E.getType()) <= 64)
      return Result.Val.getFloat().convertToDouble();
    return std::nullopt;
  }

  /// The new macro may be an `if` of its own, which must not take an `else` that follows.
  bool makeStatement(Span &Whole, std::vector<Piece> &New) const {
    if (!S.isStatement(Old))
      return false;
    bool PrecedesElse = false;
    for (const Stmt *Node = &Old; !isa<CompoundStmt>(Node); Node = S.parentOf(*Node))
      if (const auto *If = dyn_cast<IfStmt>(S.parentOf(*Node)))
        PrecedesElse |= If->getThen() == Node && If->getElse();
    if (!PrecedesElse)
      return true;
    const Token &Next = *Whole.tokens().end();
    Whole.End = Next.end();
    New.insert(New.begin(), {"{ "});
    New.push_back({"; }"});
    return Whole.File->text(Next) == ";";
  }

  Source &S;
  Editor &Edits;
  const Expr &Old;
  const Translation &T;
  std::vector<Operand> Operands;
  bool ConvertsOperands = false, NeedsHelper = true;
};

} // namespace

void portCalls(Source &S) {
  for (const Stmt *Node : S.Statements) {
    const Translation *T = S.translationOf(Node);
    if (const auto *Call = dyn_cast<CallExpr>(Node); T && Call && !S.Gone.contains(Call))
      CallPorter(S, *Call, *T).portCall(*Call);
    if (const auto *Field = dyn_cast<MemberExpr>(Node); T && Field)
      CallPorter(S, *Field, *T).portField(*Field);
  }
}

} // namespace tensorlift::codemod::extensions
