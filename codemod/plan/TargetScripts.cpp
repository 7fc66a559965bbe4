#include "plan/TargetScripts.h"

#include "scripts/PythonImports.h"
#include "scripts/Shell.h"
#include "scripts/Sources.h"
#include "scripts/StandardSettings.h"
#include "support/Files.h"

#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

using llvm::sys::path::filename;

bool mentions(StringRef Text, StringRef Word) {
  return !Word.empty() && Text.contains_insensitive(Word);
}

/// The outermost folder above the file that has a CMakeLists.txt. Empty if there is none.
std::string cmakeRootOf(StringRef Path, const Project &P) {
  std::string Root;
  for (std::string Folder = parentPath(Path); !Folder.empty(); Folder = parentPath(Folder))
    if (llvm::binary_search(P.files(), joinPath(Folder, "CMakeLists.txt")))
      Root = Folder;
  return Root;
}

bool shareCMakeRoot(StringRef A, StringRef B, const Project &P) {
  const std::string First = cmakeRootOf(A, P), Second = cmakeRootOf(B, P);
  return First.empty() || Second.empty() || First == Second;
}

} // namespace

TargetScripts::TargetScripts(const Project &P, const Target &T, ArrayRef<const Unit *> Units)
    : P(P) {
  for (const Unit *U : Units)
    if (U->uses(T))
      appendUnique(Clients, U->Main->Path);
  findPythonUsers(T);
  for (StringRef Path : llvm::make_filter_range(P.files(), isBuildScript)) {
    if (P.ownershipOf(Path) != Ownership::Given)
      continue;
    const SourceFile &File = P.file(Path);
    const StringRef Text = File.Text;
    if (!Path.ends_with(".py") || Users.contains(&File) || Text.contains("nvcc") ||
        Text.contains("g++") || Text.contains("CUDA_ARCH") || filename(Path) == "setup.py")
      Scripts.emplace_back(File);
  }
  Known = std::make_unique<Variables>(Scripts);
  findOtherUsers(T);

  for (const Script &Pinning : Scripts) {
    if (!usesTarget(Pinning))
      continue;
    if (Pinning.isPython() && mentions(Pinning.File.Text, T.BuiltBy.Module))
      Raising.insert(&Pinning.File);
    else if (!findOldStandards(Pinning, *Known, T.Standard).empty())
      for (const Script &S : Scripts)
        if (areOneBuild(S, Pinning))
          Raising.insert(&S.File);
  }
}

void TargetScripts::findPythonUsers(const Target &T) {
  const python::Resolver Names(P.files(),
                               [&](StringRef Path) -> const SourceFile & { return P.file(Path); });
  auto NamesBuilder = [&](const SourceFile *File) {
    return mentions(File->Text, T.BuiltBy.Module);
  };
  std::vector<const SourceFile *> Building;
  for (StringRef Path : P.files()) {
    if (!Path.ends_with(".py"))
      continue;
    const SourceFile &File = P.file(Path);
    const bool IsSetup = filename(Path) == "setup.py";
    // A project may wrap the builder, and hand its arguments on.
    if (NamesBuilder(&File) ||
        ((IsSetup || StringRef(File.Text).contains("_cflags")) && mentions(File.Text, T.Package)) ||
        (IsSetup &&
         llvm::any_of(modulesBehindBuilds(&File, T.BuiltBy.Module, Names), NamesBuilder)))
      Building.push_back(&File);
  }
  Users.insert_range(Building);
  Users.insert_range(modulesBehindBuilds(Building, T.BuiltBy.Module, Names));
}

void TargetScripts::findOtherUsers(const Target &T) {
  // CMake settings are inherited, so a file that never names the target can still pin its standard.
  Strings CMakeUsers;
  for (const std::string &Path : llvm::make_filter_range(P.files(), isCMakeScript))
    if (mentions(Script(P.file(Path)).withoutProse(), T.Package))
      CMakeUsers.push_back(Path);
  const bool HasPythonUsers = !Users.empty();

  auto IsUser = [&](const Script &S) {
    if (S.isCMake())
      return llvm::any_of(CMakeUsers,
                          [&](StringRef Path) { return shareCMakeRoot(Path, S.File.Path, P); });
    if (S.isPython())
      return false;
    const std::string Code = S.withoutProse();
    // One that spells no source may set the environment of a build that it starts.
    return buildsClient(S) ||
           ((Clients.empty() || !namesSource(S, 0, S.size())) && mentions(Code, T.Package)) ||
           (HasPythonUsers && (mentions(Code, "setup.py") || mentions(Code, "pip install")) &&
            !namesSource(S, 0, S.size())) ||
           (!CMakeUsers.empty() && mentions(Code, "cmake"));
  };
  std::vector<const Script *> Found;
  for (const Script &S : llvm::make_filter_range(Scripts, IsUser))
    Found.push_back(&S);
  for (size_t I = 0; I != Found.size(); ++I) {
    Users.insert(&Found[I]->File);
    for (const Script &S : Scripts)
      if (Found[I]->includes(S) || (S.includes(*Found[I]) && !namesSource(S, 0, S.size())))
        appendUnique(Found, &S);
  }
}

bool TargetScripts::buildsClient(const Script &S) const {
  const std::string Folder = parentPath(S.File.Path);
  return llvm::any_of(Clients, [&](StringRef Path) {
    // Of two files with one name, it means the one below it.
    return mayBuild(S, Path) && (isUnder(Path, Folder) ||
                                 llvm::none_of(P.filesNamed(filename(Path)), [&](StringRef Other) {
                                   return isUnder(Other, Folder);
                                 }));
  });
}

bool TargetScripts::usesTarget(const Script &S, unsigned Offset) const {
  if (!usesTarget(S) || !S.isShellLike())
    return usesTarget(S);
  const ShellCommand Command = commandAround(S, S.indexAt(Offset));
  static const llvm::Regex Fetch("git clone|wget |curl "), Tool("(^|/)(cmake|make|configure)$");
  if (Tool.match(S[Command.Program].Text) && Fetch.match(S.withoutProse()))
    return false;
  return Clients.empty() || !namesSource(S, Command.Program, Command.End) ||
         llvm::any_of(Clients, [&](StringRef Path) {
           return namesFile(S, Command.Program, Command.End, Path);
         });
}

bool TargetScripts::areOneBuild(const Script &A, const Script &B) const {
  if (A.isCMake() && B.isCMake())
    return shareCMakeRoot(A.File.Path, B.File.Path, P);
  return &A == &B || A.includes(B) || B.includes(A);
}

const Script *TargetScripts::raisingStandardOf(const Unit &U) const {
  auto Found = llvm::find_if(Scripts, [&](const Script &S) {
    return Raising.contains(&S.File) && usesTarget(S) && mayBuild(S, U.Main->Path);
  });
  return Found == Scripts.end() ? nullptr : &*Found;
}

const Script *TargetScripts::building(const Unit &U) const {
  auto Found = llvm::find_if(
      Scripts, [&](const Script &S) { return usesTarget(S) && mayBuild(S, U.Main->Path); });
  return Found == Scripts.end() ? nullptr : &*Found;
}

} // namespace tensorlift::codemod
