#include "ast/ExpectedReferences.h"

#include "ast/Deprecations.h"
#include "ast/Match.h"
#include "ast/NameLookup.h"
#include "frontend/Frontend.h"

#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"

#include <set>

namespace tensorlift::codemod {
namespace {

using clang::NamedDecl;
using clang::SourceLocation;

class ReferenceChecker {
public:
  ReferenceChecker(const RecordedPP &Recorded, NameLookup &Lookup, const RuleSet &Rules,
                   ArrayRef<ExpectedReference> References)
      : Recorded(Recorded), Lookup(Lookup), Rules(Rules), References(References) {
    for (const ExpectedReference &Wanted : References)
      ByPlace[{Wanted.Path, Wanted.Offset}] = &Wanted;
  }

  void check(const RecordedPP::MacroUse &Use) {
    if (const ExpectedReference *Wanted = expectedAt(Use.Name.getLocation()))
      record(*Wanted, objection(*Wanted, *Use.Name.getIdentifierInfo()));
    else
      checkUnedited(Use.Name.getLocation(), expectedAt(Use.Definition));
  }

  void check(const Reference &Ref) {
    if (const ExpectedReference *Wanted = expectedAt(Ref.Loc))
      return record(*Wanted, objection(*Wanted, Ref));
    for (const NamedDecl *Target : Ref.Targets) {
      checkUnedited(Ref.Loc, renamedDeclarationOf(Target));
      for (const NamedDecl *Base : overridden(Target))
        checkUnedited(Ref.Loc, renamedDeclarationOf(Base));
    }
  }

  std::set<CheckedReference> Outcomes;

private:
  const ExpectedReference *expectedAt(SourceLocation Loc) const {
    Spelling At = Recorded.spellingOf(Loc);
    auto It = At.File ? ByPlace.find({At.File->Path, At.Offset}) : ByPlace.end();
    return It == ByPlace.end() ? nullptr : It->second;
  }

  /// Namespaces do not count, since two of one name are one.
  const ExpectedReference *renamedDeclarationOf(const NamedDecl *D) const {
    if (!isa<clang::NamespaceDecl>(D))
      for (const clang::Decl *Declaration : D->redecls())
        if (const ExpectedReference *Wanted = expectedAt(Declaration->getLocation());
            Wanted && Wanted->WithDeclaration)
          return Wanted;
    return nullptr;
  }

  /// A client's method that hides the library's is renamed by the same rule as its callers.
  bool isRenamedHook(const ExpectedReference &Wanted, const NamedDecl *D) const {
    const ExpectedReference *Declaration = isa_and_nonnull<clang::CXXMethodDecl>(D->getAsFunction())
                                               ? expectedAt(D->getLocation())
                                               : nullptr;
    return Declaration && Declaration->MustReach == Wanted.MustReach;
  }

  static std::vector<const NamedDecl *> overridden(const NamedDecl *D) {
    const auto *Method = dyn_cast<clang::CXXMethodDecl>(D);
    if (!Method)
      return {};
    return {Method->begin_overridden_methods(), Method->end_overridden_methods()};
  }

  static std::string captured(const ExpectedReference &Wanted, const std::string &Reached) {
    return "the new name would reach '" + Reached + "' here, not '" + Wanted.MustReach + "'";
  }

  std::string objection(const ExpectedReference &Wanted, const clang::IdentifierInfo &Macro) {
    std::string Name = Macro.getName().str();
    if (Wanted.MustReach != Name || !Lookup.lookup(Name).empty())
      return captured(Wanted, "the macro " + Name);
    return Wanted.MustBeCurrent && Macro.isDeprecatedMacro() ? "'" + Name + "' is deprecated" : "";
  }

  std::string objection(const ExpectedReference &Wanted, const Reference &Ref) {
    std::string Renamed = Rules.afterRenamedScopes(Wanted.MustReach);
    for (const NamedDecl *Target : Ref.Targets) {
      if (!Lookup.denotes(Wanted.MustReach, Target) && !Lookup.denotes(Renamed, Target) &&
          !Lookup.isSameAlias(Wanted.MustReach, Target) && !isRenamedHook(Wanted, Target))
        return captured(Wanted, Target->getQualifiedNameAsString());
      if (Wanted.WithDeclaration && !isa<clang::NamespaceDecl>(Target) &&
          !renamedDeclarationOf(Target) && Ref.Targets.size() == 1)
        return "the new name would reach an overload that has that name already";
      for (const NamedDecl *Base : overridden(Target))
        if (Wanted.WithDeclaration && !renamedDeclarationOf(Base))
          return "with the new name it would override '" + Base->getQualifiedNameAsString() + "'";
      if (Target->isDeprecated() &&
          (Wanted.MustBeCurrent || ruleForDeprecated(*Target, Recorded, Rules)))
        return "'" + Target->getQualifiedNameAsString() + "' is deprecated";
      for (const Rule *Next : Rules.triggeredBy(Ref.Name))
        if (Next->edits() && !Ref.IsDeclaration && !Wanted.WithDeclaration &&
            matchesName(*Next, Ref, Target, Recorded, Lookup))
          return "the new name would be a legacy use here, of " + Next->Id;
    }
    return "";
  }

  /// A name that was there before must not come to mean a declaration that has just taken it.
  void checkUnedited(SourceLocation Loc, const ExpectedReference *Reached) {
    if (Reached && Reached->WithDeclaration && Recorded.spellingOf(Loc).File)
      record(*Reached,
             "'" + lastComponent(Reached->MustReach).str() + "' at " +
                 describeLocation(Recorded.sources().getSpellingLoc(Loc), Recorded.sources()) +
                 " would come to mean this declaration");
  }

  void record(const ExpectedReference &Wanted, std::string Objection) {
    Outcomes.insert({static_cast<unsigned>(&Wanted - References.data()), std::move(Objection)});
  }

  const RecordedPP &Recorded;
  NameLookup &Lookup;
  const RuleSet &Rules;
  ArrayRef<ExpectedReference> References;
  std::map<std::pair<StringRef, unsigned>, const ExpectedReference *> ByPlace;
};

} // namespace

std::vector<CheckedReference> checkReferences(clang::ASTContext &Context,
                                              const RecordedPP &Recorded, NameLookup &Lookup,
                                              const RuleSet &Rules,
                                              ArrayRef<ExpectedReference> References) {
  ReferenceChecker Checker(Recorded, Lookup, Rules, References);
  for (const RecordedPP::MacroUse &Use : Recorded.MacroUses)
    Checker.check(Use);
  walkReferences(
      Context, Recorded, Lookup, [&](const Reference &Ref) { Checker.check(Ref); },
      [](unsigned) {});
  return {Checker.Outcomes.begin(), Checker.Outcomes.end()};
}

} // namespace tensorlift::codemod
