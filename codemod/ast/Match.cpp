#include "ast/Match.h"

#include "ast/Facts.h"
#include "ast/HiddenDeprecation.h"
#include "ast/NameLookup.h"
#include "ast/Usage.h"
#include "ast/ValueUse.h"
#include "support/Text.h"

#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// Returns false. The reason is worked out only if someone asks for it.
bool mismatch(std::string *Why, function_ref<std::string()> Explain) {
  if (Why)
    *Why = Explain();
  return false;
}

const TemplateParameterList *templateParametersOf(const NamedDecl *D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(D); Function && Function->getPrimaryTemplate())
    D = Function->getPrimaryTemplate();
  if (const auto *Template = dyn_cast<TemplateDecl>(D))
    return Template->getTemplateParameters();
  return D->getDescribedTemplateParams();
}

bool hasTemplateArgs(const DeclMatcher &M, const Reference &Ref, const NamedDecl *Target,
                     NameLookup &Lookup) {
  if (M.TemplateArgs.empty())
    return true;
  const TemplateParameterList *Parameters = templateParametersOf(Target);
  if (!Parameters || Parameters->size() < M.TemplateArgs.size())
    return false;
  for (auto [I, Type] : llvm::enumerate(M.TemplateArgs)) {
    if (Type == "_")
      continue;
    TemplateArgument Argument;
    const auto *Parameter = dyn_cast<TemplateTypeParmDecl>(Parameters->getParam(I));
    if (I < Ref.TemplateArgs.size())
      Argument = Ref.TemplateArgs[I].getArgument();
    else if (!Ref.TemplateArgs.empty() && Parameter && Parameter->hasDefaultArgument())
      Argument = Parameter->getDefaultArgument().getArgument();
    if (!isTypeArgument(Argument, Type, Lookup))
      return false;
  }
  return true;
}

/// The conditions as a rule writes them.
std::string describe(const Usage &Wanted) {
  Strings Parts;
  auto Add = [&](StringRef Key, const std::string &Value) {
    if (!Value.empty())
      Parts.push_back(Key.str() + ": " + Value);
  };
  Add("argument_of", llvm::join(Wanted.ArgumentOf, " or "));
  Add("parameter", Wanted.Parameter);
  Add("converted_to", Wanted.ConvertedTo);
  Add("object_of", llvm::join(Wanted.ObjectOf, " or "));
  Add("aliased", Wanted.Aliased ? "true" : "");
  return llvm::join(Parts, ", ");
}

} // namespace

bool isTypeArgument(const TemplateArgument &Argument, StringRef Type, NameLookup &Lookup) {
  return Argument.getKind() == TemplateArgument::Type &&
         !Argument.getAsType()->getAs<SubstTemplateTypeParmType>() &&
         Lookup.isType(Type, Argument.getAsType());
}

bool isChosenOverload(const Rule &R, const NamedDecl *Target, NameLookup &Lookup,
                      std::string *Why) {
  const Overload &Wanted = R.overload();
  const FunctionDecl *Function = Target->getAsFunction();
  auto Fails = [&](StringRef Fault) {
    return mismatch(Why, [&] {
      return "'" +
             (Function ? describeDecl(*Function, /*WithParameters=*/true)
                       : Target->getQualifiedNameAsString()) +
             "' " + Fault.str();
    });
  };
  if (Wanted.IsDeprecated && !(Function ? Function : Target)->isDeprecated() &&
      !(Function && hasHiddenDeprecation(*Function)))
    return Fails("is not deprecated, and the rule has 'deprecated: true'");
  auto Fits = [&](StringRef Type, const ParmVarDecl *Parameter) {
    return Type == "_" || Lookup.isExactType(Type, Parameter->getType());
  };
  if (Wanted.ParameterTypes &&
      !(Function && llvm::equal(*Wanted.ParameterTypes, Function->parameters(), Fits)))
    return Fails("does not have the rule's 'parameter_types'");
  return true;
}

bool isUsedAsRuleSays(const Rule &R, Ancestry Around, const RecordedPP &Recorded,
                      NameLookup &Lookup, std::string *Why) {
  return isUsedAs(R.usage(), Around, Recorded, Lookup) || mismatch(Why, [&] {
           return "the result is not used as the rule's 'used' says (" + describe(R.usage()) + ")";
         });
}

bool matchesName(const Rule &R, const Reference &Ref, const NamedDecl *Target,
                 const RecordedPP &Recorded, NameLookup &Lookup, std::string *Why) {
  const auto *M = R.matcher<DeclMatcher>();
  if (!M)
    return false;
  if (!Lookup.denotes(M->Name, Target))
    return mismatch(Why, [&] {
      return "the name means '" + Target->getQualifiedNameAsString() + "', not '" + M->Name + "'";
    });
  return matchesConditions(R, Ref, Target, Recorded, Lookup, Why);
}

bool matchesConditions(const Rule &R, const Reference &Ref, const NamedDecl *Target,
                       const RecordedPP &Recorded, NameLookup &Lookup, std::string *Why) {
  const DeclMatcher &M = *R.matcher<DeclMatcher>();
  const FunctionDecl *Function = Target->getAsFunction();
  if (M.Args && M.Args != Ref.CallArgs && (!Function || Function->getNumParams() != *M.Args))
    return mismatch(Why, [&] {
      return "the rule has 'args: " + std::to_string(*M.Args) + "', and this " +
             (Ref.CallArgs ? "call has " + counted(*Ref.CallArgs, "argument") : "is no such call");
    });
  if (!hasTemplateArgs(M, Ref, Target, Lookup))
    return mismatch(Why, [&] {
      return "the template arguments are not the rule's 'template_args' (" +
             llvm::join(M.TemplateArgs, ", ") + ")";
    });
  // An override need not repeat the attribute that deprecates its base.
  while (isa<CXXMethodDecl>(Target) && R.overload().IsDeprecated && !Target->isDeprecated() &&
         cast<CXXMethodDecl>(Target)->size_overridden_methods() != 0)
    Target = *cast<CXXMethodDecl>(Target)->begin_overridden_methods();
  return isChosenOverload(R, Target, Lookup, Why) &&
         isUsedAsRuleSays(R, M.Kind == DeclMatcher::Constant ? Ref.Around : callOf(Ref), Recorded,
                          Lookup, Why);
}

} // namespace tensorlift::codemod
