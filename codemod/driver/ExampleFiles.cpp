#include "driver/ExampleFiles.h"

#include "source/Language.h"
#include "source/SourceFile.h"
#include "support/Files.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FileSystem.h"

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;

constexpr StringRef IncludePrelude = "#include \"prelude.h\"\n";

std::vector<Directive> directivesOf(const Example &E) {
  return SourceFile(E.FileName, E.Before, Ownership::Given).outline().Directives;
}

bool includesPrelude(const Case &C) {
  const bool HasOwnIncludes =
      C.Tested->matcher<HeaderMatcher>() ||
      (C.Tested->matcher<UndeclaredMatcher>() && C.Shown->Before.starts_with("#include"));
  return sourceLanguage(C.Shown->FileName) && !HasOwnIncludes;
}

/// A line with this pragma for each macro that the example defines.
std::string forEachMacro(const Example &E, StringRef Pragma) {
  std::string Lines;
  for (const Directive &D : directivesOf(E))
    Lines += ("#pragma " + Pragma + "(\"" + D.Name + "\")\n").str();
  return Lines;
}

Error writeWithFolders(StringRef Path, StringRef Text) {
  if (std::error_code Failed = fs::create_directories(parentPath(Path)))
    return cannotWrite(Path, Failed);
  return writeFile(Path, Text);
}

} // namespace

std::string Case::path() const {
  return joinPath(Folder, Namespace.empty() ? Shown->FileName : Namespace + ".h");
}

std::string Case::lead() const {
  if (Namespace.empty())
    return includesPrelude(*this) ? IncludePrelude.str() : "";
  return forEachMacro(*Shown, "push_macro") + "namespace " + Namespace + " {\n";
}

std::string Case::trail() const {
  if (Namespace.empty())
    return "\n";
  // The alias is an error if the example has left a brace open.
  const std::string End = Namespace + "_end";
  return "\n}\nstruct " + End + ";\nusing " + End + " = ::" + End + ";\n" +
         forEachMacro(*Shown, "pop_macro");
}

bool canShareUnit(const Case &C) {
  const Rule &R = *C.Tested;
  // Includes and template instances belong to the whole unit, and so does the error at a name that
  // is gone.
  return includesPrelude(C) && sourceLanguage(C.Shown->FileName) != Language::C &&
         (R.matchesName() || R.pattern()) && !R.Exact && R.Includes.empty() && R.Helper.empty() &&
         !R.matchesOnlyIfRemoved() && llvm::all_of(directivesOf(*C.Shown), [](const Directive &D) {
           return D.Kind == Directive::Define;
         });
}

Expected<Strings> layOut(ArrayRef<Case *> Cases) {
  Strings Paths;
  llvm::MapVector<std::string, std::string, llvm::StringMap<unsigned>> Files;
  for (const Case *C : Cases) {
    if (Files.try_emplace(C->Folder + "/prelude.h", "#pragma once\n" + C->Prelude + "\n").second)
      Paths.push_back(isBuildScript(C->path()) ? C->path() : C->Folder);
    Files[C->path()] = C->lead() + C->Shown->Before + C->trail();
    if (!C->Namespace.empty())
      Files.try_emplace(joinPath(C->Folder, C->Shown->FileName), IncludePrelude).first->second +=
          "#include \"" + C->Namespace + ".h\"\n";
  }
  for (const auto &[Path, Text] : Files)
    if (Error Failed = writeWithFolders(Path, Text))
      return Failed;
  return Paths;
}

Error layOutFixed(ArrayRef<Rewrite> Rewrites) {
  for (const Rewrite &R : Rewrites)
    if (R.File)
      if (Error Failed = cannotWrite(R.File->Path, fs::remove(R.File->Path)))
        return Failed;
  for (const Rewrite &R : Rewrites)
    if (!R.Path.empty())
      if (Error Failed = writeWithFolders(R.Path, R.Text))
        return Failed;
  return Error::success();
}

} // namespace tensorlift::codemod
