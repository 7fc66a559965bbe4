// The port of one build script's extensions, while it is being put together.
#pragma once

#include "extensions/Discover.h"
#include "findings/Fix.h"

namespace tensorlift::codemod::extensions {

struct Draft {
  const Rule &R;
  const Project &P;
  const BuildScript &Script;

  /// By their paths.
  std::map<std::string, FileEdits> Files = {};
  std::map<const SourceFile *, std::string, ByPath> NewPaths = {};
  /// The text of each new file, by its path.
  std::map<std::string, std::string> Created = {};
  std::vector<Obstacle> Obstacles = {};

  const PortExtension &port() const { return *R.action<PortExtension>(); }
  void refuse(const SourceFile &File, unsigned Offset, const Twine &Why) {
    Obstacles.push_back({File.Path, Offset, Why.str()});
  }
  /// The new text gets the file's line ends.
  void replace(const SourceFile &File, ByteRange Old, StringRef New);
};

/// Makes the declarations of each function agree on its linkage, which the parser cannot check.
void link(Draft &D, ArrayRef<TranslatedUnit> Units);

/// The macro that the build script defines if it lists the header, and that the binding tests.
std::string macroFor(const SourceFile &Header);

/// Creates the binding of the functions that the extension's headers declare. Gives its path.
std::string addBinding(Draft &D, const Extension &E, const TranslatedUnit &Headers);

/// Edits the build script, the loaders that it generated, and the setup.py that ran it.
void portScripts(Draft &D, ArrayRef<std::string> Bindings);

} // namespace tensorlift::codemod::extensions
