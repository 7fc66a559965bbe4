#include "ast/Redeclarations.h"

#include "ast/Functions.h"
#include "ast/LibraryCode.h"
#include "ast/NameLookup.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

using Methods = std::vector<const CXXMethodDecl *>;

const CXXMethodDecl *asMethod(const NamedDecl *D) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(D->getAsFunction());
  return Method && Method->getIdentifier() ? Method->getCanonicalDecl() : nullptr;
}

/// Whether one could override the other, if they had the same name.
bool hasSameSignature(const CXXMethodDecl &A, const CXXMethodDecl &B) {
  auto IsSame = [&](const ParmVarDecl *X, const ParmVarDecl *Y) {
    return A.getASTContext().hasSameUnqualifiedType(X->getType(), Y->getType());
  };
  return A.isStatic() == B.isStatic() && A.getMethodQualifiers() == B.getMethodQualifiers() &&
         A.getRefQualifier() == B.getRefQualifier() && A.isVariadic() == B.isVariadic() &&
         llvm::equal(A.parameters(), B.parameters(), IsSame);
}

/// The methods of this name in the bases of `Class`, each before those that it overrides or hides.
void findInBases(const CXXRecordDecl &Class, DeclarationName Name, Methods &Found) {
  for (const CXXBaseSpecifier &Specifier : Class.bases()) {
    const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
    if (!Base || !Base->hasDefinition())
      continue;
    for (const NamedDecl *D : Base->getDefinition()->lookup(Name))
      if (const CXXMethodDecl *Method = asMethod(D))
        appendUnique(Found, Method);
    findInBases(*Base, Name, Found);
  }
}

Methods inBases(const CXXMethodDecl &Method, StringRef Name) {
  Methods Found;
  findInBases(*Method.getParent(), &Method.getASTContext().Idents.get(Name), Found);
  return Found;
}

/// Those in the bases with this name and the signature of `Method`.
Methods counterparts(const CXXMethodDecl &Method, StringRef Name) {
  Methods Found = inBases(Method, Name);
  std::erase_if(Found, [&](const CXXMethodDecl *M) { return !hasSameSignature(*M, Method); });
  return Found;
}

/// What a member of a class template has become in the instances of its class.
Methods instancesOf(const CXXMethodDecl &Method) {
  const CXXRecordDecl *Class = Method.getParent();
  const auto *Partial = dyn_cast<ClassTemplatePartialSpecializationDecl>(Class);
  const ClassTemplateDecl *Template =
      Partial ? Partial->getSpecializedTemplate() : Class->getDescribedClassTemplate();
  Methods Found;
  if (Template)
    for (const ClassTemplateSpecializationDecl *Instance : Template->specializations())
      for (const NamedDecl *D : Instance->lookup(Method.getDeclName()))
        if (const CXXMethodDecl *Member = asMethod(D); Member && patternOf(Member) == &Method)
          Found.push_back(Member);
  return Found;
}

/// Whether `Base` is an instance of a template for `Class` or for one of its bases.
bool isInstanceForDerived(const CXXRecordDecl &Base, const CXXRecordDecl &Class) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Base);
  return Instance &&
         llvm::any_of(Instance->getTemplateArgs().asArray(), [&](const TemplateArgument &Argument) {
           const CXXRecordDecl *Given = Argument.getKind() == TemplateArgument::Type
                                            ? Argument.getAsType()->getAsCXXRecordDecl()
                                            : nullptr;
           return Given && (declaresSameEntity(Given, &Class) || Class.isDerivedFrom(Given));
         });
}

/// Whether the library is taken to call `Method` in place of its own `Hidden`.
bool isHook(const Rule &R, const CXXMethodDecl &Hidden, const CXXMethodDecl &Method) {
  const auto *M = R.matcher<DeclMatcher>();
  if (!M || M->IsHook)
    return M && *M->IsHook;
  // A factory such as `create` hides that of its base too, but gives another type.
  return !R.renamesDeclaration() &&
         Method.getASTContext().hasSameType(Hidden.getReturnType(), Method.getReturnType()) &&
         (Hidden.isStatic() || isInstanceForDerived(*Hidden.getParent(), *Method.getParent()));
}

/// A method that is there only for its effect may be a hook, though nothing shows it to be.
bool mayBeHook(const Rule &R, const CXXMethodDecl &Hidden) {
  const auto *M = R.matcher<DeclMatcher>();
  return M && !M->IsHook && !R.renamesDeclaration() && Hidden.isDeprecated() &&
         Hidden.getReturnType()->isVoidType();
}

/// Whether the rule does away with a method. A pattern may also keep it and change its arguments.
bool retiresMethod(const Rule &R) {
  return R.matchesDecl(DeclMatcher::Method) ||
         (R.matcher<ExprMatcher>() && R.matchesMember() && !R.pattern()->OldNames.empty());
}

std::string quoted(const NamedDecl *D) { return "'" + D->getQualifiedNameAsString() + "'"; }

} // namespace

std::optional<Redeclaration> Redeclarations::of(const Rule &R, const NamedDecl *D) {
  const CXXMethodDecl *Method = asMethod(D);
  if (!Method || !Recorded.spellingOf(Method->getLocation()).File || !retiresMethod(R))
    return std::nullopt;
  auto [It, IsNew] = Known.try_emplace({&R, Method});
  std::optional<Redeclaration> &Found = It->second;
  if (!IsNew)
    return Found;
  Found = inOneClass(R, *Method);
  std::string Conflict;
  for (const CXXMethodDecl *Member : instancesOf(*Method)) {
    std::optional<Redeclaration> InInstance = of(R, Member);
    if (!InInstance)
      Conflict = "it does not stand for the library's method in " + quoted(Member);
    else if (!Found || Found->Obstacle.empty())
      Found = InInstance;
  }
  if (Found && !Conflict.empty())
    Found->Obstacle = Conflict;
  return Found;
}

bool Redeclarations::dependsOnInstance(const Rule &R, const NamedDecl *D) {
  const CXXMethodDecl *Method = asMethod(D);
  return looksLikeOne(R, D) && Method->getParent()->isTemplated() &&
         Method->getParent()->hasAnyDependentBases() && instancesOf(*Method).empty();
}

bool Redeclarations::looksLikeOne(const Rule &R, const NamedDecl *D) {
  const CXXMethodDecl *Method = asMethod(D);
  if (!Method || !R.matchesDecl(DeclMatcher::Method))
    return false;
  return llvm::any_of(Lookup.lookup(R.subject()), [&](const NamedDecl *Candidate) {
    const CXXMethodDecl *Old = asMethod(Candidate);
    return Old && Old->isStatic() == Method->isStatic() &&
           Old->getNumParams() == Method->getNumParams() &&
           (Old->isVirtual() || R.matcher<DeclMatcher>()->IsHook.value_or(Old->isStatic()));
  });
}

std::optional<Redeclaration> Redeclarations::inOneClass(const Rule &R,
                                                        const CXXMethodDecl &Method) {
  std::string Name = R.oldName();
  if (!Method.getParent()->hasDefinition() ||
      (!R.renamesDeclaration() && isLibraryCode(R, Method, Recorded, Lookup)))
    return std::nullopt;
  if (Lookup.lookup(Name).empty())
    return ofRemoved(R, Method);
  Methods Inherited = counterparts(Method, Method.getName());
  auto Library = llvm::find_if(Inherited, [&](const CXXMethodDecl *M) {
    return M->size_overridden_methods() == 0 && Lookup.denotes(Name, M);
  });
  // The rule may also name a library's override of something else.
  if (Library == Inherited.end())
    Library = llvm::find_if(Inherited, [&](const auto *M) { return Lookup.denotes(Name, M); });
  if (Library == Inherited.end())
    return std::nullopt;
  Redeclaration Found{placesOf(R, Method), *Library};
  if (Found.Old->isVirtual() || isHook(R, *Found.Old, Method))
    Found.Obstacle = findObstacle(R, Method, Found);
  else if (mayBeHook(R, *Found.Old))
    Found.Obstacle = "it hides " + quoted(Found.Old) +
                     "; rename it if the library calls it by name, which the rule can say with "
                     "'hook: true' or deny with 'hook: false'";
  else
    return std::nullopt;
  return Found;
}

/// Without `override`, such a method still compiles, and is never called.
std::optional<Redeclaration> Redeclarations::ofRemoved(const Rule &R, const CXXMethodDecl &Method) {
  if (!R.action<Rename>() || R.renamesDeclaration())
    return std::nullopt;
  Methods Successors = inBases(Method, R.action<Rename>()->Name);
  std::erase_if(Successors, [&](const CXXMethodDecl *New) {
    return !Lookup.denotes(R.newName(), New) ||
           !(New->isVirtual() || (hasSameSignature(*New, Method) && isHook(R, *New, Method)));
  });
  // A class that has the new method already keeps the old one for some other purpose.
  if (Successors.empty() || !Method.getParent()->lookup(Successors.front()->getDeclName()).empty())
    return std::nullopt;
  Redeclaration Found{placesOf(R, Method)};
  Found.Obstacle = findObstacle(R, Method, Found);
  return Found;
}

Strings Redeclarations::placesOf(const Rule &R, const CXXMethodDecl &Method) {
  Methods Chain = counterparts(Method, Method.getName());
  std::erase_if(Chain, [&](const auto *M) { return isLibraryCode(R, *M, Recorded, Lookup); });
  Chain.push_back(&Method);
  Strings Places;
  for (const CXXMethodDecl *M : Chain)
    if (Spelling At = Recorded.spellingOf(patternOf(M)->getLocation()); At.File)
      Places.push_back(At.File->Path + ":" + std::to_string(At.Offset));
  return Places;
}

std::string Redeclarations::findObstacle(const Rule &R, const CXXMethodDecl &Method,
                                         const Redeclaration &Found) {
  if (!R.edits() || R.renamesDeclaration())
    return "";
  const auto *A = R.action<Rename>();
  if (!A || !A->Append.empty() || !A->TemplateArgs.empty())
    return "it stands in for the library's method, and the rule says only how to rewrite calls";
  Methods Olds = counterparts(Method, Method.getName()), News = counterparts(Method, A->Name);
  if (llvm::none_of(News, [&](const auto *M) { return Lookup.denotes(R.newName(), M); }))
    return "it stands in for the library's method, and '" + R.newName() +
           "' is not declared with the same signature";
  const CXXMethodDecl *New = News.front();
  if (Found.Old && Found.Old->isVirtual() && (!New->isVirtual() || New->hasAttr<FinalAttr>()))
    return "it overrides the old method, and " + quoted(New) + " cannot be overridden";

  for (const CXXMethodDecl *Old : Olds) {
    bool IsLibrarys = isLibraryCode(R, *Old, Recorded, Lookup);
    if (IsLibrarys && Found.Old && !Lookup.denotes(R.subject(), Old) && Old->isVirtual())
      return "it also overrides " + quoted(Old) + ", which keeps its name";
    if (!IsLibrarys && !of(R, Old))
      return "it also stands in for " + quoted(Old) + ", which keeps its name";
  }
  // This is what runs under the old name, once the client's methods have given that up.
  auto Left = llvm::find_if(Olds, [&](auto *M) { return isLibraryCode(R, *M, Recorded, Lookup); });
  if (Left != Olds.end() && (*Left)->isPureVirtual())
    return quoted(*Left) + " is pure, and still needs an override";
  if (Left != Olds.end() && *Left != Found.Old && (*Left)->getParent() != New->getParent())
    return "with the new name it would no longer take the place of " + quoted(*Left);
  if (!isLibraryCode(R, *New, Recorded, Lookup) ||
      (Left != Olds.end() && New->getParent()->isDerivedFrom((*Left)->getParent())))
    return "with the new name it would take the place of " + quoted(New);
  return Uses.findObstacle(R, Method);
}

} // namespace tensorlift::codemod
