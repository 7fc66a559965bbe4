#include "target/Environments.h"

#include "support/Files.h"
#include "support/Programs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {

using llvm::sys::path::filename;

static bool isEnvironment(StringRef Prefix) {
  return isFile(Prefix + "/pyvenv.cfg") || isDirectory(Prefix + "/conda-meta");
}

/// A value in `pyvenv.cfg`.
static std::string settingOf(StringRef Prefix, StringRef Key) {
  const std::string Text = readFileOrEmpty(joinPath(Prefix, "pyvenv.cfg"));
  for (StringRef Line : llvm::split(Text, '\n'))
    if (auto [Name, Value] = Line.split('='); Name.trim() == Key)
      return Value.trim().str();
  return "";
}

Expected<Environment> askPython(StringRef Interpreter, StringRef Package) {
  // The working directory and PYTHONPATH may hold the project, none of which may run. So the first
  // is dropped, and the second is searched only after the last import.
  constexpr StringRef Script = R"(
import sys
sys.path[:] = [entry for entry in sys.path if entry not in ('', '.')]
import importlib.util, sysconfig
include = sysconfig.get_path('include')
sys.path[:0] = [entry for entry in sys.argv[2].split(':') if entry]
spec = importlib.util.find_spec(sys.argv[1])
print(include, sys.prefix, sys.base_prefix, spec and spec.origin or '', sep='\n')
)";
  const std::string Text =
      llvm::expectedToOptional(
          outputOf({Interpreter, "-c", Script, Package, environment("PYTHONPATH")},
                   /*Seconds=*/60, /*Unset=*/{"PYTHONPATH"}))
          .value_or("");
  llvm::SmallVector<StringRef> Lines;
  StringRef(Text).split(Lines, '\n');
  if (Lines.size() < 5)
    return failure("it does not run as Python 3");
  ArrayRef<StringRef> Answer = ArrayRef(Lines).take_back(5);
  return Environment{Answer[0].str(), {Answer[1].str(), Answer[2].str()}, parentPath(Answer[3])};
}

std::optional<Environment> readEnvironment(const std::string &Prefix, StringRef Package) {
  if (!isEnvironment(Prefix))
    return std::nullopt;
  Environment Found{"", {Prefix}, ""};
  Strings Folders = packageFolders(Prefix);
  if (std::string Base = parentPath(settingOf(Prefix, "home")); !Base.empty()) {
    Found.Prefixes.push_back(Base);
    if (StringRef(settingOf(Prefix, "include-system-site-packages")).equals_insensitive("true"))
      llvm::append_range(Folders, packageFolders(Base));
  }
  if (!Folders.empty())
    Found.IncludeDir =
        joinPath(Found.Prefixes.back(), "include/" + filename(parentPath(Folders.front())));
  Found.Package = parentPath(findIn(Folders, Package.str() + "/__init__.py"));
  return Found;
}

std::optional<Environment> activeEnvironment(StringRef Package) {
  auto Ask = [&](StringRef Interpreter) {
    return llvm::expectedToOptional(askPython(Interpreter, Package));
  };
  if (std::string Active = environment("VIRTUAL_ENV"); !Active.empty()) {
    if (std::optional<Environment> Found = Ask(joinPath(Active, "bin/python")))
      return Found;
  } else if (std::string Own = parentPath(parentPath(resourcePath(""))); isEnvironment(Own)) {
    if (std::optional<Environment> Found = Ask(Own + "/bin/python");
        Found && !Found->Package.empty())
      return Found;
  }
  std::optional<Environment> First;
  for (StringRef Interpreter : {"python", "python3"}) {
    std::optional<Environment> Found = Ask(Interpreter);
    if (Found && !Found->Package.empty())
      return Found;
    if (!First)
      First = std::move(Found);
  }
  return First;
}

std::optional<Environment> projectEnvironment(StringRef Path, StringRef Package) {
  for (std::string Folder = realPath(Path); !Folder.empty(); Folder = parentPath(Folder)) {
    if (std::optional<Environment> Found = readEnvironment(joinPath(Folder, ".venv"), Package))
      return Found;
    if (isTaken(Folder + "/.git"))
      break;
  }
  return std::nullopt;
}

std::string prefixAbove(StringRef Path) {
  for (std::string Folder = Path.str(); !Folder.empty(); Folder = parentPath(Folder))
    if (llvm::is_contained({"site-packages", "dist-packages"}, filename(Folder)))
      return parentPath(parentPath(parentPath(Folder)));
  return "";
}

Strings packageFolders(StringRef Prefix) {
  Strings Folders;
  for (const std::string &Version : listDirectory(joinPath(Prefix, "lib")))
    if (filename(Version).starts_with("python3"))
      for (StringRef Name : {"site-packages", "dist-packages"})
        if (std::string Folder = joinPath(Version, Name); isDirectory(Folder))
          appendUnique(Folders, realPath(Folder));
  return Folders;
}

llvm::VersionTuple pythonVersionOf(StringRef PackageFolder) {
  const StringRef Name = PackageFolder.rsplit("/python").second;
  llvm::VersionTuple Version;
  return Version.tryParse(Name.take_front(Name.find_first_not_of("0123456789.")))
             ? llvm::VersionTuple()
             : Version;
}

} // namespace tensorlift::codemod
