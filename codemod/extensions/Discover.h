// Which C extensions a project has, and which files each is made of. Scripts are read, never run.
#pragma once

#include "extensions/Translate.h"
#include "python/Syntax.h"

#include <set>

namespace tensorlift::codemod::extensions {

/// A string of the build script, and one file that it names. A glob gives several of these.
struct NamedFile {
  python::Node String;
  const SourceFile *File = nullptr;
  bool IsGlob = false;
};

/// One call of the old builder. Its lists hold what any run of the script may put there.
struct Extension {
  python::Node Call;
  /// "_ext.my_lib"
  std::string Name;
  std::vector<NamedFile> Sources = {}, Headers = {};
  /// The objects that the script is going to compile by itself, each with its CUDA source.
  std::vector<NamedFile> Kernels = {};
  /// "-DNAME" flags for the sources, and all flags for the kernels.
  Strings Macros = {}, KernelFlags = {};
  /// The strings that pin a language standard.
  std::vector<python::Node> Standards = {};
};

struct BuildScript {
  /// Null if there are only obstacles and kept files.
  const SourceFile *File;
  std::vector<Extension> Extensions = {};
  /// Why it cannot be told what the script builds.
  std::vector<Obstacle> Obstacles = {};
  /// If it builds generic code, all the files that it builds. They stay as they are.
  std::set<const SourceFile *> Kept = {};
};

/// The given scripts that call the function which `R` is about.
std::vector<BuildScript> findBuildScripts(const Project &P, const Rule &R);

/// Null for a header that is not the old API's. Empty for one that includes a generic file.
const Strings *newHeadersFor(const Directive &Include, const CApi &Api);

/// Whether the file's own code spells one of the old API's types.
bool spellsHandle(const SourceFile &File, const CApi &Api);

} // namespace tensorlift::codemod::extensions
