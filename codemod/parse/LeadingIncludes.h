// The headers that a unit starts with, in the order in which they end. Reading some of them ahead
// of its main file changes nothing, since the lines that include them then have no effect.
#pragma once

#include "units/Units.h"

namespace tensorlift::codemod {

struct GuardedHeader {
  /// As it follows `#include`: `<lib/a.h>`, or a full path in quotes. Empty for a precompiled
  /// header, which the command loads.
  std::string Spelling;
  /// The project's files that it may read.
  std::vector<const SourceFile *> Reaches;
};

struct LeadingInclude {
  const GuardedHeader *Header;
  /// How many of the entries just before this one it includes itself, directly or not.
  size_t Nested;
};

using LeadingIncludes = std::vector<LeadingInclude>;

/// The headers that no later entry includes.
std::vector<const GuardedHeader *> outermost(ArrayRef<LeadingInclude> Steps);

/// For units that differ only in their main file.
class LeadingIncludeFinder {
public:
  /// `Edited` gives the version of a file that the parses will read.
  LeadingIncludeFinder(const Flags &Options, const Project &P, const Toolchain &Tools,
                       Strings LibraryDirs,
                       std::function<const SourceFile &(const SourceFile &)> Edited,
                       bool StartsPrecompiled)
      : Options(Options), P(P), Tools(Tools), LibraryDirs(std::move(LibraryDirs)),
        Edited(std::move(Edited)), StartsPrecompiled(StartsPrecompiled) {}

  /// Leaves out the headers of the C++ library, which may be included in any order. They stay where
  /// they are written, and so may come later than they would have.
  LeadingIncludes of(const SourceFile &Main);

  /// The part of `Steps` that can be read before these `-D` flags take effect, as far as the
  /// project's text shows.
  ArrayRef<LeadingInclude> unaffectedBy(ArrayRef<std::string> Flags,
                                        ArrayRef<LeadingInclude> Steps) const;

private:
  /// What a leading `#include` finds. With neither, the leading includes of its file end there.
  struct Resolved {
    const GuardedHeader *Header = nullptr;
    bool IsStandard = false;
    const SourceFile *Own = nullptr;
  };

  ArrayRef<Resolved> leadingIncludes(const SourceFile &File);
  Resolved findOwn(const SourceFile &File);
  Resolved findInLibrary(const std::string &Name);
  void descend(std::vector<const SourceFile *> &Open, LeadingIncludes &Steps);

  const Flags &Options;
  const Project &P;
  const Toolchain &Tools;
  Strings LibraryDirs;
  std::function<const SourceFile &(const SourceFile &)> Edited;
  bool StartsPrecompiled;
  std::map<const SourceFile *, std::vector<Resolved>> Leads;
  /// By spelling.
  std::map<std::string, GuardedHeader> Headers;
};

} // namespace tensorlift::codemod
