#include "ast/Hooks.h"

#include "ast/Walker.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

bool isPrecompiled(const Decl *D) { return D->getCanonicalDecl()->isFromASTFile(); }

struct HookFinder {
  const HeaderChain &Chain;
  const RecordedPP &Recorded;

  bool holdsHook(const Decl *D) const {
    if (isa<NamespaceDecl, LinkageSpecDecl>(D))
      return llvm::any_of(cast<DeclContext>(D)->noload_decls(),
                          [&](const Decl *Inner) { return holdsHook(Inner); });
    if (const auto *Partial = dyn_cast<ClassTemplatePartialSpecializationDecl>(D))
      return isPrecompiled(Partial->getSpecializedTemplate());
    if (!D->isTemplated() && !isa<TemplateDecl>(D))
      return false;
    const auto *Function = dyn_cast<FunctionTemplateDecl>(D);
    return isPrecompiled(D) || (Function && mayBeFoundByArguments(*Function));
  }

  bool mayBeFoundByArguments(const FunctionTemplateDecl &Template) const {
    const FunctionDecl &Function = *Template.getTemplatedDecl();
    auto IsDependent = [](const ParmVarDecl *P) { return P->getType()->isDependentType(); };
    auto Mentions = [&](const PrecompiledHeader *H) { return H->mentions(Function.getName()); };
    if (Function.hasAttr<CUDAGlobalAttr>() || llvm::none_of(Function.parameters(), IsDependent) ||
        (Function.getIdentifier() && llvm::none_of(Chain, Mentions)))
      return false;
    const DeclContext *Scope = Function.getDeclContext()->getRedeclContext();
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      return isPrecompiled(Namespace);
    // Many global templates share a name with something in a library, so most have to be let pass.
    return Scope->isTranslationUnit() && holdsWatchedName(Function);
  }

  bool holdsWatchedName(const Decl &D) const {
    std::optional<unsigned> First = Recorded.indexOf(D.getBeginLoc()),
                            Last = Recorded.indexOf(D.getEndLoc());
    return First && Last &&
           llvm::any_of(ArrayRef(Recorded.Tokens).take_front(*Last).drop_front(*First),
                        [&](const clang::Token &T) { return Recorded.isWatched(T); });
  }
};

} // namespace

bool hasHookFor(const HeaderChain &Chain, ASTContext &Context, const RecordedPP &Recorded) {
  const HookFinder Finder{Chain, Recorded};
  return llvm::any_of(projectDecls(Context, Recorded),
                      [&](const Decl *D) { return Finder.holdsHook(D); });
}

} // namespace tensorlift::codemod
