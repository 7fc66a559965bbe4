// A compiler command reduced to what can change the meaning of the code. Commands are translated,
// never run, and whatever is not known to matter is dropped.
#pragma once

#include "source/Language.h"

namespace tensorlift::codemod {

struct Flags {
  /// From `-x`.
  std::optional<Language> Lang;
  /// "gnu++17"
  std::string Standard;
  /// "-DA=1" and "-UB", in order.
  Strings Macros;
  /// Absolute, as are `ForcedIncludes` wherever the file was found.
  Strings QuoteDirs, IncludeDirs, SystemDirs, LateDirs;
  Strings ForcedIncludes;
  /// Options of the language or target, in Clang's spelling: "-fopenmp", "-mavx2".
  Strings Options;

  /// Adds `Later` as if it followed on the command line.
  void append(const Flags &Later);

  auto operator<=>(const Flags &) const = default;
};

/// Splits a command line into words, as a shell would.
Strings splitCommand(StringRef Command);

/// Puts the words of each `@FILE` and `--options-file FILE` in its place.
Expected<Strings> expandResponseFiles(ArrayRef<std::string> Arguments, StringRef Directory);

/// Translates the arguments of gcc or clang. Relative paths start at `Directory`.
Expected<Flags> translateArguments(ArrayRef<std::string> Arguments, StringRef Directory);

/// Translates a whole command of gcc, clang or nvcc, with any launchers in front.
Expected<Flags> translateCommand(ArrayRef<std::string> Command, StringRef Directory);

/// 2017 for "gnu++17" or "c++1z", and 0 for anything that names no C++ standard.
unsigned standardYear(StringRef Standard);

} // namespace tensorlift::codemod
