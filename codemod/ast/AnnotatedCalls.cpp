#include "ast/AnnotatedCalls.h"

#include "ast/Walker.h"
#include "frontend/ErrorKinds.h"
#include "frontend/Frontend.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// False for a default argument, and for `std::nullopt` and `{}` as they become an optional.
bool hasValue(const Expr &Argument) {
  const Expr *Written = Argument.IgnoreUnlessSpelledInSource();
  if (const auto *Constructed = dyn_cast<CXXConstructExpr>(Written))
    return Constructed->getNumArgs() != 0;
  const CXXRecordDecl *Class = Written->getType()->getAsCXXRecordDecl();
  return !Argument.isDefaultArgument() && !(Class && Class->getName() == "nullopt_t");
}

/// Whether the project declares it, in a namespace that the library has marked as closed.
bool intrudes(const FunctionDecl &Function, const RecordedPP &Recorded) {
  const NamespaceDecl *Outermost = nullptr;
  for (const DeclContext *Scope = Function.getDeclContext(); Scope; Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Outermost = Namespace;
  return Outermost && Function.isExternallyVisible() && !Function.isExternC() &&
         !Function.isPureVirtual() &&
         Recorded.isInProject(Function.getFirstDecl()->getLocation()) &&
         llvm::any_of(Outermost->redecls(), std::mem_fn(&Decl::hasAttr<AnnotateAttr>));
}

class CallFinder : public Walker {
public:
  using Walker::Walker;

  bool VisitCallExpr(CallExpr *Call) override {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee || !Callee->hasAttr<AnnotateAttr>())
      return true;
    const std::vector<Place> Trail = diagnosticAt(Call->getExprLoc(), Recorded.sources(), "").Trail;
    if (Trail.empty())
      return true;
    // The object of a member operator comes first.
    ArrayRef<Expr *> Arguments(Call->getArgs(), Call->getNumArgs());
    Strings Given;
    for (auto [Parameter, Argument] :
         llvm::zip(Callee->parameters(), Arguments.take_back(Callee->getNumParams())))
      if (hasValue(*Argument))
        Given.push_back(Parameter->getNameAsString());
    for (const AnnotateAttr *Mark : Callee->specific_attrs<AnnotateAttr>())
      if (StringRef Text = Mark->getAnnotation(); Text.consume_front("tensorlift."))
        Calls.push_back({Trail.front(), spelledNameOf(*Callee), Text.str(), Given});
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *Use) override {
    const auto *Function = dyn_cast<FunctionDecl>(Use->getDecl());
    if (Function && !Use->isNonOdrUse() && !Function->isDefined())
      addIntruder(*Function, Use->getLocation(), "declared");
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->isThisDeclarationADefinition())
      addIntruder(*Function, Function->getLocation(), "defined");
    return true;
  }

  std::vector<AnnotatedCall> Calls;

private:
  void addIntruder(const FunctionDecl &Function, SourceLocation Loc, const char *Mark) {
    if (!intrudes(Function, Recorded))
      return;
    if (const auto Trail = diagnosticAt(Loc, Recorded.sources(), "").Trail; !Trail.empty())
      Calls.push_back({Trail.front(), spelledNameOf(Function), Mark, {}});
  }
};

} // namespace

std::vector<AnnotatedCall> findAnnotatedCalls(ASTContext &Context, const RecordedPP &Recorded) {
  if (!Context.Idents.get("TENSORLIFT_ANNOTATE").hasMacroDefinition())
    return {};
  CallFinder Finder(Recorded);
  Finder.walk(Context);
  sortUnique(Finder.Calls);
  return std::move(Finder.Calls);
}

} // namespace tensorlift::codemod
