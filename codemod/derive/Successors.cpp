#include "derive/Successors.h"

#include "derive/Forwarding.h"
#include "derive/Hazards.h"
#include "derive/PublicNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

bool passesParameters(const CallExpr &Call, const FunctionDecl &Caller) {
  auto Passes = [](const Expr *Argument, const ParmVarDecl *Parameter) {
    Argument = Argument->IgnoreUnlessSpelledInSource();
    if (const auto *Move = dyn_cast<CallExpr>(Argument); Move && Move->isCallToStdMove())
      Argument = Move->getArg(0)->IgnoreUnlessSpelledInSource();
    const auto *Name = dyn_cast<DeclRefExpr>(Argument);
    return Name && Name->getDecl() == Parameter;
  };
  return llvm::equal(Call.arguments(), Caller.getDefinition()->parameters(), Passes);
}

/// The function that this one only hands its parameters to, in order. Null if there is none.
const FunctionDecl *onlyCalleeOf(const FunctionDecl &Function) {
  const Expr *Only = onlyExpressionOf(Function);
  const auto *Call = Only ? dyn_cast<CallExpr>(Only->IgnoreUnlessSpelledInSource()) : nullptr;
  if (const auto *OnObject = dyn_cast_or_null<CXXMemberCallExpr>(Call);
      OnObject && !isa<CXXThisExpr>(OnObject->getImplicitObjectArgument()->IgnoreImplicit()))
    return nullptr;
  return Call && passesParameters(*Call, Function) ? Call->getDirectCallee() : nullptr;
}

/// Whether `Code`, which is part of `Old`, shows that `New` wants other arguments than `Old` does.
bool adaptsArguments(const Stmt *Code, const FunctionDecl &Old, const FunctionDecl &New) {
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Code);
      Call && declaresSameEntity(Call->getDirectCallee(), &New) && !passesParameters(*Call, Old))
    return true;
  return Code && llvm::any_of(Code->children(),
                              [&](const Stmt *Part) { return adaptsArguments(Part, Old, New); });
}

/// The names of the parameters and the code. Empty if the same text may do something else in
/// another function, or in another build.
std::string comparableBody(const FunctionDecl &Function, const Library &L) {
  static const llvm::Regex OwnState("(static|thread_local) |__func__|FUNCTION");
  const FunctionDecl *Definition = Function.getDefinition();
  if (!Definition || !Definition->getBody() || dependsOnConfiguration(*Definition, "", L))
    return "";
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  for (const ParmVarDecl *Parameter : Definition->parameters())
    Out << Parameter->getName() << ',';
  Definition->getBody()->printPretty(Out, nullptr, L.context().getPrintingPolicy());
  return OwnState.match(Text) ? "" : Text;
}

bool haveSameBody(const FunctionDecl &A, const FunctionDecl &B, const Library &L) {
  std::string Body = comparableBody(A, L);
  return !Body.empty() && Body == comparableBody(B, L);
}

/// Whether clients supply its body: it is virtual or static, and has nothing in its own.
bool isHook(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const auto *Body = dyn_cast_or_null<CompoundStmt>(Function.getBody());
  return Method && (Method->isVirtual() || Method->isStatic()) && Body && Body->body_empty();
}

Strings wordsOf(StringRef Name) {
  Strings Words;
  for (std::string Snake = llvm::convertToSnakeFromCamelCase(Name);
       StringRef Word : llvm::split(Snake, '_'))
    Words.push_back(Word.str());
  return Words;
}

/// The old and the new word, if the names differ in just one: "case suite".
std::string changedWord(const NamedDecl &Old, const NamedDecl &New) {
  if (!Old.getIdentifier() || !New.getIdentifier())
    return "";
  Strings From = wordsOf(Old.getName()), To = wordsOf(New.getName()), Changes;
  for (auto [A, B] : llvm::zip(From, To))
    if (A != B)
      Changes.push_back((Twine(A) + " " + B).str());
  return From.size() == To.size() && Changes.size() == 1 ? Changes.front() : "";
}

bool mentions(StringRef Message, StringRef Name) {
  if (!Message.contains(Name))
    return false;
  std::string Text = Message.str();
  std::ranges::replace_if(Text, [](char C) { return !llvm::isAlnum(C) && C != '_'; }, ' ');
  // What a comment says after "instead" describes the old function.
  return llvm::is_contained(llvm::split(StringRef(Text).split(" instead").first, ' '), Name);
}

} // namespace

bool keepsDefaults(const FunctionDecl &Old, const FunctionDecl &New) {
  auto DefaultOf = [](const ParmVarDecl *Parameter) {
    std::string Text;
    llvm::raw_string_ostream Out(Text);
    if (const Expr *Default = Parameter->getInit())
      Default->printPretty(Out, nullptr, Parameter->getASTContext().getPrintingPolicy());
    return Text;
  };
  return llvm::all_of(
      llvm::zip(Old.getMostRecentDecl()->parameters(), New.getMostRecentDecl()->parameters()),
      [&](auto Pair) {
        auto [A, B] = Pair;
        return !A->hasDefaultArg() || DefaultOf(A) == DefaultOf(B);
      });
}

SuccessorFinder::SuccessorFinder(const Library &L) : L(L) {
  for (const auto &Overloads : llvm::make_second_range(L.Declarations))
    for (const NamedDecl *D : Overloads)
      if (const auto *Old = dyn_cast<FunctionDecl>(D))
        if (const FunctionDecl *New = onlyCalleeOf(*Old))
          if (std::string Change = changedWord(*Old, *New);
              !Change.empty() && L.deprecationOf(*Old))
            KnownChanges.insert(Change);
}

bool SuccessorFinder::isNamed(const FunctionDecl &Old, const FunctionDecl &New,
                              StringRef Message) const {
  return mentions(Message, New.getName()) ||
         (!KnownChanges.empty() && KnownChanges.contains(changedWord(Old, New)));
}

Successor SuccessorFinder::find(const FunctionDecl &Old, StringRef Message) const {
  auto IsVirtual = [](const FunctionDecl &F) {
    return isa<CXXMethodDecl>(F) && cast<CXXMethodDecl>(F).isVirtual();
  };
  const bool HasBodyInHeader = Old.isDefined() && L.fileAt(Old.getDefinition()->getLocation());
  // By their evidence, the strongest first.
  std::vector<const FunctionDecl *> ProvedAndNamed, Proved, InMessage, Named;
  for (const Decl *D : Old.getDeclContext()->decls()) {
    const auto *New = dyn_cast<FunctionDecl>(D);
    if (!New || !New->getIdentifier() || New->getName() == Old.getName() ||
        New->getAccess() != Old.getAccess() || New->isStatic() != Old.isStatic() ||
        IsVirtual(*New) != IsVirtual(Old) ||
        !L.context().hasSameFunctionTypeIgnoringExceptionSpec(New->getType(), Old.getType()))
      continue;
    const bool CallsOld = declaresSameEntity(onlyCalleeOf(*New), &Old);
    const bool IsNamed = isNamed(Old, *New, Message);
    if ((!CallsOld && !IsNamed) || !keepsDefaults(Old, *New) || isDetail(clientNameOf(*New)) ||
        L.deprecationOf(*New) || adaptsArguments(Old.getBody(), Old, *New))
      continue;
    New = New->getCanonicalDecl();
    // The body of a virtual method says nothing of its overrides.
    if (CallsOld || (isHook(Old) && isHook(*New)) ||
        (!IsVirtual(Old) && haveSameBody(Old, *New, L)))
      appendUnique(IsNamed ? ProvedAndNamed : Proved, New);
    if (mentions(Message, New->getName()))
      appendUnique(InMessage, New);
    if (IsNamed && !HasBodyInHeader)
      appendUnique(Named, New);
  }
  for (const auto *Best : {&ProvedAndNamed, &Proved, &InMessage, &Named})
    if (Best->size() == 1)
      return {Best->front(), Best == &ProvedAndNamed || Best == &Proved,
              llvm::is_contained(InMessage, Best->front())};
  return {};
}

} // namespace tensorlift::codemod
