#include "ast/Sites.h"

#include "ast/Appearances.h"
#include "ast/Facts.h"
#include "ast/Sequencing.h"
#include "ast/ValueUse.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

class SiteFinder : public Walker {
public:
  SiteFinder(ArrayRef<SiteQuery> Queries, ArrayRef<Appearance> All, const ASTContext &Context,
             const RecordedPP &Recorded)
      : Walker(Recorded), Queries(Queries), All(All), Context(Context), TimesFound(All.size()) {}

  /// Each appearance belongs to the innermost node that holds all its tokens.
  bool TraverseStmt(Stmt *S) override {
    std::optional<TokenRun> Tokens = S ? tokensOf(S->getSourceRange(), Recorded) : std::nullopt;
    if (!Tokens)
      return Walker::TraverseStmt(S);
    ArrayRef<Appearance> Inside(std::ranges::lower_bound(All, Tokens->First, {}, firstToken),
                                std::ranges::upper_bound(All, Tokens->Last, {}, firstToken));
    if (Inside.empty())
      return true;
    auto Before =
        llvm::map_to_vector(Inside, [&](const Appearance &A) { return TimesFound[indexOf(A)]; });
    llvm::SaveAndRestore Unevaluated(
        UnevaluatedAt,
        isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S) ? Tokens->First : UnevaluatedAt);
    Walker::TraverseStmt(S);
    Stack.emplace_back(S);
    for (auto [A, Times] : llvm::zip_equal(Inside, Before))
      if (TimesFound[indexOf(A)] == Times && lastToken(A) <= Tokens->Last && !isImplicit(*S)) {
        ++TimesFound[indexOf(A)];
        if (A.Whole != -1U)
          describe(A, *Tokens);
      }
    Stack.pop_back();
    return true;
  }

  bool TraverseDecltypeTypeLoc(DecltypeTypeLoc TL, bool Qualifier) override {
    llvm::SaveAndRestore Unevaluated(UnevaluatedAt, Recorded.indexOf(TL.getBeginLoc()));
    return Walker::TraverseDecltypeTypeLoc(TL, Qualifier);
  }

  llvm::StringMap<std::vector<SiteFacts>> takeFacts() {
    llvm::StringMap<std::vector<SiteFacts>> ByPath;
    for (auto &[Key, Found] : Instances) {
      Found.Facts.Order = describeOrder(Found.Facts.Operands, Found.Operands);
      ByPath[Queries[All[Key.first].Query].Path].push_back(std::move(Found.Facts));
    }
    return ByPath;
  }

private:
  struct Instance {
    SiteFacts Facts;
    std::vector<std::vector<OperandPlace>> Operands;
    llvm::SmallDenseSet<unsigned> Described;
  };

  static unsigned firstToken(const Appearance &A) { return A.Tokens.First; }
  unsigned indexOf(const Appearance &A) const { return &A - All.data(); }

  /// A statement's range leaves out its semicolon.
  unsigned lastToken(const Appearance &A) const {
    unsigned Last = A.Tokens.Last;
    while (Last != A.Tokens.First && Recorded.Tokens[Last].is(tok::semi))
      --Last;
    return Last;
  }

  /// Such a node borrows the location of one that is written.
  static bool isImplicit(const Stmt &S) {
    const auto *E = dyn_cast<Expr>(&S);
    const auto *Name = dyn_cast_or_null<DeclRefExpr>(E ? E->IgnoreImpCasts() : nullptr);
    if (Name)
      return isa<VarDecl>(Name->getDecl()) ? Name->getDecl()->isImplicit()
                                           : !Name->getDecl()->getIdentifier();
    return E && E->isImplicitCXXThis();
  }

  Instance &instanceOf(const Appearance &Whole) {
    // The declaration around the site stands for its instantiation.
    Ancestry Around = Stack;
    while (
        Around.size() > 1 &&
        (!lastAs<Decl>(Around) ||
         Recorded.indexOf(lastAs<Decl>(Around)->getBeginLoc()).value_or(0) >= Whole.Tokens.First))
      Around = Around.drop_back();
    auto [It, IsNew] = Instances.try_emplace({indexOf(Whole), lastAs<Decl>(Around)});
    if (IsNew) {
      SiteFacts &Facts = It->second.Facts;
      Facts.Offset = Queries[Whole.Query].Offset;
      Facts.InTemplate = isInTemplate(Around);
      Facts.TokenBefore = Recorded.text(Whole.Tokens.First - 1);
      Facts.TokenAfter = Recorded.text(Whole.Tokens.Last + 1);
      Facts.Operands.resize(Queries[Whole.Query].Operands.size());
      It->second.Operands.resize(Facts.Operands.size());
    }
    return It->second;
  }

  /// For the innermost node around the appearance, which has these tokens.
  TreeShape shapeOf(const Appearance &A, TokenRun Node) const {
    const Stmt *S = lastAs<Stmt>(Stack);
    if (isa<DeclStmt>(S) && Node == TokenRun{A.Tokens.First, lastToken(A) + 1})
      return TreeShape::Declaration;
    if (Node.First == A.Tokens.First && (Node.Last == lastToken(A) || Node.Last == A.Tokens.Last))
      return isa<Expr>(S) ? TreeShape::Expression : TreeShape::Statements;
    auto Overlaps = [&](const Stmt *Child) {
      std::optional<TokenRun> Own =
          Child ? tokensOf(Child->getSourceRange(), Recorded) : std::nullopt;
      return Own && Own->First <= A.Tokens.Last && A.Tokens.First <= Own->Last;
    };
    auto IsInside = [&](const Stmt *Child) {
      TokenRun Own = *tokensOf(Child->getSourceRange(), Recorded);
      return A.Tokens.First <= Own.First &&
             Own.Last <= A.Tokens.Last + (Recorded.text(Own.Last) == ";");
    };
    auto Touched = llvm::make_filter_range(S->children(), Overlaps);
    if (Touched.empty() || isa<DeclStmt, LambdaExpr>(S))
      return TreeShape::Absent;
    return isa<CompoundStmt>(S) && llvm::all_of(Touched, IsInside) ? TreeShape::Statements
                                                                   : TreeShape::Split;
  }

  void describe(const Appearance &A, TokenRun Node) {
    Instance &Found = instanceOf(All[A.Whole]);
    if (!Found.Described.insert(indexOf(A)).second)
      return;
    if (A.Operand == WholeSite)
      return describeWhole(A, Node, Found);
    OperandFacts &Operand = Found.Facts.Operands[A.Operand];
    TreeShape Shape = shapeOf(A, Node);
    if (Operand.Shape != TreeShape::Split && Shape != TreeShape::Absent)
      Operand.Shape = Shape;
    unsigned Start = All[A.Whole].Tokens.First;
    Operand.IsCaptured |=
        Shape != TreeShape::Absent && isCaptured(lastAs<Stmt>(Stack), A.Tokens, Start);
    if (Shape != TreeShape::Expression || (UnevaluatedAt && *UnevaluatedAt >= Start))
      return;
    describeOperand(Stack, isConditional(All[A.Whole].Tokens), Context, Recorded, Operand);
    Found.Operands[A.Operand].push_back({Stack, A.Tokens.First});
  }

  /// For the code of an operand, in the site that begins with the token `Start`.
  bool isCaptured(const Stmt *S, TokenRun Operand, unsigned Start) const {
    auto IsInSite = [&](SourceLocation Loc) {
      std::optional<unsigned> Index = Recorded.indexOf(Loc);
      return Index && Start <= *Index && *Index < Operand.First;
    };
    std::optional<TokenRun> Own = S ? tokensOf(S->getSourceRange(), Recorded) : std::nullopt;
    if (!Own || Own->Last < Operand.First || Own->First > Operand.Last)
      return false;
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      return IsInSite(Name->getDecl()->getLocation());
    if (isa<BreakStmt, ContinueStmt>(S))
      return llvm::any_of(Stack, [&](Ancestor Node) {
        const auto *Outer = nodeAs<Stmt>(Node);
        return isa_and_nonnull<DoStmt, ForStmt, WhileStmt, CXXForRangeStmt, SwitchStmt>(Outer) &&
               IsInSite(Outer->getBeginLoc());
      });
    return !isa<LambdaExpr>(S) && llvm::any_of(S->children(), [&](const Stmt *Child) {
      return isCaptured(Child, Operand, Start);
    });
  }

  /// Whether a part of the site decides if the node on the stack runs.
  bool isConditional(TokenRun Site) const {
    for (Ancestry Around = Stack; Around.size() > 1; Around = Around.drop_back())
      if (const auto *Parent = lastAs<Stmt>(Around.drop_back())) {
        std::optional<TokenRun> Own = tokensOf(Parent->getSourceRange(), Recorded);
        if (Own && Own->First < Site.First)
          break;
        if (evaluatesConditionally(*Parent, Around.back(), Context))
          return true;
      }
    return false;
  }

  /// Adds the project's declarations that hide a global one from a name in the site. A macro's body
  /// is looked up where the macro is used, so a new macro may meet them.
  void addHidingDecls(const Stmt *S, TokenRun Site, Strings &Names) const {
    if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(S); Name && !Name->hasQualifier()) {
      auto IsInSite = [&](SourceLocation Loc) {
        std::optional<unsigned> Index = Recorded.indexOf(Loc);
        return Index && Site.contains({*Index, *Index});
      };
      const ValueDecl *Reached = Name->getDecl();
      const SourceFile *File = Recorded.spellingOf(Reached->getLocation()).File;
      auto IsElsewhere = [&](const NamedDecl *Global) {
        return Global->getCanonicalDecl() != Reached->getCanonicalDecl() &&
               Recorded.spellingOf(Global->getLocation()).File != File;
      };
      if (File && Reached->getIdentifier() && IsInSite(Name->getLocation()) &&
          !IsInSite(Reached->getLocation()) &&
          llvm::any_of(Context.getTranslationUnitDecl()->lookup(Reached->getDeclName()),
                       IsElsewhere))
        appendUnique(Names, Reached->getQualifiedNameAsString());
    }
    if (S)
      for (const Stmt *Child : S->children())
        addHidingDecls(Child, Site, Names);
  }

  void describeWhole(const Appearance &A, TokenRun Node, Instance &Found) {
    addHidingDecls(lastAs<Stmt>(Stack), A.Tokens, Found.Facts.Hiding);
    Extent::KindTy Kind = Queries[A.Query].Kind;
    Ancestry Around = Stack;
    if (Kind == Extent::Complete)
      Found.Facts.Shape = shapeOf(A, Node);
    else if (lastAs<Expr>(Around))
      Found.Facts.Shape = TreeShape::Expression;
    // The type tells a split expression from split statements, such as a `case` and its `break`.
    if (const auto *Split = lastAs<Expr>(Around); Split && Found.Facts.Shape == TreeShape::Split)
      Found.Facts.Value.Type = describeType(Split->getType(), Context);
    if (Found.Facts.Shape != TreeShape::Expression)
      return;
    if (ValueUse Use = useOfValue(Around); Kind != Extent::Complete) {
      // A function is no value until it is called or has its address taken.
      if (lastAs<UnaryOperator>(Use.Around) && lastAs<Expr>(Around)->getType()->isFunctionType())
        Around = Use.Around;
      if (const auto *Call = lastAs<CallExpr>(Use.Around); Call && Call->getCallee() == Use.Value) {
        Around = Use.Around;
        if (Kind == Extent::Name)
          describeArguments(*Call, Around, Found);
      }
    }
    describeResult(Around, Context, Recorded, Found.Facts);
  }

  void describeArguments(const CallExpr &Call, std::vector<Ancestor> Around, Instance &Found) {
    for (const Expr *Argument : Call.arguments()) {
      if (Expr::EvalResult Constant; Argument->isDefaultArgument()) {
        std::string &Value = Found.Facts.Defaults.emplace_back();
        if (!Argument->isValueDependent() && Argument->EvaluateAsRValue(Constant, Context) &&
            (Constant.Val.isInt() || Constant.Val.isFloat()))
          Value = Constant.Val.getAsString(Context, Constant.Val.isInt() ? Context.LongLongTy
                                                                         : Context.DoubleTy);
        continue;
      }
      Around.emplace_back(Argument);
      OperandFacts &Operand = Found.Facts.Operands.emplace_back();
      Operand.Shape = TreeShape::Expression;
      describeOperand(Around, /*IsConditional=*/false, Context, Recorded, Operand);
      Around.pop_back();
    }
  }

  ArrayRef<SiteQuery> Queries;
  ArrayRef<Appearance> All;
  const ASTContext &Context;
  std::vector<unsigned> TimesFound;
  /// The first token of the `sizeof` or `decltype` that the walk is in.
  std::optional<unsigned> UnevaluatedAt;
  /// By the appearance of the whole, and the declaration around it.
  std::map<std::pair<unsigned, const Decl *>, Instance> Instances;
};

} // namespace

std::optional<TokenRun> tokensOf(SourceRange Range, const RecordedPP &Recorded) {
  std::optional<unsigned> First = Recorded.indexOf(Range.getBegin()),
                          Last = Recorded.indexOf(Range.getEnd());
  return First && Last && *First <= *Last ? std::optional(TokenRun{*First, *Last}) : std::nullopt;
}

std::vector<TokenRun> recordSites(ArrayRef<SiteQuery> Queries, ASTContext &Context,
                                  RecordedPP &Recorded) {
  std::vector<Appearance> All = findAppearances(Queries, Recorded);
  if (All.empty())
    return {};
  SiteFinder Finder(Queries, All, Context, Recorded);
  Finder.walk(Context);
  llvm::StringMap<std::vector<SiteFacts>> ByPath = Finder.takeFacts();
  for (auto &[File, Recording] : Recorded.Files) {
    Recording.Sites = std::move(ByPath[File->Path]);
    sortUnique(Recording.Sites);
  }
  std::vector<TokenRun> Tokens;
  for (const Appearance &A : All)
    if (A.Operand == WholeSite)
      Tokens.push_back(A.Tokens);
  return Tokens;
}

} // namespace tensorlift::codemod
