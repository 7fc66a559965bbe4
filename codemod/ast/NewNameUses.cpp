#include "ast/NewNameUses.h"

#include "ast/Functions.h"
#include "ast/Hazards.h"
#include "ast/LibraryCode.h"
#include "ast/NameLookup.h"
#include "ast/ValueUse.h"
#include "frontend/Frontend.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

class MentionFinder : public Walker {
public:
  MentionFinder(const Rule &R, const RecordedPP &Recorded, NameLookup &Lookup)
      : Walker(Recorded), R(R), Lookup(Lookup) {}

  std::vector<NewNameUses::Mention> Found;

  bool VisitNamedDecl(NamedDecl *D) override {
    if (isNew(D->getDeclName()))
      add(dyn_cast<CXXRecordDecl>(D->getDeclContext()), D->getLocation(), /*IsDeclaration=*/true);
    return true;
  }
  bool VisitMemberExpr(MemberExpr *E) override {
    if (!isNew(E->getMemberDecl()->getDeclName()))
      return true;
    QualType Object = objectType(*E->getBase()->IgnoreParenImpCasts());
    add(E->hasQualifier() ? E->getQualifier().getAsRecordDecl() : Object->getAsCXXRecordDecl(),
        E->getMemberLoc());
    return true;
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    if (!isNew(E->getDecl()->getDeclName()) || E->getDecl()->getParentFunctionOrMethod())
      return true;
    if (E->hasQualifier())
      add(E->getQualifier().getAsRecordDecl(), E->getLocation());
    else
      for (const DeclContext *Scope = enclosingDecl(Stack)->getDeclContext(); Scope;
           Scope = Scope->getParent())
        add(dyn_cast<CXXRecordDecl>(Scope), E->getLocation());
    return true;
  }

private:
  bool isNew(DeclarationName Name) const {
    const IdentifierInfo *Identifier = Name.getAsIdentifierInfo();
    return Identifier && Identifier->getName() == R.action<Rename>()->Name;
  }

  void add(const CXXRecordDecl *Class, SourceLocation Loc, bool IsDeclaration = false) {
    if (!Class || !Class->hasDefinition() ||
        isLibraryCode(R, *enclosingDecl(Stack), Recorded, Lookup))
      return;
    auto Outermost = llvm::find_if(Stack, nodeAs<FunctionDecl>);
    Found.push_back(
        {Class, Loc, IsDeclaration,
         Outermost == Stack.end() ? nullptr : patternOf(nodeAs<FunctionDecl>(*Outermost))});
  }

  const Rule &R;
  NameLookup &Lookup;
};

/// Finds out by which of its two names the library calls the method.
class CallFinder : public DynamicRecursiveASTVisitor {
public:
  CallFinder(const Rule &R, const RecordedPP &Recorded, NameLookup &Lookup)
      : R(R), Recorded(Recorded), Lookup(Lookup) {}

  bool CallsOld = false, CallsNew = false;

  bool TraverseDecl(Decl *D) override {
    const auto *Function = dyn_cast_or_null<FunctionDecl>(D);
    if (Function && !isLibraryCode(R, *Function, Recorded, Lookup))
      return true;
    // The new method may fall back on the old one, and a deprecated function may still call that.
    bool IsFallback = Function && (Function->isDeprecated() ||
                                   llvm::is_contained({R.trigger().str(), R.action<Rename>()->Name},
                                                      Function->getNameAsString()));
    llvm::SaveAndRestore Restore(InFallback, InFallback || IsFallback);
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitMemberExpr(MemberExpr *E) override { return note(E->getMemberDecl()); }
  bool VisitDeclRefExpr(DeclRefExpr *E) override { return note(E->getDecl()); }
  bool VisitUnresolvedMemberExpr(UnresolvedMemberExpr *E) override { return note(E->getName()); }
  bool VisitCXXDependentScopeMemberExpr(CXXDependentScopeMemberExpr *E) override {
    return note(E->getMember());
  }
  bool VisitDependentScopeDeclRefExpr(DependentScopeDeclRefExpr *E) override {
    return note(E->getDeclName());
  }

private:
  bool note(const NamedDecl *D) {
    return !isa<CXXMethodDecl>(D) ||
           !(Lookup.denotes(R.subject(), D) || Lookup.denotes(R.newName(), D)) ||
           note(D->getDeclName());
  }

  /// Ends the walk once the answer is known.
  bool note(DeclarationName Name) {
    if (const IdentifierInfo *Identifier = Name.getAsIdentifierInfo()) {
      CallsOld |= !InFallback && Identifier->getName() == R.trigger();
      CallsNew |= Identifier->getName() == R.action<Rename>()->Name;
    }
    return !CallsNew;
  }

  const Rule &R;
  const RecordedPP &Recorded;
  NameLookup &Lookup;
  bool InFallback = false;
};

/// The outermost namespace around `Name`, or if there is none, the declarations of its file.
std::vector<Decl *> libraryAround(const NamedDecl &Name, ASTContext &Context) {
  const NamespaceDecl *Outermost = nullptr;
  for (const DeclContext *Scope = Name.getDeclContext(); Scope; Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Outermost = Namespace;
  if (Outermost)
    return {Outermost->redecls_begin(), Outermost->redecls_end()};
  const SourceManager &SM = Context.getSourceManager();
  auto FileOf = [&](const Decl *D) { return SM.getFileID(SM.getExpansionLoc(D->getLocation())); };
  std::vector<Decl *> Decls;
  llvm::copy_if(Context.getTranslationUnitDecl()->decls(), std::back_inserter(Decls),
                [&](const Decl *D) { return FileOf(D) == FileOf(&Name); });
  return Decls;
}

} // namespace

const NewNameUses::Survey &NewNameUses::surveyFor(const Rule &R) {
  auto [It, IsNew] = Surveys.try_emplace(&R);
  if (!IsNew)
    return It->second;
  MentionFinder InClient(R, Recorded, Lookup);
  InClient.walk(Context);
  CallFinder InLibrary(R, Recorded, Lookup);
  for (Decl *D : libraryAround(*findLibraryDecl(R, Lookup), Context))
    if (!InLibrary.TraverseDecl(D))
      break;
  return It->second = {std::move(InClient.Found), InLibrary.CallsOld && !InLibrary.CallsNew};
}

std::string NewNameUses::findObstacle(const Rule &R, const CXXMethodDecl &Method) {
  const std::string NewName = "'" + R.action<Rename>()->Name + "'";
  const Survey &Known = surveyFor(R);
  const CXXRecordDecl *Class = Method.getParent();
  for (const Mention &Other : Known.Mentions) {
    // A declaration in a base would be hidden, and one in a derived class would hide or override.
    if (!declaresSameEntity(Other.Class, Class) && !Other.Class->isDerivedFrom(Class) &&
        !(Other.IsDeclaration && Class->isDerivedFrom(Other.Class)))
      continue;
    const SourceManager &SM = Recorded.sources();
    std::string Where = describeLocation(SM.getFileLoc(Other.Loc), SM);
    if (!Other.IsDeclaration)
      return (Twine(NewName) + " at " + Where + " would come to mean this method").str();
    return ("'" + Twine(Other.Class->getQualifiedNameAsString()) + "' already has a member " +
            NewName + ", at " + Where)
        .str();
  }
  if (Known.LibraryNeedsOldName)
    return "the library's headers call '" + R.trigger().str() + "' and never " + NewName +
           ", so the method would no longer run";
  auto IsClients = [&](const FunctionDecl *F) { return !isLibraryCode(R, *F, Recorded, Lookup); };
  FunctionSet Reached = reachableFrom(&Method, IsClients);
  for (const Mention &Other : Known.Mentions)
    if (!Other.IsDeclaration && Reached.contains(Other.In) && Class->isDerivedFrom(Other.Class))
      return "it is implemented with " + NewName + ", and would call itself";
  return "";
}

} // namespace tensorlift::codemod
