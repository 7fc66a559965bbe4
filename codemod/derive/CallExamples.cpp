#include "derive/CallExamples.h"

#include "derive/Forwarding.h"
#include "derive/PublicNames.h"
#include "rules/Pattern.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

/// Another rule would edit a deprecated alias in the example, and one that is a member of a class
/// template has no name outside it.
QualType withoutOldAlias(QualType Type, const Library &L) {
  QualType Inner = isa<PointerType, ReferenceType>(Type) ? Type->getPointeeType() : Type;
  const auto *Alias = Inner->getAs<TypedefType>();
  if (Alias && Alias->getDecl()->isCXXClassMember() && Type->isDependentType()) {
    QualType Plain = L.context().getQualifiedType(Alias->desugar(), Inner.getLocalQualifiers());
    return isa<PointerType>(Type)     ? L.context().getPointerType(Plain)
           : isa<ReferenceType>(Type) ? L.context().getLValueReferenceType(Plain)
                                      : Alias->desugar();
  }
  return Alias && !Type->isDependentType() && L.deprecationOf(*Alias->getDecl())
             ? Type.getCanonicalType()
             : Type;
}

/// Each template parameter stands for `Type` or 1.
ExampleFrame frameWith(StringRef Type, const FunctionDecl &F, unsigned Count, StringRef Object,
                       const Library &L) {
  std::string Start, Class = scopeOf(clientNameOf(F)).str();
  auto Declare = [&](const TemplateParameterList *List) {
    Strings Names;
    for (const NamedDecl *P : List ? List->asArray() : ArrayRef<const NamedDecl *>()) {
      if (!P->getIdentifier() || isa<TemplateTemplateParmDecl>(P))
        break;
      Names.push_back(P->getNameAsString());
      const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(P);
      if (!Value)
        Start += "using " + Names.back() + " = " + Type.str() + ";\n";
      else if (Value->getType()->isEnumeralType())
        Start += "constexpr " + printType(Value->getType(), L.context(), Names.back()) + "{};\n";
      else
        Start += "constexpr int " + Names.back() + " = 1;\n";
    }
    return Names.empty() ? "" : "<" + llvm::join(Names, ", ") + ">";
  };
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F))
    Class += Declare(Method->getParent()->getDescribedTemplateParams());
  Declare(F.getDescribedTemplateParams());

  Strings Parameters;
  if (!Object.empty() && isAccessible(F))
    Parameters.push_back(Class + " &" + Object.str());
  for (const ParmVarDecl *P : F.parameters().take_front(Count))
    Parameters.push_back(printType(withoutOldAlias(P->getType().getNonPackExpansionType(), L),
                                   L.context(), StringRef(holeOf(*P)).rtrim('.')));
  bool OnDevice = F.hasAttr<CUDADeviceAttr>() && !F.hasAttr<CUDAHostAttr>();
  std::string Head =
      (OnDevice ? "__device__ void f(" : "void f(") + llvm::join(Parameters, ", ") + ") { ";
  if (!isAccessible(F))
    return {Start + "struct Client : " + Class + " { " + Head, "; } };"};
  return {Start + Head, "; }"};
}

} // namespace

std::vector<ExampleFrame> framesForCall(const FunctionDecl &F, unsigned Count, StringRef Object,
                                        const Library &L) {
  if (!F.isTemplated())
    return {frameWith("", F, Count, Object, L)};
  return {frameWith("int", F, Count, Object, L), frameWith("int *", F, Count, Object, L)};
}

} // namespace tensorlift::codemod
