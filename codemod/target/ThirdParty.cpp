#include "target/ThirdParty.h"

#include "project/Git.h"
#include "support/Files.h"
#include "support/Programs.h"
#include "support/Words.h"
#include "support/Yaml.h"
#include "target/Environments.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

namespace path = llvm::sys::path;

std::vector<ThirdPartyLibrary> readLibraries() {
  const std::string Path = resourcePath("rules/third-party/libraries.yaml");
  YamlReader In(readFileOrEmpty(Path), Path);
  std::vector<ThirdPartyLibrary> Libraries;
  for (const YamlNode &Node : YamlReader::entries(In.root().find("libraries"))) {
    In.expectMap(Node, {"name", "headers", "folders", "debian", "conda", "pip", "framework",
                        "landmarks", "accelerator"});
    Libraries.push_back({In.text(&In.required(Node, "name")),
                         In.texts(&In.required(Node, "headers")), In.texts(Node.find("folders")),
                         In.text(Node.find("debian")), In.text(Node.find("conda")),
                         In.text(Node.find("pip")), In.flag(Node.find("framework")),
                         In.texts(Node.find("landmarks")), In.flag(Node.find("accelerator"))});
  }
  if (Error Failed = In.takeError())
    llvm::reportFatalUsageError(std::move(Failed));
  return Libraries;
}

ArrayRef<ThirdPartyLibrary> libraries() {
  static const std::vector<ThirdPartyLibrary> Libraries = readLibraries();
  return Libraries;
}

/// Where libraries are installed: beside the targets first, since they are built together.
Strings installationRoots(const Toolchain &Tools) {
  Strings Prefixes, Roots;
  for (const Target &T : Tools.Targets)
    for (const std::string &Dir : T.IncludeDirs) {
      Prefixes.push_back(prefixAbove(Dir));
      if (isDirectory(Dir + "/../conda-meta"))
        Prefixes.push_back(parentPath(Dir));
    }
  Prefixes.insert(Prefixes.end(),
                  {environment("VIRTUAL_ENV"), environment("CONDA_PREFIX"), "/usr/local", "/usr"});
  for (const std::string &Prefix : Prefixes)
    if (!Prefix.empty() && !llvm::is_contained(Roots, Prefix)) {
      Roots.push_back(Prefix);
      llvm::append_range(Roots, packageFolders(Prefix));
    }
  return Roots;
}

std::string findFolder(StringRef Header, const ThirdPartyLibrary &Library, const Toolchain &Tools) {
  Strings Folders = Library.Folders;
  Folders.emplace_back("include");
  for (const std::string &Root : installationRoots(Tools))
    for (const std::string &Folder : Folders)
      if (std::string Dir = joinPath(Root, Folder); isFile(Dir + "/" + Header))
        return realPath(Dir);
  return "";
}

/// NVIDIA's wheels hold headers that a partial toolkit lacks, but no build looks there by itself.
std::string findInWheels(StringRef Header, const Toolchain &Tools) {
  for (const std::string &Root : installationRoots(Tools))
    for (const std::string &Wheel : listDirectory(Root + "/nvidia"))
      if (isFile(Wheel + "/include/" + Header))
        return Wheel + "/include";
  return "";
}

Strings emptySubmodules(const Project &P) {
  Strings Empty;
  for (const std::string &Root : P.roots())
    for (const std::string &Top : {Root, nearestRepository(Root)}) {
      const std::string Text = Top.empty() ? "" : readFileOrEmpty(Top + "/.gitmodules");
      for (StringRef Line : llvm::split(Text, '\n'))
        if (auto [Key, Value] = Line.split('='); Key.trim() == "path")
          if (std::string Path = joinPath(Top, Value.trim()); listDirectory(Path).empty())
            appendUnique(Empty, std::move(Path));
    }
  return Empty;
}

/// Whether the folder is named after the header or its library, as `deps/eigen3` is.
bool isNamedAfter(StringRef Folder, StringRef Header, const ThirdPartyLibrary *Library) {
  const StringRef Name = path::filename(Folder);
  return Header.contains_insensitive(Name) ||
         Name.contains_insensitive(path::stem(*path::begin(Header))) ||
         (Library && Name.contains_insensitive(Library->Name));
}

/// The first build script that spells the name of the header, if there is one.
StringRef scriptNaming(StringRef Header, const Project &P) {
  for (StringRef Path : P.files())
    if (isBuildScript(Path) && containsWord(P.file(Path).Text, path::filename(Header)))
      return Path;
  return "";
}

std::string describe(const ThirdPartyLibrary &Library) {
  Strings Commands;
  for (auto [Start, Package] : {std::pair("apt install ", &Library.Debian),
                                std::pair("conda install -c conda-forge ", &Library.Conda),
                                std::pair("pip install ", &Library.Pip)})
    if (!Package->empty())
      Commands.push_back("'" + (Start + *Package) + "'");
  return "is likely to be part of " + Library.Name + "; install that" +
         (Commands.empty() ? "" : " with " + llvm::join(Commands, " or ")) +
         ", or name its folder with -- -I DIR";
}

} // namespace

const ThirdPartyLibrary *libraryOf(StringRef Header) {
  for (const ThirdPartyLibrary &Library : libraries())
    for (StringRef Prefix : Library.HeaderPrefixes)
      if (Header.starts_with(Prefix))
        return &Library;
  return nullptr;
}

Strings thirdPartyLandmarks() {
  Strings All;
  for (const ThirdPartyLibrary &Library : libraries())
    llvm::append_range(All, Library.Landmarks);
  return All;
}

Strings findUsualFolders(ArrayRef<std::string> Headers, ArrayRef<std::string> Searched,
                         const Toolchain &Tools) {
  Strings Found;
  for (StringRef Header : Headers) {
    const ThirdPartyLibrary *Library = libraryOf(Header);
    auto IsIn = [&](ArrayRef<std::string> Dirs) { return !findIn(Dirs, Header).empty(); };
    if (!Library || Library->IsFramework || IsIn(Found) || IsIn(Searched) ||
        IsIn(Tools.StandardDirs) || IsIn(Tools.libraryDirs()))
      continue;
    if (std::string Dir = findFolder(Header, *Library, Tools); !Dir.empty())
      Found.push_back(std::move(Dir));
  }
  return Found;
}

std::string adviseOnMissingHeader(StringRef Header, const Project &P, const Toolchain &Tools) {
  const ThirdPartyLibrary *Library = libraryOf(Header);
  const std::string Start = "'" + Header.str() + "' ";
  if (StringRef Script = Library ? "" : scriptNaming(Header, P); !Script.empty())
    return Start + "is named in " + displayPath(Script) +
           ", which may generate it; if so, run that step first";
  const Strings Submodules = emptySubmodules(P);
  auto Named =
      llvm::find_if(Submodules, [&](StringRef Dir) { return isNamedAfter(Dir, Header, Library); });
  if (Named != Submodules.end() || (!Library && !Submodules.empty()))
    return Start + "may be in " +
           (Named == Submodules.end() ? "a submodule that is"
                                      : "the submodule " + displayPath(*Named) + ", which is") +
           " empty; run 'git submodule update --init --recursive'";
  if (std::string Dir = findInWheels(Header, Tools); !Dir.empty())
    return Start + "is not in the CUDA toolkit, but pip has put a copy in " + Dir +
           "; add that folder to CPATH, here and for the build";
  if (!Library)
    return "";
  if (std::string Dir = findFolder(Header, *Library, Tools); !Dir.empty())
    return Start + "is part of " + Library->Name + "; the build has to name its folder, " + Dir;
  return Start + describe(*Library);
}

} // namespace tensorlift::codemod
