#include "frontend/ErrorKinds.h"

#include "clang/AST/Decl.h"
#include "clang/AST/Type.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace tensorlift::codemod {
namespace {

bool isAtUndeclaredName(unsigned Id) {
  using namespace diag;
  return llvm::is_contained(
      ArrayRef<unsigned>{err_undeclared_var_use, err_undeclared_use, err_unknown_typename,
                         err_no_member, err_no_template, err_no_member_template,
                         err_typename_nested_not_found, err_expected_namespace_name,
                         err_expected_class_name, err_missing_type_specifier,
                         // Another header may have the overload.
                         err_ovl_no_viable_function_in_call},
      Id);
}

/// "a::b::c" for a location in any of its parts. Empty for a member of an object.
std::string qualifiedNameAt(SourceLocation Loc, const SourceManager &SM) {
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  StringRef Text = SM.getBufferData(File);
  auto IsPart = [](char C) { return isAsciiIdentifierContinue(C); };
  size_t Begin = Offset, End = Offset;
  while (Text.take_front(Begin).ends_with("::"))
    for (Begin -= 2; Begin != 0 && IsPart(Text[Begin - 1]);)
      --Begin;
  do
    End += Text.substr(End).take_while(IsPart).size();
  while (Text.substr(End).starts_with("::") && (End += 2));
  StringRef Before = Text.take_front(Begin).rtrim();
  if (Before.ends_with(".") || Before.ends_with("->") ||
      (Before.ends_with(">") && Text[Begin] == ':'))
    return "";
  return Text.slice(Begin, End).trim(':').str();
}

std::string incompleteClassOf(const clang::Diagnostic &Error) {
  StringRef Wording = Error.getDiags()->getDiagnosticIDs()->getDescription(Error.getID());
  if (!Wording.contains("incomplete") && !Wording.contains("undefined template"))
    return "";
  for (unsigned I = 0; I != Error.getNumArgs(); ++I) {
    if (Error.getArgKind(I) != DiagnosticsEngine::ak_qualtype)
      continue;
    QualType Type = QualType::getFromOpaquePtr(std::bit_cast<void *>(Error.getRawArg(I)));
    if (const TagDecl *Class = Type->getAsTagDecl(); Class && !Class->getDefinition())
      return spelledNameOf(*Class);
  }
  return "";
}

} // namespace

std::string spelledNameOf(const NamedDecl &D) {
  std::string Name = D.getNameAsString();
  for (const DeclContext *Scope = D.getDeclContext(); Scope; Scope = Scope->getParent())
    if (const auto *Outer = dyn_cast<NamedDecl>(Scope); Outer && !Scope->isInlineNamespace())
      Name.insert(0, Outer->getNameAsString() + "::");
  return Name;
}

std::string undeclaredNameOf(const clang::Diagnostic &Error) {
  return isAtUndeclaredName(Error.getID())
             ? qualifiedNameAt(Error.getLocation(), Error.getSourceManager())
             : incompleteClassOf(Error);
}

bool isRedeclaration(unsigned Id) {
  using namespace diag;
  return llvm::is_contained(ArrayRef<unsigned>{err_redefinition, err_redefinition_different_kind,
                                               err_redefinition_different_typedef,
                                               err_static_non_static,
                                               err_using_decl_conflict_reverse,
                                               err_ovl_diff_return_type, err_cuda_ovl_target},
                            Id);
}

bool isOnlyClangs(unsigned Id) { return Id == diag::err_missing_dependent_template_keyword; }

} // namespace tensorlift::codemod
