#include "ast/NameLookup.h"

#include "rules/TypeNames.h"

#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// The class that the programmer wrote, of which this one may be an instance or a specialisation.
const CXXRecordDecl *primaryClass(const CXXRecordDecl *Class) {
  if (const auto *Specialization = dyn_cast<ClassTemplateSpecializationDecl>(Class)) {
    const ClassTemplateDecl *Template = Specialization->getSpecializedTemplate();
    while (Template->getInstantiatedFromMemberTemplate())
      Template = Template->getInstantiatedFromMemberTemplate();
    Class = Template->getTemplatedDecl();
  }
  while (Class->getInstantiatedFromMemberClass())
    Class = Class->getInstantiatedFromMemberClass();
  return Class->getCanonicalDecl();
}

const Decl *ownerOf(const Decl *D) {
  const auto *Owner = cast<Decl>(D->getDeclContext()->getRedeclContext());
  const auto *Class = dyn_cast<CXXRecordDecl>(Owner);
  return Class ? primaryClass(Class) : Owner->getCanonicalDecl();
}

bool sameEntity(const NamedDecl *A, const NamedDecl *B) {
  // Parameters of templates and of function types borrow the enclosing scope as their context.
  if (A->isTemplateParameter() || isa<ParmVarDecl>(A))
    return false;
  auto IsValue = [](const NamedDecl *D) {
    return isa<ValueDecl, FunctionTemplateDecl, VarTemplateDecl>(D);
  };
  return A->getDeclName() == B->getDeclName() && IsValue(A) == IsValue(B) &&
         ownerOf(A) == ownerOf(B);
}

/// The scope that `D` opens when it is followed by `::`, or null.
const DeclContext *scopeNamedBy(const NamedDecl *D) {
  if (const auto *Alias = dyn_cast<NamespaceAliasDecl>(D))
    return Alias->getNamespace();
  if (const auto *Template = dyn_cast<TemplateDecl>(D))
    D = Template->getTemplatedDecl();
  if (const auto *Alias = dyn_cast_or_null<TypedefNameDecl>(D)) {
    QualType Type = Alias->getUnderlyingType().getCanonicalType();
    if (const auto *Dependent = Type->getAs<TemplateSpecializationType>())
      return scopeNamedBy(Dependent->getTemplateName().getAsTemplateDecl());
    D = Type->getAsTagDecl();
  }
  if (const auto *Class = dyn_cast_or_null<CXXRecordDecl>(D))
    return (Class->hasDefinition() ? Class : primaryClass(Class))->getDefinition();
  if (const auto *Tag = dyn_cast_or_null<TagDecl>(D))
    return Tag->getDefinition();
  return dyn_cast_or_null<NamespaceDecl>(D);
}

std::vector<const NamedDecl *> lookupIn(Sema &S, const DeclContext *Scope, StringRef Name) {
  auto [First, Rest] = Name.split("::");
  const IdentifierInfo &Identifier = S.Context.Idents.get(First);
  // Sema would declare a built-in function that has not been used, and cannot once a parse is over.
  if (Identifier.getBuiltinID() && Scope->isTranslationUnit() && Scope->lookup(&Identifier).empty())
    return {};
  LookupResult Result(S, &Identifier, SourceLocation(),
                      Rest.empty() ? Sema::LookupOrdinaryName
                                   : Sema::LookupNestedNameSpecifierName);
  Result.suppressDiagnostics();
  S.LookupQualifiedName(Result, const_cast<DeclContext *>(Scope));
  std::vector<const NamedDecl *> Found;
  for (const NamedDecl *D : Result) {
    if (Rest.empty())
      Found.push_back(declared(D));
    else if (const DeclContext *Inner = scopeNamedBy(declared(D)))
      return lookupIn(S, Inner, Rest);
  }
  return Found;
}

const DeclContext *innermostNamespace(SourceLocation Loc, const DeclContext *Outer,
                                      const SourceManager &SM) {
  for (const Decl *D : Outer->noload_decls())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(D))
      if (SM.isPointWithin(Loc, Namespace->getBeginLoc(), Namespace->getEndLoc()))
        return innermostNamespace(Loc, Namespace, SM);
  return Outer;
}

/// The namespaces in which an unqualified name is looked up from `Scope`, the global one apart.
std::vector<const DeclContext *> visibleNamespaces(const DeclContext *Scope) {
  std::vector<const DeclContext *> Visible;
  for (; Scope; Scope = Scope->getParent()) {
    if (Scope->isNamespace())
      Visible.push_back(Scope);
    if (Scope->isFileContext())
      for (const UsingDirectiveDecl *Using : Scope->using_directives())
        Visible.push_back(Using->getNominatedNamespace());
  }
  return Visible;
}

bool isOrDerivesFrom(const CXXRecordDecl *Class, function_ref<bool(const CXXRecordDecl *)> Wanted) {
  if (!Class)
    return false;
  return Wanted(Class) ||
         (Class->hasDefinition() && llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
            return isOrDerivesFrom(Base.getType()->getAsCXXRecordDecl(), Wanted);
          }));
}

} // namespace

const NamedDecl *declared(const NamedDecl *D) {
  while (const auto *Shadow = dyn_cast<UsingShadowDecl>(D))
    D = Shadow->getTargetDecl();
  if (const auto *InAnonymousUnion = dyn_cast<IndirectFieldDecl>(D))
    return InAnonymousUnion->getAnonField();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(D); Class && Class->isInjectedClassName())
    return cast<CXXRecordDecl>(Class->getDeclContext());
  return D;
}

bool inSameClass(const Decl &A, const Decl &B) {
  return A.getDeclContext()->isRecord() && B.getDeclContext() && ownerOf(&A) == ownerOf(&B);
}

std::vector<TemplateArgument> templateArgumentsOf(const CXXRecordDecl *Class) {
  std::vector<TemplateArgument> All;
  if (const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class))
    for (const TemplateArgument &Argument : Instance->getTemplateArgs().asArray())
      llvm::append_range(All, Argument.getKind() == TemplateArgument::Pack
                                  ? Argument.pack_elements()
                                  : ArrayRef(Argument));
  return All;
}

ArrayRef<const NamedDecl *> NameLookup::lookup(StringRef QualifiedName) {
  auto [It, IsNew] = Cache.try_emplace(QualifiedName);
  if (IsNew && !QualifiedName.empty())
    It->second = lookupIn(S, S.Context.getTranslationUnitDecl(), QualifiedName.ltrim(':'));
  return It->second;
}

std::vector<const NamedDecl *> NameLookup::lookupFrom(const DeclContext *Scope, StringRef Name) {
  if (Name.starts_with("::"))
    return lookup(Name);
  std::vector<const NamedDecl *> Found;
  for (; Scope && Found.empty(); Scope = Scope->getParent())
    if (Scope->isFileContext())
      Found = lookupIn(S, Scope, Name);
  return Found;
}

const DeclContext *NameLookup::namespaceAround(SourceLocation Loc) {
  return innermostNamespace(Loc, S.Context.getTranslationUnitDecl(), S.getSourceManager());
}

bool NameLookup::isShadowed(StringRef Scope, SourceLocation Loc) {
  ArrayRef<const NamedDecl *> Global = lookup(Scope);
  const DeclContext *Meant = Global.empty() ? nullptr : scopeNamedBy(Global.front());
  return llvm::any_of(visibleNamespaces(namespaceAround(Loc)), [&](const DeclContext *Namespace) {
    return llvm::any_of(lookupIn(S, Namespace, Scope), [&](const NamedDecl *D) {
      const DeclContext *Found = scopeNamedBy(D);
      return Found && !(Meant && Meant->Equals(Found));
    });
  });
}

bool NameLookup::isDeclared(StringRef QualifiedName) {
  unsigned Builtin = S.Context.Idents.get(QualifiedName).getBuiltinID();
  return !lookup(QualifiedName).empty() || S.getPreprocessor().isMacroDefined(QualifiedName) ||
         (Builtin && !S.Context.BuiltinInfo.isPredefinedLibFunction(Builtin));
}

bool NameLookup::isSameAlias(StringRef QualifiedName, const NamedDecl *D) {
  const auto *Alias = dyn_cast<TypedefNameDecl>(D);
  return Alias && llvm::any_of(lookup(QualifiedName), [&](const NamedDecl *Found) {
           const auto *Other = dyn_cast<TypedefNameDecl>(Found);
           return Other && Other->getDeclName() == Alias->getDeclName() &&
                  S.Context.hasSameType(Other->getUnderlyingType(), Alias->getUnderlyingType());
         });
}

bool NameLookup::denotes(StringRef QualifiedName, const NamedDecl *D) {
  // Only its arguments lead to a friend that is defined in its class.
  if (D->getFriendObjectKind() && D->getQualifiedNameAsString() == QualifiedName.ltrim(':'))
    return true;
  if (llvm::any_of(lookup(QualifiedName), [&](const NamedDecl *N) { return sameEntity(D, N); }))
    return true;
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  return Method && llvm::any_of(Method->overridden_methods(), [&](const CXXMethodDecl *Base) {
           return denotes(QualifiedName, Base);
         });
}

bool NameLookup::opens(StringRef Written, StringRef Scope, SourceLocation Loc) {
  if (Written.ltrim(':') == Scope.ltrim(':'))
    return true;
  auto NamespaceOf = [&](StringRef Name) {
    ArrayRef<const NamedDecl *> Found = Name.empty() ? ArrayRef<const NamedDecl *>() : lookup(Name);
    return Found.empty() ? nullptr : scopeNamedBy(Found.front());
  };
  const DeclContext *Outer = NamespaceOf(Written), *Inner = NamespaceOf(Scope);
  if (Written.empty() && Inner)
    return llvm::any_of(visibleNamespaces(namespaceAround(Loc)),
                        [&](const DeclContext *Namespace) { return Namespace->Equals(Inner); });
  return Outer && Inner &&
         (Outer->Equals(Inner) || llvm::any_of(Outer->using_directives(), [&](const auto *Using) {
            return Using->getNominatedNamespace()->Equals(Inner);
          }));
}

bool NameLookup::isType(StringRef Name, QualType Type) {
  Name = withoutQualifiers(Name);
  Type = Type.getNonReferenceType().getCanonicalType();
  return isSpelled(Name, Type) ||
         isOrDerivesFrom(Type->getAsCXXRecordDecl(), [&](const CXXRecordDecl *Class) {
           return isSpelled(Name, S.Context.getCanonicalTagType(Class));
         });
}

bool NameLookup::isExactType(StringRef Name, QualType Type) {
  if (!splitType(Name).isReference())
    Type = Type.getNonReferenceType();
  return isSpelled(Name, Type.getCanonicalType());
}

bool NameLookup::isClass(StringRef Name) {
  return llvm::any_of(lookup(splitType(Name).Inner), [](const NamedDecl *D) {
    return isa_and_nonnull<CXXRecordDecl>(scopeNamedBy(D));
  });
}

QualType NameLookup::behindArrow(QualType Type) {
  if (CXXRecordDecl *Class = Type->getAsCXXRecordDecl(); Class && Class->hasDefinition()) {
    LookupResult Result(S, S.Context.DeclarationNames.getCXXOperatorName(OO_Arrow),
                        SourceLocation(), Sema::LookupOrdinaryName);
    Result.suppressDiagnostics();
    if (S.LookupQualifiedName(Result, Class->getDefinition()))
      if (const auto *Arrow = dyn_cast<CXXMethodDecl>(declared(*Result.begin())))
        Type = Arrow->getReturnType();
  }
  return Type->isPointerType() ? Type->getPointeeType() : Type;
}

QualType NameLookup::decayed(QualType Type) const { return S.Context.getDecayedType(Type); }

std::string NameLookup::print(QualType Type) const {
  return Type.getCanonicalType().getAsString(S.getPrintingPolicy());
}

bool NameLookup::isSpelled(StringRef Name, QualType Type) {
  Type = Type->isArrayType() ? Type : Type.getUnqualifiedType();
  // Only its printed form tells a type such as a pointer to a function.
  if (lookup(Name).empty() && print(Type) == Name)
    return true;
  TypeName Outer = splitType(Name);
  switch (Outer.Kind) {
  case TypeName::Pointer:
    return Type->isPointerType() && isSpelledWithConst(Outer.Inner, Type->getPointeeType());
  case TypeName::LValueReference:
    return Type->isLValueReferenceType() && isSpelledWithConst(Outer.Inner, Type->getPointeeType());
  case TypeName::RValueReference:
    return Type->isRValueReferenceType() && isSpelledWithConst(Outer.Inner, Type->getPointeeType());
  case TypeName::Array:
    return Type->isArrayType() &&
           isSpelledWithConst(Outer.Inner, S.Context.getAsArrayType(Type)->getElementType());
  case TypeName::Named:
    break;
  }
  if (const auto *Builtin = Type->getAs<BuiltinType>(); Builtin && isBuiltinType(Outer.Inner))
    return Builtin->getName(S.getPrintingPolicy()) == canonicalBuiltinType(Outer.Inner);
  return llvm::any_of(lookup(Outer.Inner), [&](const NamedDecl *D) {
    const auto *Plain = dyn_cast<TypeDecl>(D);
    return Plain ? S.Context.hasSameUnqualifiedType(S.Context.getCanonicalTypeDeclType(Plain), Type)
                 : isInstance(D, Outer.TemplateArgs, Type);
  });
}

bool NameLookup::isSpelledWithConst(StringRef Name, QualType Type) {
  return splitType(Name).IsConst == Type.isConstQualified() && isSpelled(Name, Type);
}

bool NameLookup::isInstance(const NamedDecl *Template, ArrayRef<StringRef> Arguments,
                            QualType Type) {
  const auto *Wanted = dyn_cast<ClassTemplateDecl>(Template);
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Wanted || !Class || primaryClass(Class) != Wanted->getTemplatedDecl()->getCanonicalDecl())
    return false;
  std::vector<TemplateArgument> Given = templateArgumentsOf(Class);
  auto Fits = [&](StringRef Name, const TemplateArgument &Argument) {
    if (Name == "_")
      return true;
    if (Argument.getKind() == TemplateArgument::Integral)
      return llvm::toString(Argument.getAsIntegral(), 10) == Name;
    return Argument.getKind() == TemplateArgument::Type &&
           isSpelledWithConst(Name, Argument.getAsType().getCanonicalType());
  };
  return llvm::equal(Arguments, ArrayRef(Given).take_front(Arguments.size()), Fits);
}

} // namespace tensorlift::codemod
