// The headers that a unit starts with, in the order in which they end. Reading some of them ahead
// of its main file changes nothing, since the lines that include them then have no effect.
#pragma once

#include "units/Units.h"

namespace tensorlift::codemod {

struct GuardedHeader {
  /// As it follows `#include`: `<lib/a.h>`, or a full path in quotes.
  std::string Spelling;
  /// The project's files that it may read.
  std::vector<const SourceFile *> Reaches;
};

struct OpeningStep {
  const GuardedHeader *Header;
  /// How many of the steps just before it are what it starts with itself.
  size_t Nested;
};

using Opening = std::vector<OpeningStep>;

/// The steps that no later one among them brings in.
std::vector<const GuardedHeader *> outermost(ArrayRef<OpeningStep> Steps);

/// For units that differ only in their main file.
class OpeningFinder {
public:
  /// `Edited` gives the version of a file that the parses will read.
  OpeningFinder(const Flags &Options, const Project &P, const Toolchain &Tools, Strings LibraryDirs,
                std::function<const SourceFile &(const SourceFile &)> Edited)
      : Options(Options), P(P), Tools(Tools), LibraryDirs(std::move(LibraryDirs)),
        Edited(std::move(Edited)) {}

  /// Leaves out the headers of the C++ library, which may be included in any order. They stay where
  /// they are written, and so may come later than they would have.
  Opening of(const SourceFile &Main);

  /// The part of `Steps` that can be read before these `-D` flags take effect, as far as the
  /// project's text shows.
  ArrayRef<OpeningStep> blindTo(ArrayRef<std::string> Flags, ArrayRef<OpeningStep> Steps) const;

private:
  /// What a leading `#include` finds. With neither, the opening of its file ends there.
  struct Target {
    const GuardedHeader *Header = nullptr;
    bool IsStandard = false;
    const SourceFile *Own = nullptr;
  };

  ArrayRef<Target> leadingIncludes(const SourceFile &File);
  Target findOwn(const SourceFile &File);
  Target findInLibrary(const std::string &Name);
  void descend(std::vector<const SourceFile *> &Open, Opening &Steps);

  const Flags &Options;
  const Project &P;
  const Toolchain &Tools;
  Strings LibraryDirs;
  std::function<const SourceFile &(const SourceFile &)> Edited;
  std::map<const SourceFile *, std::vector<Target>> Leads;
  /// By spelling.
  std::map<std::string, GuardedHeader> Headers;
};

} // namespace tensorlift::codemod
