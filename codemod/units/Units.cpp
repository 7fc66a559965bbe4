#include "units/Units.h"

#include "scripts/Sources.h"
#include "support/Files.h"
#include "target/ThirdParty.h"
#include "units/Includes.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Path.h"

#include <set>

namespace tensorlift::codemod {
namespace {

bool holdsInstallation(const std::string &Dir, const Toolchain &Tools) {
  return llvm::any_of(Tools.Targets, [&](const Target &T) {
    return llvm::any_of(T.Landmarks, [&](StringRef Name) { return isFile(Dir + "/" + Name); });
  });
}

/// Sorts folders into the project's and the libraries', whatever the build called them: a system
/// folder is never searched for legacy uses, and an ordinary one is never precompiled.
void sortFolders(Flags &F, const Project &P, const Toolchain &Tools) {
  Strings Own, Libraries;
  auto Sort = [&](ArrayRef<std::string> Dirs, bool System) {
    for (StringRef Written : Dirs) {
      std::string Dir = realPath(Written);
      bool Foreign = P.ownershipOf(Dir) == Ownership::Foreign;
      if (llvm::is_contained(Tools.StandardDirs, Dir) || (Foreign && holdsInstallation(Dir, Tools)))
        continue;
      bool Installed = isFile(Dir + "/Python.h") || isFile(Dir + "/cuda_runtime.h");
      appendUnique(Foreign && (System || Installed) ? Libraries : Own, Dir);
    }
  };
  Sort(F.IncludeDirs, /*System=*/false);
  Sort(F.SystemDirs, /*System=*/true);
  F.IncludeDirs = std::move(Own);
  F.SystemDirs = std::move(Libraries);
}

bool looksLikeCuda(const SourceFile &Header) {
  StringRef Text = Header.Text;
  return StringRef(Header.Path).ends_with(".cuh") || Text.contains("__global__") ||
         Text.contains("__device__");
}

/// Only nvcc takes such a source, so the build gives it `-x cu`.
bool alwaysLaunchesKernel(const SourceFile &Source) {
  const StringRef Text = Source.Text;
  for (size_t At = Text.find("<<<"); At != StringRef::npos; At = Text.find("<<<", At + 1))
    if (const Token *T = Source.outline().tokenAt(At);
        T && T->Role == Token::Code && Source.outline().branchAt(At) == WholeFile &&
        !Text.take_front(At).rtrim().ends_with("operator"))
      return true;
  return false;
}

Language languageOf(const SourceFile &File) {
  const std::optional<Language> Named = sourceLanguage(File.Path);
  if (Named && Named != Language::Cxx)
    return *Named;
  return (Named ? alwaysLaunchesKernel(File) : looksLikeCuda(File)) ? Language::Cuda
                                                                    : Language::Cxx;
}

bool isCudaHeader(StringRef Name) {
  static constexpr StringRef Libraries[] = {"cub/",   "cublas",   "cudnn",    "cufft",
                                            "curand", "cusolver", "cusparse", "nvToolsExt",
                                            "nvtx3/", "thrust/"};
  return Name.contains_insensitive("cuda") ||
         llvm::any_of(Libraries, [&](StringRef Start) { return Name.starts_with(Start); });
}

void addTarget(Unit &U, const Target &T, const IncludeClosure &Closure) {
  auto IsCurrent = [&](StringRef Header) { return T.hasHeaderPrefix(Header); };
  if (llvm::none_of(Closure.LibraryHeaders, [&](StringRef Header) { return T.hasOrHad(Header); }) &&
      llvm::none_of(Closure.ForeignHeaders, IsCurrent))
    return;
  U.Targets.push_back(&T);
  if (U.IsInferred && T.IsCxxOnly && U.Lang == Language::C) {
    U.Lang = Language::Cxx;
    U.IsOutdatedC = llvm::none_of(Closure.LibraryHeaders, IsCurrent);
  }
}

Strings builderMacros(const Unit &U) {
  Strings Macros;
  for (const Target *T : U.Targets) {
    llvm::append_range(Macros, T->BuiltBy.Macros);
    if (U.Lang == Language::Cuda)
      llvm::append_range(Macros, T->BuiltBy.CudaMacros);
  }
  return Macros;
}

void settleStandard(Unit &U) {
  std::string &Standard = U.Options.Standard;
  if ((U.Lang == Language::C) != (standardYear(Standard) == 0))
    Standard.clear();
  if (U.Lang == Language::C)
    return;
  // A pin that the target rejects is a finding of its own; the code is read as it will be built.
  unsigned Floor = 0;
  for (const Target *T : U.Targets)
    Floor = std::max(Floor, T->Standard);
  if (U.Lang == Language::Cuda)
    Floor = std::max(Floor, 17U);
  U.HasDefaultStandard = Standard.empty() && (U.Targets.empty() || Floor == 0);
  if (U.HasDefaultStandard)
    Standard = "gnu++20";
  else if (Floor && standardYear(Standard) < 2000 + Floor)
    Standard = "gnu++" + std::to_string(Floor);
}

/// The nearest `setup.py` above the source, or null.
const SourceFile *findSetup(const SourceFile &Source, const Project &P) {
  for (std::string Folder = parentPath(Source.Path); !Folder.empty(); Folder = parentPath(Folder))
    if (std::string Path = joinPath(Folder, "setup.py"); llvm::binary_search(P.files(), Path))
      return &P.file(Path);
  return nullptr;
}

/// The nearest Python file above the source that names it and uses a builder, or null.
const SourceFile *findLoader(const SourceFile &Source, const Project &P, const Toolchain &Tools) {
  namespace path = llvm::sys::path;
  const SourceFile *Nearest = nullptr;
  for (StringRef Path : P.files()) {
    if (!Path.ends_with(".py") || !isUnder(Source.Path, path::parent_path(Path)) ||
        (Nearest && isUnder(Nearest->Path, path::parent_path(Path))))
      continue;
    const StringRef Text = P.file(Path).Text;
    auto UsesBuilder = [&](const Target &T) {
      return !T.BuiltBy.Module.empty() && Text.contains(T.BuiltBy.Module);
    };
    if (Text.contains(path::filename(Source.Path)) && llvm::any_of(Tools.Targets, UsesBuilder))
      if (const Script S(P.file(Path)); namesFile(S, 0, S.size(), Source.Path))
        Nearest = &P.file(Path);
  }
  return Nearest;
}

} // namespace

Strings UnitMaker::usualFoldersOf(ArrayRef<std::string> Headers, const Strings &Searched) const {
  llvm::StringMap<Strings> &Known = UsualFolders[Searched];
  Strings Found;
  for (const std::string &Header : Headers) {
    auto [It, IsNew] = Known.try_emplace(Header);
    if (IsNew)
      It->second = findUsualFolders(Header, Searched, Tools);
    if (!It->second.empty() && findIn(Found, Header).empty())
      llvm::append_range(Found, It->second);
  }
  return Found;
}

Unit UnitMaker::make(const SourceFile &File, Flags Options, bool Inferred) const {
  Unit U;
  U.Main = &File;
  U.IsInferred = Inferred;
  U.Refusal = File.Refusal;
  Options.append(Extra);
  U.Lang = Options.Lang.value_or(languageOf(File));
  llvm::append_range(U.NamedSystemDirs, llvm::map_range(Options.SystemDirs, realPath));
  sortFolders(Options, P, Tools);
  if (Inferred) {
    Strings LibraryDirs = Tools.libraryDirs();
    llvm::append_range(LibraryDirs, Tools.StandardDirs);
    LibraryDirs.push_back(resourcePath("clang/include"));
    inferIncludeDirs(File, Options, P, LibraryDirs);
  }

  IncludeClosure Closure = includeClosure(File, Options, P);
  U.Reaches = std::move(Closure.Files);
  for (const Target &T : Tools.Targets)
    addTarget(U, T, Closure);
  U.UsesCuda = U.Lang == Language::Cuda || llvm::any_of(Closure.LibraryHeaders, isCudaHeader);
  for (const Target &T : Tools.Targets)
    if (U.uses(T) || (U.UsesCuda && T.Compat.CoversCuda))
      U.Shimmed.push_back(&T);
  if (Inferred) {
    for (std::string &Dir : usualFoldersOf(Closure.LibraryHeaders, Options.SystemDirs))
      appendUnique(Options.LateDirs, std::move(Dir));
    Strings Macros = builderMacros(U);
    Options.Macros.insert(Options.Macros.begin(), Macros.begin(), Macros.end());
  }
  for (const SourceFile *Reached : U.Reaches)
    if (U.Refusal.empty() && !Reached->Refusal.empty() && Reached->Owner != Ownership::Foreign)
      U.Refusal = "it includes " + displayPath(Reached->Path) + ": " + Reached->Refusal;
  U.Options = std::move(Options);
  settleStandard(U);
  return U;
}

const SetupMacros *UnitMaker::setupOf(const SourceFile &File) const {
  const SourceFile *Setup = findSetup(File, P);
  // Any `setup.py` may package a source that is built only when it is loaded.
  if (!Setup || !StringRef(Setup->Text).contains("ext_modules"))
    if (const SourceFile *Loader = findLoader(File, P, Tools))
      Setup = Loader;
  return Setup ? &Setups.try_emplace(Setup->Path, *Setup).first->second : nullptr;
}

std::vector<Unit> UnitMaker::inferAll(const SourceFile &File) const {
  auto Nearest = std::ranges::max_element(Commands.Entries, {}, [&](const DatabaseEntry &Entry) {
    return std::tuple(sourceLanguage(Entry.File) == sourceLanguage(File.Path),
                      sharedDepth(Entry.File, File.Path), -std::ranges::count(Entry.File, '/'));
  });
  Flags Options;
  if (Nearest != Commands.Entries.end()) {
    Options = Nearest->Options;
    Options.Lang.reset();
    Options.ForcedIncludes.clear();
  }
  Unit Plain = make(File, std::move(Options), /*Inferred=*/true);
  const SetupMacros *Setup = Commands.Entries.empty() ? setupOf(File) : nullptr;
  if (!Setup)
    return {std::move(Plain)};
  llvm::erase_if(Plain.Options.Macros, [&](const std::string &Flag) {
    return Setup->cancels(Flag) && !llvm::is_contained(Extra.Macros, Flag);
  });
  std::vector<Unit> Units;
  for (const Strings &Macros : Setup->flagsFor(Plain.Reaches)) {
    // In front, so that the user's flags have the last word.
    Strings &All = Units.emplace_back(Plain).Options.Macros;
    All.insert(All.begin(), Macros.begin(), Macros.end());
  }
  return Units;
}

std::vector<Unit> UnitMaker::units() const {
  std::vector<Unit> Units;
  std::set<std::pair<const SourceFile *, Flags>> Distinct;
  llvm::SmallPtrSet<const SourceFile *, 32> Listed, Included;
  for (const DatabaseEntry &Entry : Commands.Entries) {
    const SourceFile &File = P.file(Entry.File);
    if (!(sourceLanguage(File.Path) || Entry.Options.Lang) ||
        !Distinct.emplace(&File, Entry.Options).second)
      continue;
    Listed.insert(&File);
    Units.push_back(make(File, Entry.Options, /*Inferred=*/false));
    if (!Entry.Failure.empty())
      Units.back().Refusal = Entry.Failure;
  }
  llvm::SmallPtrSet<const SourceFile *, 32> Known = Listed;
  for (const std::string &Path : P.files())
    if (sourceLanguage(Path) && Known.insert(&P.file(Path)).second)
      llvm::append_range(Units, inferAll(P.file(Path)));

  // A source that another includes is a fragment, unless the build says otherwise. Only a CUDA
  // unit reads kernels as they are meant.
  for (const Unit &U : Units)
    for (const SourceFile *File : llvm::drop_begin(U.Reaches))
      if (U.Lang == Language::Cuda || sourceLanguage(File->Path) != Language::Cuda)
        Included.insert(File);
  llvm::erase_if(Units, [&](const Unit &U) {
    return (Included.contains(U.Main) && !Listed.contains(U.Main)) ||
           llvm::none_of(U.Reaches, [](const SourceFile *File) {
             return File->Owner == Ownership::Given || File->Owner == Ownership::Generated;
           });
  });
  // A library of headers alone has no sources to see them through.
  if (Units.empty())
    for (const std::string &Path : P.files())
      if (isHeader(Path) && P.ownershipOf(Path) == Ownership::Given)
        Units.push_back(infer(P.file(Path)));
  llvm::erase_if(Units, [&](const Unit &U) { return llvm::is_contained(LeftOut, U.Main); });
  std::ranges::stable_sort(Units, ByPath(), &Unit::Main);
  return Units;
}

} // namespace tensorlift::codemod
