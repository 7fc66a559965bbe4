// An old name that the project declares may be the library's, if the project is the library or
// bundles it, or may be something of the project's own that only has the same name.
#pragma once

#include "findings/Reason.h"
#include "plan/OccurrenceIndex.h"

namespace tensorlift::codemod {

class OwnCopies {
public:
  OwnCopies(const OccurrenceIndex &Files, const Project &P, const RuleSet &Rules);

  /// Whether what the parse saw is the project's own, and not the library's name.
  bool isOwnCopy(UnitOccurrence Seen);
  /// Whether such a macro is a fallback that only names another of the library's checks.
  bool isAliasOfCheck(UnitOccurrence Seen);
  /// For such a name, what to tell a user who may think otherwise. Empty if there is no doubt.
  std::string explain(UnitOccurrence Seen) const;
  /// Why it is not known which of several macros of this name the rule means. Empty if it is.
  std::string findRivalMacro(UnitOccurrence Seen);

  /// Whether the use is the library's own business, in a copy of it that lies in the project.
  bool isInLibrary(UnitOccurrence Seen, const SourceFile &File);
  /// Whether the whole file is known to be part of such a copy of the rule's library.
  bool isLibraryFile(const SourceFile &File, const Rule &R) const;

private:
  /// The files that define a macro, each with the text of its definitions.
  using Definitions = std::map<std::string, Strings>;

  bool isBundled(UnitOccurrence Seen);
  bool isOwnMacro(UnitOccurrence Seen);
  bool differsFromLibrary(UnitOccurrence Seen);
  bool hasFallback(UnitOccurrence Seen);
  const Definitions &inProject(StringRef Macro);
  const Definitions &inFolder(const std::string &Folder, StringRef Macro);

  const Project &P;
  const RuleSet &Rules;
  std::map<const Pack *, Strings> LibraryPaths;
  std::map<std::pair<const Parse *, const Rule *>, bool> HasFallback;
  /// By the folder, which is empty for the project, and the macro.
  std::map<std::pair<std::string, StringRef>, Definitions> Defined;
};

/// The folders of third-party or excluded code that hold a copy of the class whose member `R` is
/// about.
Strings findLibraryFolders(const Rule &R, const Project &P);

} // namespace tensorlift::codemod
