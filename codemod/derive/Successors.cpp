#include "derive/Successors.h"

#include "derive/Forwarding.h"
#include "derive/PublicNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// The function that this one only hands its parameters to, in order. Null if there is none.
const FunctionDecl *onlyCalleeOf(const FunctionDecl &Function) {
  const Expr *Only = onlyExpressionOf(Function);
  const auto *Call = Only ? dyn_cast<CallExpr>(Only->IgnoreUnlessSpelledInSource()) : nullptr;
  if (const auto *OnObject = dyn_cast_or_null<CXXMemberCallExpr>(Call);
      OnObject && !isa<CXXThisExpr>(OnObject->getImplicitObjectArgument()->IgnoreImplicit()))
    return nullptr;
  auto Passes = [](const Expr *Argument, const ParmVarDecl *Parameter) {
    const auto *Name = dyn_cast<DeclRefExpr>(Argument->IgnoreUnlessSpelledInSource());
    return Name && Name->getDecl() == Parameter;
  };
  return Call && llvm::equal(Call->arguments(), Function.getDefinition()->parameters(), Passes)
             ? Call->getDirectCallee()
             : nullptr;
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
  std::vector<const FunctionDecl *> Proved, Named;
  for (const Decl *D : Old.getDeclContext()->decls()) {
    const auto *New = dyn_cast<FunctionDecl>(D);
    if (!New || !New->getIdentifier() || New->getName() == Old.getName() ||
        New->getAccess() != Old.getAccess() || New->isStatic() != Old.isStatic() ||
        IsVirtual(*New) != IsVirtual(Old) ||
        !L.context().hasSameFunctionTypeIgnoringExceptionSpec(New->getType(), Old.getType()))
      continue;
    const bool IsProved = declaresSameEntity(onlyCalleeOf(*New), &Old) ||
                          (isHook(Old) && isHook(*New) && isNamed(Old, *New, Message));
    if ((IsProved || (!Old.isDefined() && isNamed(Old, *New, Message))) &&
        keepsDefaults(Old, *New) && !isDetail(clientNameOf(*New)) && !L.deprecationOf(*New))
      appendUnique(IsProved ? Proved : Named, New->getCanonicalDecl());
  }
  ArrayRef<const FunctionDecl *> Best = Proved.empty() ? Named : Proved;
  return {Best.size() == 1 ? Best.front() : nullptr, !Proved.empty()};
}

} // namespace tensorlift::codemod
