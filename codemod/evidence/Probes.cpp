#include "evidence/Probes.h"

#include "evidence/Frontend.h"
#include "evidence/Match.h"
#include "evidence/Names.h"

#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"

#include <set>

namespace tensorlift::codemod {
namespace {

using clang::NamedDecl;
using clang::SourceLocation;

class ProbeChecker {
public:
  ProbeChecker(const Transcript &Script, Names &Lookup, const RuleSet &Rules,
               ArrayRef<Probe> Probes)
      : Script(Script), Lookup(Lookup), Rules(Rules), Probes(Probes) {
    for (const Probe &P : Probes)
      ByPlace[{P.Path, P.Offset}] = &P;
  }

  void check(const Transcript::MacroUse &Use) {
    StringRef Macro = Use.Name.getIdentifierInfo()->getName();
    if (const Probe *P = probeAt(Use.Name.getLocation()))
      record(*P, P->MustReach == Macro && Lookup.lookup(Macro).empty()
                     ? ""
                     : captured(*P, "the macro " + Macro.str()));
    else
      checkBystander(Use.Name.getLocation(), probeAt(Use.Definition));
  }

  void check(const Reference &Ref) {
    if (const Probe *P = probeAt(Ref.Loc))
      return record(*P, objection(*P, Ref));
    for (const NamedDecl *Target : Ref.Targets) {
      checkBystander(Ref.Loc, renamedDeclarationOf(Target));
      for (const NamedDecl *Base : overridden(Target))
        checkBystander(Ref.Loc, renamedDeclarationOf(Base));
    }
  }

  std::set<ProbeOutcome> Outcomes;

private:
  const Probe *probeAt(SourceLocation Loc) const {
    Spelling At = Script.spellingOf(Loc);
    auto It = At.File ? ByPlace.find({At.File->Path, At.Offset}) : ByPlace.end();
    return It == ByPlace.end() ? nullptr : It->second;
  }

  /// Namespaces do not count, since two of one name are one.
  const Probe *renamedDeclarationOf(const NamedDecl *D) const {
    if (!isa<clang::NamespaceDecl>(D))
      for (const clang::Decl *Declaration : D->redecls())
        if (const Probe *P = probeAt(Declaration->getLocation()); P && P->Moves)
          return P;
    return nullptr;
  }

  static std::vector<const NamedDecl *> overridden(const NamedDecl *D) {
    const auto *Method = dyn_cast<clang::CXXMethodDecl>(D);
    if (!Method)
      return {};
    return {Method->begin_overridden_methods(), Method->end_overridden_methods()};
  }

  static std::string captured(const Probe &P, const std::string &Captor) {
    return "the new name would reach '" + Captor + "' here, not '" + P.MustReach + "'";
  }

  std::string objection(const Probe &P, const Reference &Ref) {
    std::string Renamed = Rules.afterRenamedScopes(P.MustReach);
    for (const NamedDecl *Target : Ref.Targets) {
      if (!Lookup.denotes(P.MustReach, Target) && !Lookup.denotes(Renamed, Target) &&
          !Lookup.isSameAlias(P.MustReach, Target))
        return captured(P, Target->getQualifiedNameAsString());
      if (P.Moves && !isa<clang::NamespaceDecl>(Target) && !renamedDeclarationOf(Target) &&
          Ref.Targets.size() == 1)
        return "the new name would reach an overload that has that name already";
      for (const NamedDecl *Base : overridden(Target))
        if (P.Moves && !renamedDeclarationOf(Base))
          return "with the new name it would override '" + Base->getQualifiedNameAsString() + "'";
      for (const Rule *Next : Rules.triggeredBy(Ref.Name))
        if (Next->Result && !Ref.IsDeclaration && !P.Moves &&
            matchesName(*Next, Ref, Target, Script, Lookup))
          return "the new name would be a legacy use here, of " + Next->Id;
    }
    return "";
  }

  /// A name that was there before must not come to mean a declaration that has just taken it.
  void checkBystander(SourceLocation Loc, const Probe *Reached) {
    if (Reached && Reached->Moves && Script.spellingOf(Loc).File)
      record(*Reached,
             "'" + lastComponent(Reached->MustReach).str() + "' at " +
                 describeLocation(Script.sources().getSpellingLoc(Loc), Script.sources()) +
                 " would come to mean this declaration");
  }

  void record(const Probe &P, std::string Objection) {
    Outcomes.insert({static_cast<unsigned>(&P - Probes.data()), std::move(Objection)});
  }

  const Transcript &Script;
  Names &Lookup;
  const RuleSet &Rules;
  ArrayRef<Probe> Probes;
  std::map<std::pair<StringRef, unsigned>, const Probe *> ByPlace;
};

} // namespace

std::vector<ProbeOutcome> checkProbes(clang::ASTContext &Context, const Transcript &Script,
                                      Names &Lookup, const RuleSet &Rules, ArrayRef<Probe> Probes) {
  ProbeChecker Checker(Script, Lookup, Rules, Probes);
  for (const Transcript::MacroUse &Use : Script.MacroUses)
    Checker.check(Use);
  walkReferences(
      Context, Script, Lookup, [&](const Reference &Ref) { Checker.check(Ref); }, [](unsigned) {});
  return {Checker.Outcomes.begin(), Checker.Outcomes.end()};
}

} // namespace tensorlift::codemod
