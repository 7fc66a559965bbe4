#include "ast/Hooks.h"

#include "ast/Sites.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

bool isPrecompiled(const Decl *D) { return D->getCanonicalDecl()->isFromASTFile(); }

bool redeclaresOldName(const FileEvidence &File) {
  return llvm::any_of(File.Occurrences, [](auto &Occ) { return !Occ.Redeclarations.empty(); });
}

ArrayRef<TemplateArgument> specialisationArgumentsOf(const Decl *D) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D))
    return Class->getTemplateArgs().asArray();
  if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(D))
    return Variable->getTemplateArgs().asArray();
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    if (const TemplateArgumentList *Arguments = Function->getTemplateSpecializationArgs())
      return Arguments->asArray();
  return {};
}

/// What an explicit specialisation specialises, which may be a member of a class template. Null for
/// any other declaration.
const Decl *specialisedBy(const Decl *D) {
  auto IsExplicit = [](const auto *Candidate) {
    return Candidate && Candidate->getTemplateSpecializationKind() == TSK_ExplicitSpecialization;
  };
  if (const auto *Class = dyn_cast<CXXRecordDecl>(D); IsExplicit(Class)) {
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
    return Instance ? static_cast<const Decl *>(Instance->getSpecializedTemplate())
                    : Class->getInstantiatedFromMemberClass();
  }
  if (const auto *Variable = dyn_cast<VarDecl>(D); IsExplicit(Variable)) {
    const auto *Instance = dyn_cast<VarTemplateSpecializationDecl>(Variable);
    return Instance ? static_cast<const Decl *>(Instance->getSpecializedTemplate())
                    : Variable->getInstantiatedFromStaticDataMember();
  }
  if (const auto *Function = dyn_cast<FunctionDecl>(D); IsExplicit(Function)) {
    const Decl *Template = Function->getPrimaryTemplate();
    return Template ? Template : Function->getInstantiatedFromMemberFunction();
  }
  return nullptr;
}

class HookFinder {
public:
  HookFinder(const HeaderChain &Chain, ASTContext &Context, const RecordedPP &Recorded)
      : Chain(Chain), Recorded(Recorded) {
    for (const Decl *D : projectDecls(Context, Recorded))
      add(D);
  }

  bool findsAny() const {
    if (llvm::any_of(Decls, [&](const Decl *D) { return isTemplateHook(D); }))
      return true;
    // The rest matter only to bodies that have been left out.
    return Chain.front()->Bodies != KeptBodies::All &&
           (llvm::any_of(llvm::make_second_range(Recorded.Files), redeclaresOldName) ||
            llvm::any_of(Decls, [&](const Decl *D) { return mayFollowInstantiation(D); }));
  }

private:
  void add(const Decl *D) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(D)) {
      for (const Decl *Inner : cast<DeclContext>(D)->noload_decls())
        add(Inner);
      return;
    }
    Decls.push_back(D);
    // What a plain function does is the same whoever calls it.
    if (const auto *Named = dyn_cast<NamedDecl>(D);
        Named && (!isa<FunctionDecl>(D) || D->isTemplated()))
      ByName[Named->getIdentifier()].push_back(D);
  }

  bool isTemplateHook(const Decl *D) const {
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
    return Scope->isTranslationUnit() && leadsToWatchedName(Template);
  }

  ArrayRef<clang::Token> spellingOf(const Decl &D) const {
    std::optional<TokenRun> Run = tokensOf(D.getSourceRange(), Recorded);
    return Run ? ArrayRef(Recorded.Tokens).slice(Run->First, Run->Last + 1 - Run->First)
               : ArrayRef<clang::Token>();
  }

  /// Whether it spells one, or names a declaration that leads to one.
  bool leadsToWatchedName(const Decl &Start) const {
    llvm::SmallVector<const Decl *> Pending = {&Start};
    llvm::SmallPtrSet<const IdentifierInfo *, 16> Followed;
    auto Follow = [&](const IdentifierInfo *Name) {
      if (auto It = ByName.find(Name); It != ByName.end() && Followed.insert(Name).second)
        llvm::append_range(Pending, It->second);
    };
    while (!Pending.empty()) {
      const Decl *D = Pending.pop_back_val();
      // A class brings its operators and constructors, which are used without a name.
      if (isa<TagDecl, ClassTemplateDecl>(D))
        Follow(nullptr);
      for (const clang::Token &T : spellingOf(*D)) {
        if (Recorded.isWatched(T))
          return true;
        if (T.is(tok::identifier))
          Follow(T.getIdentifierInfo());
      }
    }
    return false;
  }

  /// Whether `D` specialises what a library's body could have instantiated, which is an error.
  bool mayFollowInstantiation(const Decl *D) const {
    const Decl *Specialised = specialisedBy(D);
    return Specialised && !Recorded.isInProject(Specialised->getLocation()) &&
           !hasProjectArgument(D);
  }

  /// Whether it, or a class around it, has one of the project's types as a template argument.
  bool hasProjectArgument(const Decl *D) const {
    auto IsOfProject = [&](const TemplateArgument &Argument) {
      if (Argument.getKind() != TemplateArgument::Type)
        return false;
      const TagDecl *Tag = Argument.getAsType()->getPointeeOrArrayElementType()->getAsTagDecl();
      if (!Tag)
        return false;
      const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Tag);
      const Decl *Named = Tag;
      if (Instance)
        Named = Instance->getSpecializedTemplate();
      return Recorded.isInProject(Named->getCanonicalDecl()->getLocation()) ||
             hasProjectArgument(Tag);
    };
    const auto *Outer = dyn_cast<CXXRecordDecl>(D->getDeclContext());
    return llvm::any_of(specialisationArgumentsOf(D), IsOfProject) ||
           (Outer && hasProjectArgument(Outer));
  }

  const HeaderChain &Chain;
  const RecordedPP &Recorded;
  /// The project's declarations at namespace scope.
  std::vector<const Decl *> Decls;
  /// Those that may hold or stand for a template. Operators and constructors are under null.
  llvm::DenseMap<const IdentifierInfo *, llvm::SmallVector<const Decl *, 1>> ByName;
};

} // namespace

bool needsLibraryBodies(const FileEvidence &File) {
  return redeclaresOldName(File) ||
         llvm::any_of(File.Occurrences, std::mem_fn(&Occurrence::Varies));
}

bool hasHookFor(const HeaderChain &Chain, ASTContext &Context, const RecordedPP &Recorded) {
  return HookFinder(Chain, Context, Recorded).findsAny();
}

} // namespace tensorlift::codemod
