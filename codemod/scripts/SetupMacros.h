// The macros that a setup.py defines for its sources, read from its text.
#pragma once

#include "scripts/Script.h"

namespace tensorlift::codemod {

class SetupMacros {
public:
  explicit SetupMacros(const SourceFile &Setup);

  /// The `-D` flags for a unit that reads these files, its main file first: one list for each way
  /// in which it is built, and never none. A macro that the script sets only under a condition is
  /// left out unless the code needs its value, since speculative parses cover the macros that are
  /// only tested.
  std::vector<Strings> flagsFor(ArrayRef<const SourceFile *> Files) const;

  /// Whether the script takes back this flag of the extension builder's, as with a `-U`.
  bool cancels(StringRef Flag) const;

private:
  struct Definition {
    std::string Name;
    /// "-DNAME=VALUE"
    std::string Flag;
    /// The sources that its extension lists, by file name. Empty if it may be for any.
    Strings Sources;
    /// Whether it is part of `define_macros` whichever way the script runs.
    bool IsCertain;
  };

  std::vector<Definition> Definitions;
  Strings Undefined;
};

} // namespace tensorlift::codemod
