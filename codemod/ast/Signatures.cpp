#include "ast/Signatures.h"

#include "ast/NameLookup.h"
#include "ast/References.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace tensorlift::codemod {

class Signatures::Finder : public DynamicRecursiveASTVisitor {
public:
  explicit Finder(Signatures &Out) : Out(Out) {}

  bool VisitDeclaratorDecl(DeclaratorDecl *D) override {
    const auto *Variable = dyn_cast<VarDecl>(D);
    bool HasLinkage = Variable ? Variable->isFileVarDecl() || Variable->hasExternalStorage()
                               : isa<FunctionDecl>(D);
    if (HasLinkage && !Current && D->getTypeSourceInfo()) {
      llvm::SaveAndRestore<const DeclaratorDecl *> Inside(Current, D);
      TraverseTypeLoc(D->getTypeSourceInfo()->getTypeLoc());
    }
    return true;
  }

  /// A default argument is no part of the type.
  bool TraverseParmVarDecl(ParmVarDecl *D) override {
    return !Current || !D->getTypeSourceInfo() ||
           TraverseTypeLoc(D->getTypeSourceInfo()->getTypeLoc());
  }

  bool VisitTypeLoc(TypeLoc TL) override { return note(TL.getBeginLoc()); }
  bool VisitDeclRefExpr(DeclRefExpr *E) override { return note(E->getLocation()); }
  bool VisitTagTypeLoc(TagTypeLoc TL) override { return note(TL.getNameLoc()); }
  bool VisitUsingTypeLoc(UsingTypeLoc TL) override { return note(TL.getNameLoc()); }
  bool VisitTypedefTypeLoc(TypedefTypeLoc TL) override {
    return note(TL.getNameLoc()) && followAlias(TL.getDecl());
  }
  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc TL) override {
    const auto *Alias = dyn_cast_or_null<TypeAliasTemplateDecl>(
        TL.getTypePtr()->getTemplateName().getAsTemplateDecl());
    return note(TL.getTemplateNameLoc()) && (!Alias || followAlias(Alias->getTemplatedDecl()));
  }
  bool TraverseNestedNameSpecifierLoc(NestedNameSpecifierLoc Qualifier) override {
    if (Qualifier)
      note(Qualifier.getLocalBeginLoc());
    return DynamicRecursiveASTVisitor::TraverseNestedNameSpecifierLoc(Qualifier);
  }

private:
  /// Notes the token, and the name of each macro that it came from.
  bool note(SourceLocation Loc) {
    const SourceManager &SM = Out.Recorded.sources();
    while (Current && Loc.isValid()) {
      if (auto &Decls = (*Out.ByToken)[Loc]; Decls.empty() || Decls.back() != Current)
        Decls.push_back(Current);
      Loc = Loc.isMacroID() ? SM.getImmediateMacroCallerLoc(Loc) : SourceLocation();
    }
    return true;
  }

  bool followAlias(const TypedefNameDecl *Alias) {
    return !Current || !Out.Recorded.isInProject(Alias->getLocation()) ||
           !Followed.insert({Current, Alias}).second ||
           TraverseTypeLoc(Alias->getTypeSourceInfo()->getTypeLoc());
  }

  Signatures &Out;
  /// The declaration whose type is being traversed, if any.
  const DeclaratorDecl *Current = nullptr;
  llvm::DenseSet<std::pair<const Decl *, const Decl *>> Followed;
};

static void addSymbol(const DeclaratorDecl *D, std::vector<Symbol> &Symbols) {
  llvm::SmallString<128> Usr;
  // It returns true for a declaration that has none.
  if (!index::generateUSRForDecl(D->getCanonicalDecl(), Usr))
    Symbols.push_back({std::string(Usr), D->getNameAsString()});
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D))
    for (const CXXMethodDecl *Base : Method->overridden_methods())
      addSymbol(Base, Symbols);
}

std::vector<Symbol> Signatures::at(SourceLocation Loc) {
  if (!ByToken) {
    ByToken.emplace();
    Finder Find(*this);
    for (Decl *D : projectDecls(Context, Recorded))
      Find.TraverseDecl(D);
  }
  std::vector<Symbol> Symbols;
  for (const DeclaratorDecl *D : ByToken->lookup(Loc))
    addSymbol(D, Symbols);
  return Symbols;
}

/// What is left of a type's or a namespace's name once aliases are resolved. Null for other names.
static const void *identityOf(const NamedDecl *D) {
  if (const auto *Alias = dyn_cast<NamespaceAliasDecl>(D))
    D = Alias->getNamespace();
  if (const auto *Type = dyn_cast<TypeDecl>(D))
    return D->getASTContext().getCanonicalTypeDeclType(Type).getAsOpaquePtr();
  if (const auto *Alias = dyn_cast<TypeAliasTemplateDecl>(D)) {
    const auto *Instance =
        Alias->getTemplatedDecl()->getUnderlyingType()->getAs<TemplateSpecializationType>();
    const TemplateDecl *Template =
        Instance ? Instance->getTemplateName().getAsTemplateDecl() : nullptr;
    return Template ? identityOf(Template) : nullptr;
  }
  return isa<ClassTemplateDecl, NamespaceDecl>(D) ? D->getCanonicalDecl() : nullptr;
}

bool keepsType(const Rule &R, NameLookup &Lookup) {
  if (!R.action<Rename>())
    return false;
  ArrayRef<const NamedDecl *> Old = Lookup.lookup(R.subject()), New = Lookup.lookup(R.newName());
  return !Old.empty() && !New.empty() && identityOf(Old.front()) &&
         identityOf(Old.front()) == identityOf(New.front());
}

} // namespace tensorlift::codemod
