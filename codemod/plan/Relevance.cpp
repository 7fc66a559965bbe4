#include "plan/Relevance.h"

#include "target/ThirdParty.h"
#include "units/Includes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {

bool canReach(const Unit &U, const Rule &R, const Toolchain &Tools) {
  const Pack &P = *R.Parent;
  // Without a target, nothing says which headers are the library's.
  if (!P.Builtin && P.LibraryPlace.empty())
    return true;
  if ((U.uses(Tools.targetOf(R)) && (P.External || !P.Builtin)) || (P.CoversCuda && U.UsesCuda))
    return true;
  // Rules for Python code are not about Python.h.
  if (R.matcher<PythonMatcher>())
    return false;
  return llvm::any_of(U.Reaches, [&](const SourceFile *File) {
    return llvm::any_of(File->outline().Directives, [&](const Directive &D) {
      return D.Kind == Directive::Include && StringRef(D.Name).contains_insensitive(P.Name);
    });
  });
}

bool isForAnotherFramework(const Parse &Parsed) {
  return llvm::any_of(Parsed.Result.Diagnostics, [](const Diagnostic &Error) {
    const ThirdPartyLibrary *Library = libraryOf(Error.MissingHeader);
    return Library && Library->IsFramework;
  });
}

StringRef otherAcceleratorOf(const Parse &Parsed, const Project &P) {
  if (!Parsed.Result.missesHeader())
    return "";
  llvm::SmallSetVector<const SourceFile *, 8> Files;
  Files.insert(Parsed.TU.Main);
  for (size_t I = 0; I != Files.size(); ++I) {
    const Outline &O = Files[I]->outline();
    for (const Directive &D : O.Directives) {
      if (D.Kind != Directive::Include || D.Name.empty() ||
          (D.InBranch != WholeFile && !O.Branches[D.InBranch].IsIncludeGuard))
        continue;
      if (const SourceFile *Included = resolveInclude(D, *Files[I], Parsed.TU.Options, P))
        Files.insert(Included);
      else if (const ThirdPartyLibrary *Library = libraryOf(D.Name);
               Library && Library->IsAccelerator)
        return Library->Name;
    }
  }
  return "";
}

bool Relevance::canSpellOldName(const SourceFile &File) const {
  auto MayBeRetired = [&](const Directive &D) {
    return D.Kind == Directive::Include &&
           (D.Name.empty() || llvm::any_of(Rules.active(), [&](const Rule *R) {
              // Any name in such a header may be deprecated.
              if (const auto *M = R->matcher<ConstructMatcher>())
                return M->coversHeader(D.Name);
              return R->matcher<HeaderMatcher>() &&
                     llvm::sys::path::filename(R->subject()) == llvm::sys::path::filename(D.Name);
            }));
  };
  return llvm::any_of(File.outline().Directives, MayBeRetired) ||
         llvm::any_of(File.outline().Tokens, [&](const Token &T) {
           StringRef Text = File.text(T);
           return Text == "##" ||
                  (T.Kind == Token::Identifier && !Rules.triggeredBy(withoutSplices(Text)).empty());
         });
}

bool Relevance::canMatter(const Unit &U) {
  // In code that a shim is for, an error may be a legacy use that no rule knows.
  if (!U.Shimmed.empty() || !U.Refusal.empty())
    return true;
  for (StringRef Flag : U.Options.Macros)
    if (canSpellOldName(SourceFile("", Flag.split('=').second.str(), Ownership::Foreign)))
      return true;
  return llvm::any_of(U.Reaches, [&](const SourceFile *File) {
    auto [It, IsNew] = Known.try_emplace(File);
    if (IsNew)
      It->second = canSpellOldName(*File);
    return It->second;
  });
}

} // namespace tensorlift::codemod
