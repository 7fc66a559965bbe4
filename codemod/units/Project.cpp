#include "units/Project.h"

#include "support/Files.h"
#include "support/Git.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

constexpr StringRef Installed = "installed packages";

bool holds(StringRef Directory, ArrayRef<StringRef> Names) {
  return llvm::any_of(Names, [&](StringRef Name) { return fs::exists(Directory + "/" + Name); });
}

/// Why a folder below a root is someone else's. Empty if it is the project's.
StringRef foreignReason(StringRef Directory) {
  std::string Name = path::filename(Directory).lower();
  if (holds(Directory, {"pyvenv.cfg", "conda-meta"}) ||
      llvm::is_contained({"site-packages", "dist-packages", "node_modules", ".eggs"}, Name))
    return Installed;
  if (llvm::is_contained({"third_party", "third-party", "thirdparty", "3rdparty", "3rd_party",
                          "vendor", "vendored", "external", "extern", "_deps"},
                         Name) ||
      holds(Directory, {"share/cmake/Torch"}))
    return "third-party code";
  if (holds(Directory, {".git"}))
    return "a submodule";
  if (llvm::is_contained({"build", "dist", "cmakefiles"}, Name) ||
      (holds(Directory, {"CMakeCache.txt", "build.ninja"}) &&
       !holds(Directory, {"CMakeLists.txt", "setup.py"})))
    return "build output";
  return "";
}

/// The nearest folder at or above `Path` that looks like the top of a project.
std::string rootOf(const std::string &Path, bool NamingOverrides) {
  std::string Start = isDirectory(Path) ? Path : parentPath(Path);
  for (std::string Directory = Start; !Directory.empty(); Directory = parentPath(Directory)) {
    if (!NamingOverrides && !holds(Directory, {".git"}))
      continue;
    if (holds(Directory, {".git", "setup.py", "pyproject.toml", ".tensorlift.yaml"}) ||
        (holds(Directory, {"CMakeLists.txt"}) && !holds(Directory, {"../CMakeLists.txt"})))
      return Directory;
    // Naming a path inside a skipped folder is how a user asks for it.
    if (!foreignReason(Directory).empty())
      break;
    if (holds(Directory, {"compile_commands.json"}))
      return Directory;
  }
  // With no landmark, `fix src` still has to find `include` beside it.
  return parentPath(Start) == realPath(".") && foreignReason(Start).empty() &&
                 isDirectory("include")
             ? realPath(".")
             : Start;
}

bool isGenerated(StringRef Text) {
  static const llvm::Regex Banner(
      "(//|/\\*|\\*|#)[^\n]*(@generated|(auto-?generated|automatically "
      "generated) (by|from|file)|generated[^\n]*do not (edit|modify)|do "
      "not (edit|modify)[^\n]*generated)",
      llvm::Regex::IgnoreCase);
  StringRef Start = Text.take_front(1024);
  return Start.contains_insensitive("generated") && Banner.match(Start);
}

bool isRelevant(StringRef Path) {
  return sourceLanguage(Path) || isHeader(Path) || isCMakeScript(Path) || Path.ends_with(".py");
}

bool isUnderAny(StringRef Path, ArrayRef<std::string> Directories) {
  return llvm::any_of(Directories, [&](StringRef Directory) { return isUnder(Path, Directory); });
}

} // namespace

std::optional<Language> sourceLanguage(StringRef Path) {
  StringRef Extension = path::extension(Path);
  if (Extension == ".c")
    return Language::C;
  if (Extension.equals_insensitive(".cu"))
    return Language::Cuda;
  if (llvm::is_contained({".c", ".cc", ".cpp", ".cxx", ".c++"}, Extension.lower()))
    return Language::Cxx;
  return std::nullopt;
}

bool isHeader(StringRef Path) {
  return llvm::is_contained(
      {".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh", ".inl", ".inc", ".ipp", ".tpp", ".tcc"},
      path::extension(Path).lower());
}

bool isCMakeScript(StringRef Path) {
  return path::filename(Path) == "CMakeLists.txt" || Path.ends_with(".cmake");
}

Expected<Project> Project::open(const Scope &Wanted) {
  Project P;
  P.NamingOverrides = !Wanted.ForceExclude;
  P.ExcludeText = std::make_shared<const Strings>(Wanted.Exclude);
  for (StringRef Glob : *P.ExcludeText)
    if (Error Failed = llvm::GlobPattern::create(Glob).moveInto(P.Exclude.emplace_back()))
      return Failed;
  for (const std::string &Path : Wanted.Paths) {
    if (!fs::exists(Path))
      return failure(Path + ": no such file or folder");
    P.Given.push_back(realPath(Path));
    appendUnique(P.Roots, rootOf(P.Given.back(), P.NamingOverrides));
  }
  llvm::sort(P.Roots);
  for (const std::string &Root : P.Roots) {
    P.IgnoredByGit.insert_range(ignoredByGit(Root));
    if (Error Failed = P.walk(Root, /*Foreign=*/false))
      return Failed;
  }
  // What is named inside an ignored or hidden folder has not been listed yet.
  for (const std::string &Path : P.Given) {
    if (isFile(Path) && isRelevant(Path))
      P.Files.push_back(Path);
    else if (isUnderAny(Path, P.ForeignFolders) && !llvm::is_contained(P.Roots, Path))
      if (Error Failed = P.walk(Path, /*Foreign=*/false))
        return Failed;
  }
  llvm::sort(P.Files);
  P.Files.erase(llvm::unique(P.Files), P.Files.end());
  llvm::erase_if(P.Files, [&](StringRef Path) { return P.standingOf(Path) == Standing::Foreign; });
  return P;
}

Error Project::walk(const std::string &Directory, bool Foreign) {
  if (!Foreign && isUnderAny(Directory, Given) && !fs::exists(Directory + "/."))
    return failure(displayPath(Directory) + ": the folder cannot be read");
  for (const std::string &Path : listDirectory(Directory)) {
    StringRef Name = path::filename(Path);
    if (isFile(Path)) {
      if (!Path.ends_with(".py"))
        ByName[Name].push_back(Path);
      if (!Foreign && isRelevant(Path)) {
        if (IgnoredByGit.contains(Path))
          ForeignFolders.push_back(Path);
        else
          Files.push_back(realPath(Path));
      }
      continue;
    }
    // A linked folder is either listed under its real name or lies outside the project.
    if (fs::get_file_type(Path, /*Follow=*/false) != fs::file_type::directory_file ||
        llvm::is_contained(Roots, Path))
      continue;
    StringRef Reason = foreignReason(Path);
    bool Hidden = Name.starts_with(".") || Name == "__pycache__";
    if (Reason.empty() && !Hidden && IgnoredByGit.contains(Path))
      Reason = "ignored by git";
    if (!Foreign && (Hidden || !Reason.empty()))
      ForeignFolders.push_back(Path);
    if (!Foreign && !Reason.empty() && isUnderAny(Path, Given))
      Skipped.push_back({Path, Reason});
    if (!Hidden && Reason != Installed)
      if (Error Failed = walk(Path, Foreign || !Reason.empty()))
        return Failed;
  }
  return Error::success();
}

bool Project::isPartial() const {
  return llvm::any_of(Files, [&](StringRef Path) {
    return (sourceLanguage(Path) || isHeader(Path)) && standingOf(Path) == Standing::Elsewhere;
  });
}

ArrayRef<std::string> Project::filesNamed(StringRef Name) const {
  auto It = ByName.find(Name);
  return It == ByName.end() ? ArrayRef<std::string>() : ArrayRef(It->second);
}

bool Project::isExcluded(StringRef RealPath) const {
  for (StringRef Path = RealPath; !Exclude.empty() && !Path.empty(); Path = path::parent_path(Path))
    if (llvm::any_of(Exclude, [&](const llvm::GlobPattern &Glob) { return Glob.match(Path); }))
      return true;
  return false;
}

Standing Project::standingOf(StringRef RealPath) const {
  // The innermost root decides: it may lie in a folder that an outer root skips.
  for (StringRef Root : llvm::reverse(Roots)) {
    if (!isUnder(RealPath, Root))
      continue;
    if (llvm::any_of(ForeignFolders, [&](StringRef Folder) {
          return isUnder(RealPath, Folder) && !isUnder(Root, Folder) &&
                 llvm::none_of(Given, [&](StringRef G) {
                   return NamingOverrides && isUnder(G, Folder) && isUnder(RealPath, G);
                 });
        }))
      break;
    if (isExcluded(RealPath))
      return Standing::Excluded;
    return isUnderAny(RealPath, Given) ? Standing::Given : Standing::Elsewhere;
  }
  return Standing::Foreign;
}

const SourceFile &Project::file(StringRef Path) const {
  const SourceFile *&Known = ByPath[Path];
  if (Known)
    return *Known;
  fs::UniqueID Identity;
  bool Exists = !fs::getUniqueID(Path, Identity);
  if (auto It = ByIdentity.find(Identity); Exists && It != ByIdentity.end())
    return *(Known = It->second);

  std::string Real = realPath(Path);
  SourceFile &File =
      *Snapshots.emplace_back(std::make_unique<SourceFile>(Real, "", standingOf(Real)));
  if (Error Failed = readText(Real).moveInto(File.Text))
    File.Refusal = toString(std::move(Failed));
  if (File.Stands == Standing::Given && isGenerated(File.Text))
    File.Stands = Standing::Generated;
  if (Exists)
    ByIdentity[Identity] = &File;
  return *(Known = &File);
}

} // namespace tensorlift::codemod
