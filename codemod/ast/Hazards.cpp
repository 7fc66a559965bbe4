#include "ast/Hazards.h"

#include "ast/Functions.h"
#include "ast/NameLookup.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

struct CallGraphWalk {
  function_ref<bool(const FunctionDecl *)> Enters;
  FunctionSet Reached = {};

  void reach(const Stmt *S) {
    if (!S)
      return;
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      reach(Name->getDecl());
    else if (const auto *Member = dyn_cast<MemberExpr>(S))
      reach(Member->getMemberDecl());
    else if (const auto *Overloads = dyn_cast<OverloadExpr>(S))
      for (const NamedDecl *Candidate : Overloads->decls())
        reach(Candidate);
    for (const Stmt *Child : S->children())
      reach(Child);
  }

  void reach(const NamedDecl *D) {
    const FunctionDecl *Function = declared(D)->getAsFunction();
    if (Function && Reached.insert(patternOf(Function)).second && (!Enters || Enters(Function)))
      reach(patternOf(Function)->getBody());
  }
};

bool isVirtual(const NamedDecl *D) {
  return isa<CXXMethodDecl>(D) && cast<CXXMethodDecl>(D)->isVirtual();
}

} // namespace

FunctionSet reachableFrom(const NamedDecl *D, function_ref<bool(const FunctionDecl *)> Enters) {
  CallGraphWalk Walk{Enters};
  Walk.reach(D);
  return std::move(Walk.Reached);
}

Strings newNames(const Rule &R) {
  if (R.action<Rename>() && !R.newName().empty())
    return {R.newName()};
  Strings Written;
  if (const auto *A = R.action<Replace>())
    for (size_t I = 0; I != A->Tokens.size(); ++I)
      if (std::string Name = R.declarationOfNew(A->Tokens, I); !Name.empty())
        appendUnique(Written, Name);
  return Written;
}

std::string Hazards::find(const Rule &R, const Reference &Ref) {
  if (R.renamesDeclaration())
    return "";
  if (const auto *Member = lastAs<MemberExpr>(Ref.Around);
      Member && Member->hasQualifier() && R.action<Rename>() &&
      !isVirtual(Member->getMemberDecl()) && llvm::any_of(Lookup.lookup(R.newName()), isVirtual))
    return "the new method is virtual, and with this qualifier the call would not reach an "
           "override";
  for (StringRef Name : newNames(R))
    if (wouldRecurse(Name, R.pattern() ? std::nullopt : Ref.CallArgs, Ref))
      return "'" + Name.str() + "' is implemented with this call, and would call itself";
  if (R.action<Rename>() && isVirtual(Ref.Targets.front()) && callsNewNameToo(R, Ref))
    return "this function calls both the old and the new method, and would call one twice";
  return "";
}

bool Hazards::callsNewNameToo(const Rule &R, const Reference &Ref) {
  return llvm::any_of(Ref.Around, [&](Ancestor Node) {
    const auto *Function = nodeAs<FunctionDecl>(Node);
    auto IsItself = [&](const FunctionDecl *Other) { return Other == Function; };
    return Function &&
           llvm::any_of(reachableFrom(Function, IsItself), [&](const FunctionDecl *Callee) {
             return Lookup.denotes(R.newName(), Callee);
           });
  });
}

bool Hazards::wouldRecurse(StringRef NewName, std::optional<unsigned> Args, const Reference &Ref) {
  auto [It, IsNew] = Reachable.try_emplace({NewName.str(), Args});
  if (IsNew)
    for (const NamedDecl *Target : Lookup.lookup(NewName))
      if (takes(Target->getAsFunction(), Args))
        It->second.insert_range(reachableFrom(Target));
  return llvm::any_of(Ref.Around, [&](Ancestor Node) {
    const auto *Function = nodeAs<FunctionDecl>(Node);
    return Function && (It->second.contains(patternOf(Function)) ||
                        (takes(Function, Args) && Lookup.denotes(NewName, Function)));
  });
}

} // namespace tensorlift::codemod
