// From a project to its translation units, each with the flags that it is built with.
#pragma once

#include "scripts/SetupMacros.h"
#include "target/Toolchain.h"
#include "units/Database.h"

#include "llvm/ADT/StringMap.h"

namespace tensorlift::codemod {

/// One file and one way to parse it.
struct Unit {
  const SourceFile *Main = nullptr;
  Language Lang = Language::Cxx;
  /// Its quote and include folders are the project's; libraries are among the system folders.
  Flags Options;
  /// The system folders as the build names them. Those inside the project may be a library's.
  Strings NamedSystemDirs;
  /// The project's files that it may include, known even if it never parses.
  std::vector<const SourceFile *> Reaches;
  /// The libraries whose headers it includes.
  std::vector<const Target *> Targets;
  /// The libraries whose shims it is read with: those, and any whose shim covers its use of CUDA.
  std::vector<const Target *> Shimmed;
  bool UsesCuda = false;
  /// Whether it is C on a library that is now C++ only, and so has to be read as C++.
  bool IsOutdatedC = false;
  /// Whether no database gives its command, and whether nothing gives its standard either.
  bool IsInferred = false, HasDefaultStandard = false;
  /// Why it cannot be parsed at all.
  std::string Refusal;

  /// Whether it is a configuration that we made up to see more code. Its failure is no error.
  bool Speculative = false;
  /// Macros that lead into a branch which the build's own flags skip: "-DWITH_CUDA", "-UNDEBUG".
  Strings ExtraDefines;
  bool DeviceSide = false;
  /// The library headers that it needs and does not include. They are read before it.
  Strings SuppliedHeaders;

  bool uses(const Target &T) const { return llvm::is_contained(Targets, &T); }
};

class UnitMaker {
public:
  UnitMaker(const Project &P, const Database &Commands, const Toolchain &Tools, Flags Extra)
      : P(P), Commands(Commands), Tools(Tools), Extra(std::move(Extra)) {}

  const Toolchain &toolchain() const { return Tools; }

  /// Every distinct way in which a source is built that is, or includes, a given file.
  std::vector<Unit> units() const;

  /// Keeps a source out of `units`, since another step ports it.
  void leaveOut(const SourceFile &File) { LeftOut.push_back(&File); }

  /// A unit for a file that the database does not list.
  Unit infer(const SourceFile &File) const { return inferAll(File).front(); }

private:
  /// More than one where setup.py builds the file with different macros.
  std::vector<Unit> inferAll(const SourceFile &File) const;
  const SetupMacros *setupOf(const SourceFile &File) const;
  /// The folders in which libraries usually keep those of the headers that `Searched` lacks.
  Strings usualFoldersOf(ArrayRef<std::string> Headers, const Strings &Searched) const;
  Unit make(const SourceFile &File, Flags Options, bool Inferred) const;

  const Project &P;
  const Database &Commands;
  const Toolchain &Tools;
  /// What followed `--` on the command line.
  Flags Extra;
  std::vector<const SourceFile *> LeftOut;
  /// By the path of the script.
  mutable std::map<std::string, SetupMacros> Setups;
  /// By the folders that are searched anyway, and the header. Most units ask for the same ones.
  mutable std::map<Strings, llvm::StringMap<Strings>> UsualFolders;
};

} // namespace tensorlift::codemod
