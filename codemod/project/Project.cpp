#include "project/Project.h"

#include "project/Generated.h"
#include "project/Git.h"
#include "support/Files.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

constexpr StringRef Installed = "installed packages";
constexpr StringRef BuildOutput = "build output";
constexpr StringRef Ignored = "ignored by git";

bool holds(StringRef Directory, ArrayRef<StringRef> Names) {
  return llvm::any_of(Names, [&](StringRef Name) { return fs::exists(Directory + "/" + Name); });
}

/// Some libraries name their headers as the standard does.
bool isHeaderWithoutExtension(StringRef Path) {
  constexpr size_t BytesToRead = 4096;
  static const llvm::Regex Directive("^# *(include *[<\"]|pragma +once)", llvm::Regex::Newline);
  if (path::has_extension(Path))
    return false;
  auto Start = llvm::MemoryBuffer::getFileSlice(Path, BytesToRead, 0, /*IsVolatile=*/true);
  return Start && !(*Start)->getBuffer().starts_with("#!") &&
         Directive.match((*Start)->getBuffer());
}

bool isRelevant(StringRef Path) {
  return isCode(Path) || isBuildScript(Path) || isHeaderWithoutExtension(Path);
}

/// Why a file that may well hold legacy uses cannot be parsed. Empty for all other files.
StringRef unreadableReason(StringRef Path) {
  std::string Extension = path::extension(Path).lower();
  if (llvm::is_contained({".in", ".j2", ".jinja", ".jinja2", ".template", ".tmpl"}, Extension))
    return isCode(path::stem(Path)) ? "a template for a generator" : "";
  return llvm::StringSwitch<StringRef>(Extension)
      .Case(".mm", "Objective-C++")
      .Case(".hip", "HIP")
      .Case(".sycl", "SYCL")
      .Cases({".pyx", ".pxd"}, "Cython")
      .Cases({".cppm", ".ccm", ".cxxm", ".c++m", ".ixx", ".mpp"}, "a C++ module")
      .Default("");
}

bool holdsCode(StringRef Directory) {
  std::error_code Failed;
  for (fs::recursive_directory_iterator It(Directory, Failed, /*follow_symlinks=*/false), End;
       !Failed && It != End; It.increment(Failed))
    if (isCode(It->path()) || !unreadableReason(It->path()).empty())
      return true;
  return false;
}

bool isBuildOutput(StringRef Directory) {
  std::string Name = path::filename(Directory).lower();
  if (holds(Directory, {"CMakeCache.txt", "build.ninja"}) &&
      !holds(Directory, {"CMakeLists.txt", "setup.py"}))
    return true;
  // What CMake and setuptools write is output even where someone has committed it.
  if (Name == "cmakefiles" ||
      (Directory.ends_with("/build/" + Name) && holds(Directory, {"../../setup.py"}) &&
       llvm::is_contained({"lib", "temp", "bdist"}, path::stem(Name).split('.').first)))
    return true;
  return (Name == "build" ||
          (Name == "dist" && holds(Directory, {"../setup.py", "../pyproject.toml"}))) &&
         llvm::none_of(trackedByGit(Directory),
                       [](StringRef Path) { return isCode(Path) || isBuildScript(Path); });
}

} // namespace

StringRef Project::foreignReason(StringRef Directory) const {
  std::string Name = path::filename(Directory).lower();
  if (holds(Directory, {"pyvenv.cfg", "conda-meta"}) ||
      llvm::is_contained({"site-packages", "dist-packages", "node_modules", ".eggs"}, Name))
    return Installed;
  if (llvm::is_contained({"third_party", "third-party", "thirdparty", "3rdparty", "3rd_party",
                          "vendor", "vendored", "external", "extern", "_deps"},
                         Name) ||
      llvm::any_of(Landmarks, [&](StringRef Landmark) { return holds(Directory, Landmark); }))
    return "third-party code";
  if (holds(Directory, {".git"}))
    return "a submodule";
  return isBuildOutput(Directory) ? BuildOutput : "";
}

std::string Project::rootOf(const std::string &Path) const {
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

Expected<Project> Project::open(const Scope &Wanted) {
  Project P;
  P.NamingOverrides = !Wanted.ForceExclude;
  P.LibraryPaths = Wanted.LibraryPaths;
  P.Landmarks = Wanted.Landmarks;
  P.ExcludeText = std::make_shared<const Strings>(Wanted.Exclude);
  for (StringRef Glob : *P.ExcludeText)
    if (Error Failed = llvm::GlobPattern::create(Glob).moveInto(P.Exclude.emplace_back()))
      return Failed;
  for (const std::string &Path : Wanted.Paths) {
    if (!fs::exists(Path) && !llvm::is_contained(Wanted.NewFiles, Path))
      return failure(Path + ": no such file or folder");
    P.GivenPaths.push_back(realPath(Path));
    appendUnique(P.Roots, P.rootOf(P.GivenPaths.back()));
  }
  llvm::sort(P.Roots);
  for (const std::string &Root : P.Roots) {
    P.IgnoredByGit.insert_range(ignoredByGit(Root));
    if (Error Failed = P.walk(Root))
      return Failed;
  }
  for (const std::string &Path : Wanted.NewFiles)
    if (isRelevant(Path))
      P.Files.push_back(Path);
  // What is named inside an ignored or hidden folder has not been listed yet.
  for (const std::string &Path : P.GivenPaths) {
    if (isFile(Path) && isRelevant(Path))
      P.Files.push_back(Path);
    else if (isUnderAny(Path, P.ForeignFolders) && !llvm::is_contained(P.Roots, Path))
      if (Error Failed = P.walk(Path))
        return Failed;
  }
  sortUnique(P.Files);
  llvm::erase_if(P.Files,
                 [&](StringRef Path) { return P.ownershipOf(Path) == Ownership::Foreign; });
  llvm::erase_if(P.SkippedSources,
                 [&](const std::string &Path) { return llvm::binary_search(P.Files, Path); });
  for (const std::string &Link : P.Links)
    if (Ownership Target = P.ownershipOf(realPath(Link));
        Target == Ownership::Foreign || Target == Ownership::Elsewhere)
      P.skip(Link, "a link to somewhere else");
  // A skipped path may also be named, and so be analysed after all.
  llvm::erase_if(P.Skipped, [&](const SkippedPath &S) {
    return P.NamingOverrides && llvm::is_contained(P.GivenPaths, S.Path) &&
           unreadableReason(S.Path).empty();
  });
  std::ranges::sort(P.Skipped, {}, &SkippedPath::Path);
  return P;
}

void Project::skip(const std::string &Path, StringRef Reason) {
  if (isUnderAny(Path, GivenPaths) && !isExcluded(Path))
    Skipped.push_back({Path, Reason});
}

void Project::addFile(const std::string &Path) {
  if (StringRef Reason = unreadableReason(Path); !Reason.empty())
    return skip(Path, Reason);
  if (!isRelevant(Path))
    return;
  if (IgnoredByGit.contains(Path)) {
    ForeignFolders.push_back(Path);
    if (isCode(Path))
      skip(Path, Ignored);
    return;
  }
  Files.push_back(realPath(Path));
  if (Files.back() != Path && isCode(Path))
    Links.push_back(Path);
}

Error Project::walk(const std::string &Directory, StringRef Why) {
  bool Foreign = !Why.empty();
  if (!Foreign && isUnderAny(Directory, GivenPaths) && !fs::exists(Directory + "/."))
    return failure(displayPath(Directory) + ": the folder cannot be read");
  for (const std::string &Path : listDirectory(Directory)) {
    StringRef Name = path::filename(Path);
    // Its target says when it is on the include path, so it must not be found by its name.
    if (llvm::is_contained(LibraryPaths, Path)) {
      ForeignFolders.push_back(Path);
      continue;
    }
    if (isFile(Path)) {
      if (!Path.ends_with(".py"))
        ByName[Name].push_back(Path);
      if (Why != BuildOutput && Why != Ignored &&
          (isCode(Path) ? Foreign : !unreadableReason(Path).empty()))
        SkippedSources.push_back(Path);
      if (!Foreign)
        addFile(Path);
      continue;
    }
    if (!isDirectory(Path) || llvm::is_contained(Roots, Path))
      continue;
    if (fs::is_symlink_file(Path)) {
      if (!Foreign)
        Links.push_back(Path);
      continue;
    }
    StringRef Reason = foreignReason(Path);
    bool Hidden = Name.starts_with(".") || Name == "__pycache__";
    if (Reason.empty() && !Hidden && IgnoredByGit.contains(Path))
      Reason = Ignored;
    if (!Foreign && Reason.empty() && Hidden && Name != ".git" && isUnderAny(Path, GivenPaths) &&
        holdsCode(Path))
      Reason = "hidden";
    if (!Foreign && (Hidden || !Reason.empty()))
      ForeignFolders.push_back(Path);
    if (!Foreign && !Reason.empty())
      skip(Path, Reason);
    if (!Hidden && Reason != Installed)
      if (Error Failed = walk(Path, Foreign && Reason != BuildOutput ? Why : Reason))
        return Failed;
  }
  return Error::success();
}

bool Project::isPartial() const {
  return llvm::any_of(Files, [&](StringRef Path) {
    return isCode(Path) && ownershipOf(Path) == Ownership::Elsewhere;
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

Ownership Project::ownershipOf(StringRef RealPath) const {
  // The innermost root decides: it may lie in a folder that an outer root skips.
  for (StringRef Root : llvm::reverse(Roots)) {
    if (!isUnder(RealPath, Root))
      continue;
    if (llvm::any_of(ForeignFolders, [&](StringRef Folder) {
          return isUnder(RealPath, Folder) && !isUnder(Root, Folder) &&
                 llvm::none_of(GivenPaths, [&](StringRef G) {
                   return NamingOverrides && isUnder(G, Folder) && isUnder(RealPath, G);
                 });
        }))
      break;
    if (isExcluded(RealPath))
      return Ownership::Excluded;
    return isUnderAny(RealPath, GivenPaths) ? Ownership::Given : Ownership::Elsewhere;
  }
  return Ownership::Foreign;
}

std::string Project::findHeader(ArrayRef<std::string> Dirs, StringRef Name) const {
  llvm::StringMap<std::string> &ByFolder = Headers[Name];
  for (const std::string &Dir : Dirs) {
    auto [It, IsNew] = ByFolder.try_emplace(Dir);
    if (IsNew)
      It->second = findIn(Dir, Name);
    if (!It->second.empty())
      return It->second;
  }
  return "";
}

const SourceFile &Project::file(StringRef Path) const {
  const SourceFile *&Known = ByPath[Path];
  if (Known)
    return *Known;
  if (Base) {
    const SourceFile &Earlier = Base->file(Path);
    const SourceFile *Version = ByPath.lookup(Earlier.Path);
    return *(Known = Version ? Version : &addVersion(Earlier, Earlier.Text));
  }
  fs::UniqueID Identity;
  bool Exists = !fs::getUniqueID(Path, Identity);
  if (auto It = ByIdentity.find(Identity); Exists && It != ByIdentity.end())
    return *(Known = It->second);

  std::string Real = realPath(Path);
  SourceFile &File =
      *Snapshots.emplace_back(std::make_shared<SourceFile>(Real, "", ownershipOf(Real)));
  if (Error Failed = readText(Real).moveInto(File.Text))
    File.Refusal = toString(std::move(Failed));
  if (File.Owner == Ownership::Given && isGenerated(File))
    File.Owner = Ownership::Generated;
  if (Exists)
    ByIdentity[Identity] = &File;
  return *(Known = &File);
}

const SourceFile &Project::addVersion(const SourceFile &Earlier, StringRef Text) const {
  SourceFile &File = *Snapshots.emplace_back(
      std::make_shared<SourceFile>(Earlier.Path, Text.str(), Earlier.Owner));
  if (Text.empty())
    File.Refusal = Earlier.Refusal;
  return *(ByPath[File.Path] = &File);
}

Project Project::withTexts(const std::map<const SourceFile *, StringRef> &Texts) const {
  Project Next = *this;
  Next.Base = this;
  Next.Edited.clear();
  Next.ByPath.clear();
  Next.ByIdentity.clear();
  Next.Snapshots.clear();
  for (auto [File, Text] : Texts)
    Next.Edited.push_back(&Next.addVersion(*File, Text));
  for (const SourceFile *File : Edited)
    if (!Texts.contains(File))
      Next.Edited.push_back(&Next.file(File->Path));
  return Next;
}

} // namespace tensorlift::codemod
